"""Fitting every participant, beside a loop of `scipy.optimize.minimize` from 5 starts.

The two sides take turns on the same simulated people, on one thread. The loop's time grows in step
with the people, so it is timed on a sample of them.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from benchmarks.fits.people import STRUCTURES, gcm_study, lattice, semicircles, with_responses
from benchmarks.fits.scipy_loop import OBJECTIVES, best_log_likelihoods
from benchmarks.markdown import print_table
from benchmarks.meter import allocated_megabytes
from models import Counts, analyze, fit

REPEATS = 6
LARGER = {
    "3 dimensions": lattice(3, 3, 2),
    "6 dimensions": lattice(6, 2, 2),
    "4 categories": lattice(2, 6, 4),
}


def study(people: int) -> list[Counts]:
    """Spread evenly over the four structures."""
    designs = map(semicircles, STRUCTURES)
    return [gcm_study(d, people // 4, REPEATS, seed)[0] for seed, d in enumerate(designs)]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def fit_each(conditions: Sequence[Counts], model: str = "gcm") -> object:
    return fit(conditions, model, by="participant", method="ml", intervals=False)


def loop_seconds(conditions: Sequence[Counts], model: str, sample: int) -> float:
    total = 0.0
    for counts in conditions:
        some = with_responses(counts, counts.responses[: sample // len(conditions)])
        taken = seconds(partial(best_log_likelihoods, model, some, 5))
        total += taken * len(counts.responses) / len(some.responses)
    return total


def whole_process(conditions: Sequence[Counts]) -> float:
    """`fit` from a trial table: start-up, reading and printing included."""
    rows = [
        (f"{c.condition}-{person}", c.condition, phase, c.stimuli[s], *c.coordinates[0, s], *rest)
        for c in conditions
        for trained in [
            {s: c.categories[k] for s, k in zip(*c.exemplars[0].nonzero(), strict=True)}
        ]
        for person, responses in enumerate(c.responses.astype(int).tolist())
        for phase, s, *rest in [("training", s, k, k) for s, k in trained.items()] * REPEATS
        + [
            ("test", s, trained.get(s), category)
            for s, counts in enumerate(responses)
            for category, count in zip(c.categories, counts, strict=True)
            for _ in range(count)
        ]
    ]
    names = ["participant", "condition", "phase", "stimulus", "dim_size", "dim_angle"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trials.csv")
        pl.DataFrame(rows, [*names, "category", "response"], orient="row").write_csv(path)
        options = ["--by", "participant", "--method", "ml", "--no-intervals", "--json"]
        command = [sys.executable, str(Path(__file__).parent.parent / "run.py"), "fit", str(path)]
        return seconds(partial(subprocess.run, command + options, check=True, capture_output=True))


def gcm_rows() -> Iterator[list[str]]:
    for people in (200, 5000, 50_000):
        conditions = study(people)
        turns = [
            (seconds(partial(fit_each, conditions)), loop_seconds(conditions, "gcm", 200))
            for _ in range(5 if people == 200 else 1)
        ]
        ours, theirs = np.median(turns, axis=0)
        memory = f"{allocated_megabytes(partial(fit_each, conditions)):.0f} MB"
        yield [f"{people:,}", f"{theirs:.1f} s", f"{ours:.3f} s", f"{theirs / ours:.0f}×", memory]
        if people == 5000:
            ours = whole_process(conditions)
            yield [
                "5,000, whole process",
                f"{theirs:.1f} s",
                f"{ours:.2f} s",
                f"{theirs / ours:.0f}×",
                "",
            ]


def model_rows() -> Iterator[list[str]]:
    problems = [study(200), *([gcm_study(d, 200, REPEATS, 0)[0]] for d in LARGER.values())]
    for model in OBJECTIVES:
        ratios = (
            loop_seconds(conditions, model, 8) / seconds(partial(fit_each, conditions, model))
            for conditions in problems
        )
        yield [model, *(f"{ratio:.0f}×" for ratio in ratios)]


if __name__ == "__main__":
    with threadpool_limits(1):
        fit_each(study(8))  # Imports are timed in the whole process.
        print_table(
            "The GCM, at 96 trials a person.",
            ["Participants", "SciPy loop", "categorylab", "Faster by", "Peak memory"],
            gcm_rows(),
        )
        print_table("Every model, for 200 people.", ["Model", "Semicircles", *LARGER], model_rows())
        print_table(
            "The default analysis: seven models, intervals, cross-validation and pooling.",
            ["Participants", "Time"],
            ([f"{n:,}", f"{seconds(partial(analyze, study(n))):.1f} s"] for n in (40, 200, 2000)),
        )
