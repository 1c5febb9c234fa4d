"""Time and memory of the color fits, each in a fresh process: python -m benchmarks.color_speed"""

import sys

from app.design.design import Design
from app.design.presets import preset
from app.simulation.adding import add_simulated
from app.studies.changes import create_study
from benchmarks.color_validation import FOLDER
from benchmarks.lab import scratch_lab
from benchmarks.markdown import print_table
from benchmarks.meter import metered_process
from models.color.registry import COLOR_MODELS

PAGE = """
import sys
from app.color import jobs
from app.quality.selection import Selection
from app.startup import open_database
list(getattr(jobs, sys.argv[1])(open_database(), "typed", Selection("simulated"), jobs.Options()))
"""


def rows(database):
    lab = database.settings.data_dir

    def run(*arguments):
        return metered_process([sys.executable, *arguments], CATEGORYLAB_DATA_DIR=str(lab))

    survey = ["run.py", "fit-colors", FOLDER / "term.txt", "--json"]
    yield "`fit-colors`, WCS", "1 language", run(*survey, "--language", 16)
    for name in COLOR_MODELS:
        yield f"`fit-colors --model {name}`, WCS", "863,280 answers", run(*survey, "--model", name)

    typed = preset("color-naming").model_dump() | {"procedure": {"task": "naming", "terms": []}}
    export = lab / "trials.csv"
    with database.write() as session:
        study = create_study(session, "typed", Design.model_validate(typed))
    for held, people in ((0, 30), (30, 300), (300, 3000)):
        list(add_simulated(database, study, people - held, seed=people))
        size = f"{people:,} simulated people"
        yield "Results page, all fits", size, run("-c", PAGE, "fitted_charts")
        yield "Models page, 12 held-out scores", size, run("-c", PAGE, "compared_models")
        yield "`export`", size, run("run.py", "export", "typed", "--kind=simulated", "-o", export)
        yield "`fit-colors` on that export", size, run("run.py", "fit-colors", export)


if __name__ == "__main__":
    with scratch_lab() as (database, _):
        header = ["What", "Size", "Time and peak memory"]
        print_table("Color fits, each in a fresh process.", header, rows(database), labels=2)
