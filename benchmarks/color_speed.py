"""Time and memory of the color fits, each in a fresh process: python -m benchmarks.color_speed"""

import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from app.design.design import Design
from app.design.presets import preset
from app.settings import ROOT, Settings
from app.simulation.adding import add_simulated
from app.startup import open_database
from app.studies.changes import create_study
from benchmarks.color_validation import FOLDER
from benchmarks.features.meter import Meter
from models.color.registry import COLOR_MODELS

PAGE = """
import sys
from app.color import jobs
from app.quality.selection import Selection
from app.startup import open_database
list(getattr(jobs, sys.argv[1])(open_database(), "typed", Selection("simulated"), jobs.Options()))
"""


def measure(what: str, size: str, lab: Path, *arguments: object) -> None:
    variables = os.environ | {"CATEGORYLAB_DATA_DIR": str(lab)}
    command, silent = [sys.executable, *map(str, arguments)], subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=ROOT, env=variables, stdout=silent, stderr=silent)
    with Meter(process.pid) as meter:
        if process.wait():
            raise RuntimeError(f"Failed: {command}")
    print(f"| {what} | {size} | {meter} |", flush=True)


def main(lab: Path) -> None:
    print("| What | Size | Time and peak memory |\n|---|---|---|")
    survey = ["run.py", "fit-colors", FOLDER / "term.txt", "--json"]
    measure("`fit-colors`, WCS", "1 language", lab, *survey, "--language", 16)
    for model in COLOR_MODELS:
        measure(
            f"`fit-colors --model {model}`, WCS", "863,280 answers", lab, *survey, "--model", model
        )

    typed = preset("color-naming").model_dump() | {"procedure": {"task": "naming", "terms": []}}
    export = lab / "trials.csv"
    with closing(open_database(Settings(lab))) as database:
        with database.write() as session:
            study = create_study(session, "typed", Design.model_validate(typed))
        for held, people in ((0, 30), (30, 300), (300, 3000)):
            list(add_simulated(database, study, people - held, seed=people))
            size = f"{people:,} simulated people"
            measure("Results page, all fits", size, lab, "-c", PAGE, "fitted_charts")
            measure("Models page, 12 held-out scores", size, lab, "-c", PAGE, "compared_models")
            exporting = ["export", "typed", "--kind", "simulated", "--output", export]
            measure("`export`", size, lab, "run.py", *exporting)
            measure("`fit-colors` on that export", size, lab, "run.py", "fit-colors", export)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
