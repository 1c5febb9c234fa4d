"""Whether the GCM's fits reach the best of 20 SciPy starts, on data chosen to be hard."""

from collections.abc import Iterator

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.fits.people import STRUCTURES, hard_cases, semicircles
from benchmarks.fits.scipy_loop import best_log_likelihoods
from benchmarks.markdown import print_table
from models import fit

EACH = 25  # Enough that the search takes no more starts than it does for a large study.
SEED = 2027
MARGIN = 0.01


def rows() -> Iterator[list[object]]:
    cases = [hard_cases(semicircles(name), EACH, SEED + i) for i, name in enumerate(STRUCTURES)]
    shortfalls = {}
    for kind in cases[0]:
        studies = [structure[kind] for structure in cases]
        ours = fit(studies, by="participant", method="ml", intervals=False)
        theirs = np.concatenate([best_log_likelihoods("gcm", study, 20) for study in studies])
        shortfalls[kind] = theirs - [each.log_likelihood for each in ours]
        yield summary(kind, shortfalls[kind])
    yield summary("**all**", np.concatenate(list(shortfalls.values())))


def summary(kind: str, short: np.ndarray) -> list[object]:
    worst = f"{max(short.max(), 0):.1e}"
    return [kind, len(short), np.sum(short > MARGIN), worst, np.sum(short < -MARGIN)]


if __name__ == "__main__":
    header = ["Responders", "Data sets", f"Over {MARGIN} short", "Worst shortfall", "SciPy short"]
    with threadpool_limits(1):
        print_table("Log-likelihood, over the four structures.", header, rows())
