"""48 adaptive test trials against 96 uniform ones: python -m benchmarks.planning.efficient

The same simulated people take `semicircles` and `semicircles-short`. Errors are root mean squares
of each person's default (hierarchical) estimate. People share the error in their study's fitted
population, so a margin, which is 95%, resamples whole studies.
"""

import secrets
import tempfile
from pathlib import Path

import click
import numpy as np

from app.design.presets import preset
from benchmarks.markdown import print_table
from benchmarks.planning.studies import Group, mean_squares, run_studies

BASES = ("semicircles", "semicircles-short")
STRUCTURES = preset(BASES[0]).open_conditions
PARAMETERS = ("c", "w_size")
MAIN = "follow the GCM"
PEOPLE = {
    MAIN: (),
    "follow the GCM, with c 1.16 and even attention": ("--assume=c=1.16", "--assume=w_size=0.5"),
    "lapse on 10% of trials": ("--lapse=0.1",),
    "follow prototypes": ("--follow=prototype",),
    "follow a rule": ("--follow=rule",),
}


def cells(errors):
    """From (resamples, bases, parameters), where the first resample is the data."""
    for both in errors.transpose(2, 1, 0):
        ratios = both[1] / both[0]
        yield from (f"{error:.3f}" for error in both[:, 0])
        yield f"{ratios[0]:.3f} ± {1.96 * ratios[1:].std():.3f}"


def rows(kind, people, studies, seed):
    groups = [
        Group(f"{base} {structure}", base, structure, seed + number, PEOPLE[kind])
        for number, structure in enumerate(STRUCTURES)
        for base in BASES
    ]
    with tempfile.TemporaryDirectory() as folder:
        everyone, _ = run_studies(Path(folder), groups, people, studies)
    random, each = np.random.default_rng(0), []
    for structure in STRUCTURES:
        squares = np.array(
            [
                [mean_squares(everyone, f"{b} {structure}", name) for name in PARAMETERS]
                for b in BASES
            ]
        )
        drawn = np.vstack([np.arange(studies), random.integers(studies, size=(500, studies))])
        each.append(np.sqrt(squares[..., drawn].mean(axis=3)).transpose(2, 0, 1))
        yield kind, structure, *cells(each[-1])
    yield kind, "**mean**", *cells(np.mean(each, axis=0))


@click.command()
@click.option("--participants", default=60, help="Per condition, in each study.")
@click.option("--studies", default=20, help="Of people who follow the GCM.")
@click.option("--others", default=5, help="Studies of each other kind of people. 0 skips them.")
@click.option("--seed", default=secrets.randbelow(10**9), help="A fresh one unless given.")
def main(participants, studies, others, seed):
    counts = dict.fromkeys(PEOPLE if others else (), others) | {MAIN: studies}
    print_table(
        f"Seed {seed}; {participants} people per condition, in {studies} studies of those who "
        f"follow the GCM and {others} of each other kind.",
        ["People who", "Structure", "log c, 96", "log c, 48", "Ratio", "w, 96", "w, 48", "Ratio"],
        (row for kind, n in counts.items() for row in rows(kind, participants, n, seed)),
        labels=2,
    )


if __name__ == "__main__":
    main()
