"""Time and memory of tables coming in and going out: python -m benchmarks.tables

Each figure is from a fresh process. Memory is its peak, without files that it merely maps.
"""

import sys

import polars as pl

from app.storage.tables import TrialRow
from benchmarks.lab import grow, scratch_lab
from benchmarks.markdown import print_table
from benchmarks.meter import metered_process
from tests.databases import count

EXPORT = ["run.py", "export", "semicircles", "--kind", "simulated", "--output"]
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


def rows(database):
    lab = database.settings.data_dir
    file, folder = lab.parent / "trials.csv", lab.parent / "people"

    def measure(what, *arguments):
        """A program that prints its own time leaves out its start."""
        command = [sys.executable, *arguments]
        meter = metered_process(command, every=0.01, CATEGORYLAB_DATA_DIR=str(lab))
        seconds, trials = float(meter.output or meter.seconds), count(database, TrialRow)
        return what, f"{trials:,}", f"{seconds:.2f}", f"{meter.private_megabytes:.0f}"

    for people in (500, 5000, 10_500):
        grow(database, people)
        yield measure("`export`, whole command", *EXPORT, file)
        yield measure("`read_table`", "-c", READ, file)
        yield measure("pandas `read_csv` and `groupby`, unchecked", "-c", PANDAS, file)
        if people == 500:
            folder.mkdir()
            for (label,), own in pl.read_csv(file).group_by("participant"):
                own.drop("participant").write_csv(folder / f"{label}.csv")
            yield measure("`read_table`, a file per person", "-c", READ, folder)
    archive = file.with_suffix(".zip")
    yield measure("`export --format psych-ds`", *EXPORT, archive, "--format", "psych-ds")


if __name__ == "__main__":
    with scratch_lab() as (database, _):
        print_table("Tables, out and in.", ["What", "Trials", "Seconds", "Peak MB"], rows(database))
