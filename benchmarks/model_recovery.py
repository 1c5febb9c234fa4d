"""How often the comparison recovers each model from its own data.

Simulated people have the parameters that their model fits to GCM learners of the structure, so
every model behaves as much like the others as it can. That is the hard case for telling them apart.
"""

from collections import Counter

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.fits.people import STRUCTURES, gcm_study, respond, semicircles
from benchmarks.fits.table import print_table
from models import MODELS, STATIC_MODELS, fit
from models.estimation import Estimation
from models.inference.comparison import compare

PEOPLE = 30
REPEATS = 6
STUDIES = 20


def recover(structure: str, model: str) -> list[str]:
    design, random = semicircles(structure), np.random.default_rng(0)
    winners: Counter[str] = Counter()
    kept = own = 0
    for seed in range(STUDIES):
        learners, _ = gcm_study(design, PEOPLE, 500, seed)
        mimics = fit(learners, model, by="participant", method="ml", intervals=False)
        counts = respond(design, np.array([each.predicted for each in mimics]), REPEATS, random)
        comparison = compare([Estimation(MODELS[name], counts) for name in STATIC_MODELS])
        winners[comparison.best] += 1
        kept += model in (comparison.best, *comparison.tied)
        own += sum(person.best == model for person in comparison.people)
    shares = [f"{winners[name] / STUDIES:.0%}" if winners[name] else "" for name in STATIC_MODELS]
    return [model, *shares, f"{kept / STUDIES:.0%}", f"{own / STUDIES / PEOPLE:.0%}"]


if __name__ == "__main__":
    with threadpool_limits(1):
        for structure in STRUCTURES:
            print_table(
                f"{structure}: the best model by AIC in {STUDIES} studies of {PEOPLE} people.",
                ["True model", *STATIC_MODELS, "Best or tied", "People recovered"],
                (recover(structure, model) for model in STATIC_MODELS),
            )
