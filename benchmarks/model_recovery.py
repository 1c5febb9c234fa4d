"""How often the comparison recovers each model from its own data.

GCM learners are those of the other benchmarks. Everyone else has parameters drawn from their
model's typical ranges. Where a structure makes two models alike, neither can be recovered.
"""

from collections import Counter

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.fits.people import STRUCTURES, gcm_population, respond, semicircles
from benchmarks.markdown import print_table
from models import MODELS, STATIC_MODELS, Counts, predict
from models.counts import Floats
from models.design import distinct_designs
from models.estimation import Estimation
from models.inference.comparison import compare
from models.space import Space

PEOPLE = 30
REPEATS = 6
STUDIES = 20


def probabilities(design: Counts, model: str, random: np.random.Generator) -> Floats:
    if model == "gcm":
        return predict(design, gcm_population(design, PEOPLE, random))
    space = Space(MODELS[model].parameters(distinct_designs(design, "test")[0]))
    size = len(space.low)
    scores = random.normal(0, 0.8, (size, 1)) + random.normal(0, 0.45, (size, PEOPLE))
    values = space.values(space.points_of_scores(scores))
    return predict(design, dict(zip(space.names, values, strict=True)), model)


def recover(structure: str, model: str) -> list[str]:
    design, random = semicircles(structure), np.random.default_rng(0)
    if MODELS[model].degenerate(distinct_designs(design, "test")[0]):
        return [f"{model} (degenerate)", *[""] * (len(STATIC_MODELS) + 2)]
    winners: Counter[str] = Counter()
    ruled_out = own = 0
    for _ in range(STUDIES):
        counts = respond(design, probabilities(design, model, random), REPEATS, random)
        comparison = compare([Estimation(MODELS[name], counts) for name in STATIC_MODELS])
        winners[comparison.best] += 1
        ruled_out += model not in (comparison.best, *comparison.tied, *comparison.larger)
        own += sum(person.best == model for person in comparison.people)
    shares = [f"{winners[name] / STUDIES:.0%}" if winners[name] else "" for name in STATIC_MODELS]
    return [model, *shares, f"{ruled_out / STUDIES:.0%}", f"{own / STUDIES / PEOPLE:.0%}"]


if __name__ == "__main__":
    with threadpool_limits(1):
        for structure in STRUCTURES:
            print_table(
                f"{structure}: the best model by AIC in {STUDIES} studies of {PEOPLE} people.",
                ["True model", *STATIC_MODELS, "Ruled out", "People recovered"],
                (recover(structure, model) for model in STATIC_MODELS),
            )
