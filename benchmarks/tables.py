"""Time and memory of tables coming in and going out: python -m benchmarks.tables

Each figure is from a fresh process. Memory is its peak, without files that it merely maps.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import polars as pl
import psutil
from sqlalchemy import func, insert, literal, select

from app.settings import ROOT, Settings
from app.simulation.adding import add_simulated
from app.startup import open_database
from app.storage.tables import ParticipantRow, TrialRow
from app.studies.study import find_study

SEED_PEOPLE = 100
READ = """
import sys, time
from models.tables import read_table
start = time.perf_counter()
read_table(sys.argv[1])
print(time.perf_counter() - start)
"""
PANDAS = """
import sys, time
import pandas as pd
start = time.perf_counter()
used = "participant condition phase trial stimulus dim_size dim_angle category response".split()
trials = pd.read_csv(sys.argv[1], usecols=used)
for phase, label in ("test", "response"), ("training", "category"):
    trials[trials.phase == phase].groupby(["condition", "participant", "stimulus", label]).size()
print(time.perf_counter() - start)
"""


def measure(what: str, trials: int, arguments: Sequence[object], lab: Path) -> None:
    """A program that prints its own time leaves out its start."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, *map(str, arguments)]
    variables = os.environ | {"CATEGORYLAB_DATA_DIR": str(lab)}
    with psutil.Popen(
        command, cwd=ROOT, env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                memory = process.memory_info()
                peak = max(peak, memory.rss - getattr(memory, "shared", 0))
            time.sleep(0.01)
        output, errors = process.communicate()
    if process.returncode:
        raise RuntimeError(errors.decode())
    seconds = float(output or time.perf_counter() - start)
    print(f"| {what} | {trials:,} | {seconds:.2f} | {peak / 1e6:.0f} |", flush=True)


def grow(lab: Path, people: int) -> int:
    """Copies the first simulated people until there are this many, and gives the trials."""
    with closing(open_database(Settings(lab))) as database:
        with database.read() as session:
            study = find_study(session, "semicircles")
            held = session.scalars(select(func.count(ParticipantRow.id))).one()
        if not held:
            held = len(list(add_simulated(database, study, SEED_PEOPLE, seed=1)))
        with database.write() as session:
            for shift in range(held, people, SEED_PEOPLE):
                for row, key in ((ParticipantRow, "id"), (TrialRow, "participant_id")):
                    columns = dict(row.__table__.columns.items())
                    copy = columns | {key: columns[key] + shift}
                    for name in columns.keys() & {"label", "code"}:
                        copy[name] = columns[name] + literal(f"-{shift}")
                    first = select(*copy.values()).where(columns[key] <= SEED_PEOPLE)
                    session.execute(insert(row).from_select([*copy], first))
            return session.scalars(select(func.count(TrialRow.trial))).one()


def main() -> None:
    print("| What | Trials | Seconds | Peak MB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        lab, file, folder = (Path(scratch, name) for name in ("lab", "trials.csv", "people"))
        export = ["run.py", "export", "semicircles", "--kind", "simulated", "--output"]
        for people in (500, 5000, 10_500):
            trials = grow(lab, people)
            measure("`export`, whole command", trials, [*export, file], lab)
            measure("`read_table`", trials, ["-c", READ, file], lab)
            measure("pandas `read_csv` and `groupby`, unchecked", trials, ["-c", PANDAS, file], lab)
            if people == 500:
                folder.mkdir()
                for (label,), own in pl.read_csv(file).group_by("participant"):
                    own.drop("participant").write_csv(folder / f"{label}.csv")
                measure("`read_table`, a file per person", trials, ["-c", READ, folder], lab)
        archive = [*export, file.with_suffix(".zip"), "--format", "psych-ds"]
        measure("`export --format psych-ds`", trials, archive, lab)


if __name__ == "__main__":
    main()
