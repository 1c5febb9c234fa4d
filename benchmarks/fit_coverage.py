"""Whether 95% intervals cover the truth 95% of the time, and what partial pooling gains.

Simulated people differ in c, w and b, and answer 96 test trials.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.fits.people import STRUCTURES, Truth, gcm_study, semicircles
from benchmarks.markdown import print_table
from models import Counts, Fit, fit, observe, predict

PEOPLE = 30
REPEATS = 6
POOLED_STUDIES = 400
HIERARCHICAL_STUDIES = 30
NAMES = ("c", "w_size", "b_1")
SEED = 1000


def covered(fits: Sequence[Fit], truth: Truth) -> list[list[bool]]:
    """(fits, parameters)"""
    return [
        [each.intervals[n][0] <= truth[n][i] <= each.intervals[n][1] for n in NAMES]
        for i, each in enumerate(fits)
    ]


def percent(hits: Sequence[Sequence[bool]]) -> list[str]:
    return [f"{share:.1%}" for share in np.mean(hits, axis=0)]


def groups(design: Counts, **same: float) -> list[str]:
    """A pooled fit's truth is the fit to the expected responses of the whole population."""
    crowd = gcm_study(design, 100_000, 1, seed=0, **same)[1]
    expected = predict(design, crowd).mean(axis=0, keepdims=True)
    (limit,) = fit(replace(design, responses=1e5 * expected), intervals=False)
    studies = [
        gcm_study(design, PEOPLE, REPEATS, SEED + i, **same)[0] for i in range(POOLED_STUDIES)
    ]
    truth = {name: np.full(len(studies), limit.parameters[name]) for name in NAMES}
    proportions = [(o.low <= expected[0]) & (expected[0] <= o.high) for o in map(observe, studies)]
    return [*percent(covered(fit(studies), truth)), f"{np.mean(proportions):.1%}"]


def individuals(design: Counts, **same: float) -> list[str]:
    counts, truth = gcm_study(design, 2000, REPEATS, SEED, **same)
    return percent(covered(fit(counts, by="participant", method="ml"), truth))


def pooling(design: Counts) -> list[str]:
    crowd = gcm_study(design, 100_000, 1, seed=0)[1]
    own, means, alone, pooled = [], [], [], []
    for i in range(HIERARCHICAL_STUDIES):
        counts, truth = gcm_study(design, PEOPLE, REPEATS, SEED + i)
        fits = fit(counts, method="hierarchical")
        own += covered(fits, truth)
        mean = fits.populations[0].mean
        means += [[mean[name].low <= crowd[name].mean() <= mean[name].high] for name in NAMES]
        plain = fit(counts, by="participant", method="ml", intervals=False)
        for errors, estimates in ((pooled, fits), (alone, plain)):
            # An estimate of 0 or without limit would otherwise decide the error of plain fits.
            c = np.clip([each.parameters["c"] for each in estimates], 0.1, 5)
            errors.extend(np.log(c / truth["c"]))
    ml, partial = (np.sqrt(np.mean(np.square(errors))) for errors in (alone, pooled))
    return [*percent(own), *percent(means), f"{ml:.3f}", f"{partial:.3f}", f"{partial / ml:.2f}"]


def main() -> None:
    cases = {name: (semicircles(name), {}) for name in STRUCTURES}
    on_bound = {"w_size": 1.0, "w_angle": 0.0}
    with_bound = cases | {"dimensional, everyone at w = 1": (semicircles("dimensional"), on_bound)}
    print_table(
        f"Coverage of pooled fits: {POOLED_STUDIES} studies of {PEOPLE} people.",
        ["Structure", *NAMES, "P(category 1)"],
        ([name, *groups(design, **same)] for name, (design, same) in with_bound.items()),
    )
    print_table(
        "Coverage of people's own maximum-likelihood fits: 2,000 people.",
        ["Structure", *NAMES],
        ([name, *individuals(design, **same)] for name, (design, same) in with_bound.items()),
    )
    print_table(
        f"Partial pooling: {HIERARCHICAL_STUDIES} studies of {PEOPLE} people. Coverage, and root "
        "mean squared error in log c, with estimates held between 0.1 and 5.",
        ["Structure", *NAMES, "Population means", "Error alone", "Error pooled", "Ratio"],
        ([name, *pooling(design)] for name, (design, _) in cases.items()),
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
