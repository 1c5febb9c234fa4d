"""Whether fits reach the best of 20 SciPy starts, on data chosen to be hard."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.fit_speed import LARGER
from benchmarks.fits.people import STRUCTURES, hard_cases, hard_study, semicircles
from benchmarks.fits.scipy_loop import best_log_likelihoods
from benchmarks.markdown import print_table
from models import fit

EACH = 25  # Enough that the search takes no more starts than it does for a large study.
SEED = 2027
MARGIN = 0.01
DESIGNS = LARGER | {name: semicircles(name) for name in STRUCTURES}
# Model, design, and responders of each kind: as many as SciPy has time for.
OTHERS = (
    *(("gcm", design, 10) for design in LARGER),
    *product(("gcm-gamma", "gcm-lapse"), ("criss-cross", "3 dimensions"), [5]),
    ("gaussian-free", "4 categories", 1),
)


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


def other_rows() -> Iterator[list[object]]:
    for model, design, each in OTHERS:
        study = hard_study(DESIGNS[design], each, SEED)
        ours = fit(study, model, by="participant", method="ml", intervals=False)
        short = best_log_likelihoods(model, study, 20) - [each.log_likelihood for each in ours]
        yield summary(f"{model}, {design}", short)


def summary(kind: str, short: np.ndarray) -> list[object]:
    worst = f"{max(short.max(), 0):.1e}"
    return [kind, len(short), np.sum(short > MARGIN), worst, np.sum(short < -MARGIN)]


if __name__ == "__main__":
    header = ["Responders", "Data sets", f"Over {MARGIN} short", "Worst shortfall", "SciPy short"]
    with threadpool_limits(1):
        print_table("The GCM's log-likelihood, over the four structures.", header, rows())
        print_table("Larger designs and other models.", ["Model", *header[1:]], other_rows())
