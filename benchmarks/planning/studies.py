"""Simulated studies, taken through the commands that a researcher runs."""

import json
import os
import subprocess
from pathlib import Path

import polars as pl

from tests.server import COMMAND, environment

WORKERS = os.cpu_count() or 1


def command(lab: Path, *arguments: object) -> str:
    variables = environment(lab, OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
    done = subprocess.run([*COMMAND, *map(str, arguments)], env=variables, capture_output=True)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    return done.stdout.decode()


def simulated(lab: Path, study: str, people: int, seed: int, *options: str) -> pl.DataFrame:
    """Leaves their trials in `trials.csv`, and gives the truth in the order of their arrival."""
    truth = lab / "truth.csv"
    how = ["--participants", people, "--seed", seed, "--truth", truth, *options]
    command(lab, "simulate", study, *how)
    command(lab, "export", study, "--kind", "simulated", "--output", lab / "trials.csv")
    return pl.read_csv(truth)


def fitted(trials: Path, *options: str) -> dict:
    """Each participant, by the default method unless the options name another."""
    return json.loads(
        command(trials.parent, "fit", trials, "--by", "participant", "--json", *options)
    )


def errors(truth: pl.DataFrame, found: dict) -> pl.DataFrame:
    """Each fitted person's estimates minus their truth, with c in logs."""
    estimates = pl.DataFrame(
        [
            {n: fit[n] for n in ("participant", "condition")} | fit["parameters"]
            for fit in found["fits"]
        ]
    )
    return truth.join(estimates, on="participant", suffix="_fit", maintain_order="left").select(
        "condition",
        c=(pl.col("c_fit") / pl.col("c")).log(),
        w_size=pl.col("w_size_fit") - pl.col("w_size"),
        b_1=pl.col("b_1_fit") - pl.col("b_1"),
    )
