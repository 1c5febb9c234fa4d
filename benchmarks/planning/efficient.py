"""48 adaptive test trials against 96 uniform ones: python -m benchmarks.planning.efficient

The same simulated people take `semicircles` and `semicircles-short`. Errors are root mean squares
of each person's default (hierarchical) estimate. A margin is 95%, from resampling people.
"""

import secrets
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np

from benchmarks.planning.studies import WORKERS, errors, fitted, simulated

STUDIES = ("semicircles", "semicircles-short")
MAIN = "follow the GCM"
PEOPLE = {
    MAIN: (),
    "follow the GCM, with c 1.16 and even attention": ("--assume=c=1.16", "--assume=w_size=0.5"),
    "lapse on 10% of trials": ("--lapse=0.1",),
    "follow prototypes": ("--follow=prototype",),
    "follow a rule": ("--follow=rule",),
}


def study_errors(study, people, seed, options):
    with tempfile.TemporaryDirectory() as folder:
        truth = simulated(Path(folder), study, people, seed, *options)
        found = errors(truth, fitted(Path(folder) / "trials.csv", "--no-intervals"))
    return {
        name: group.select("c", "w_size").to_numpy()
        for (name,), group in sorted(found.partition_by("condition", as_dict=True).items())
    }


def report(kind, full, short):
    def row(structure, both):
        """`both` is (resamples, studies, parameters), and the first resample is the data."""
        ratios = both[:, 1] / both[:, 0]
        cells = (
            f"{both[0, 0, x]:.3f} | {both[0, 1, x]:.3f} "
            f"| {ratios[0, x]:.3f} ± {1.96 * ratios[1:, x].std():.3f}"
            for x in range(2)
        )
        print(f"| {kind} | {structure} | {' | '.join(cells)} |", flush=True)

    random, each = np.random.default_rng(0), []
    for structure in full:
        squares = np.stack([full[structure], short[structure]], axis=1) ** 2
        size = len(squares)
        drawn = np.vstack([np.arange(size), random.integers(size, size=(500, size))])
        each.append(np.sqrt(squares[drawn].mean(axis=1)))
        row(structure, each[-1])
    row("**mean**", np.mean(each, axis=0))


@click.command()
@click.option("--participants", default=3200, help="In each study, who follow the GCM.")
@click.option("--others", default=400, help="In each study, of each other kind. 0 skips them.")
@click.option("--seed", default=secrets.randbelow(10**9), help="A fresh one unless given.")
def main(participants, others, seed):
    print(f"Seed {seed}; {participants:,} people who follow the GCM, {others:,} of other kinds.\n")
    print("| People who | Structure | log c, 96 | log c, 48 | Ratio | w, 96 | w, 48 | Ratio |")
    print("|---|---|--:|--:|--:|--:|--:|--:|", flush=True)
    sizes = dict.fromkeys(PEOPLE, others) | {MAIN: participants}
    with ThreadPoolExecutor(WORKERS) as pool:
        runs = {
            kind: [pool.submit(study_errors, study, size, seed, PEOPLE[kind]) for study in STUDIES]
            for kind, size in sizes.items()
            if size
        }
        for kind, pair in runs.items():
            report(kind, *(run.result() for run in pair))


if __name__ == "__main__":
    main()
