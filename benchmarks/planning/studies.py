"""Simulated studies, taken through the commands that a researcher runs."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from app.design.presets import preset
from app.settings import Settings
from app.startup import open_database
from tests.people import add_study
from tests.server import COMMAND, environment

WORKERS = os.cpu_count() or 1
STUDIES_IN_A_FILE = 5
STUDY = "tried"


@dataclass(frozen=True)
class Group:
    """People who learn one condition of a preset. `options` go to `simulate`."""

    name: str
    base: str
    condition: str
    seed: int
    options: tuple[str, ...] = ()


def command(lab: Path, *arguments: object) -> str:
    variables = environment(lab, OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
    line = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(line, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def make_lab(lab: Path, base: str, **changes) -> Path:
    """Training is cut to one block, which saves time and changes nothing at test."""
    with closing(open_database(Settings(lab))) as database:
        brief = {"training": {"blocks": 1, "repeats": 1}}
        add_study(database, STUDY, base, procedure=brief, **changes)
    return lab


def run_studies(folder: Path, groups: list[Group], people: int, studies: int):
    """So many studies of each group, each with people and a hierarchical fit of its own.

    Gives every person's truth and errors, with c in logs, and what `fit` made of each file. There
    a study is a condition, named "GROUP/NUMBER".
    """
    labs = []
    for number, group in enumerate(groups):
        off = [*set(preset(group.base).open_conditions) - {group.condition}]
        labs.append(make_lab(folder / str(number), group.base, recruitment={"conditions_off": off}))

    def simulated(lab, group):
        how = ["--participants", people * studies, "--seed", group.seed, *group.options]
        command(lab, "simulate", STUDY, *how, "--truth", lab / "truth.csv")
        command(lab, "export", STUDY, "--kind", "simulated", "--output", lab / "trials.csv")
        study = pl.int_range(pl.len()) // people
        truth = pl.read_csv(lab / "truth.csv").with_columns(
            group=pl.lit(group.name),
            study=study,
            file=study // STUDIES_IN_A_FILE,
            condition=pl.format("{}/{}", pl.lit(group.name), study),
        )
        trials = pl.read_csv(lab / "trials.csv", infer_schema=False).drop("condition")
        return truth, trials.join(truth["participant", "condition", "file"], on="participant")

    def fitted(trials):
        file = folder / f"{trials['file'][0]}.csv"
        trials.write_csv(file)
        return json.loads(command(folder, "fit", file, "--by", "participant", "--json"))

    with ThreadPoolExecutor(WORKERS) as pool:
        truth, trials = map(pl.concat, zip(*pool.map(simulated, labs, groups), strict=True))
        results = list(pool.map(fitted, trials.partition_by("file")))
    fits = pl.DataFrame(
        {name: fit[name] for name in ("participant", "condition")} | fit["parameters"]
        for result in results
        for fit in result["fits"]
    )
    everyone = truth.join(fits, on=["participant", "condition"], suffix="_fit").with_columns(
        c_error=(pl.col("c_fit") / pl.col("c")).log(),
        w_size_error=pl.col("w_size_fit") - pl.col("w_size"),
        b_1_error=pl.col("b_1_fit") - pl.col("b_1"),
    )
    return everyone, results


def mean_squares(everyone: pl.DataFrame, group: str, parameter: str):
    """Of people's errors, in each of the group's studies in turn."""
    studies = everyone.filter(group=group).group_by("study")
    squares = studies.agg(square=(pl.col(f"{parameter}_error") ** 2).mean())
    return squares.sort("study")["square"].to_numpy()
