"""The Generalized Context Model with every naming answer as an exemplar of its term.

Sensitivity and attention maximize the likelihood of each answer given all the other answers:
a chip that could count its own answer would need no similarity at all.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..choice import log_choice, log_of
from ..counts import Floats
from ..gcm import log_similarity, log_summed_similarity
from .model import Categories
from .naming import Naming
from .spaces import Space

LAPSES = 1e-3, 0.5
SENSITIVITIES = 0.5, 100  # along one axis, per radius of the chart


@dataclass(frozen=True, eq=False)
class Exemplars(Categories):
    points: Floats  # (E, 3) the named chips
    counts: Floats  # (K, E)
    c: float
    w: Floats  # (3,)
    lapse: float  # the share of answers that follow the terms' frequencies, whatever the color

    def log_evidence(self, gaps: Floats) -> Floats:
        """(K, S, 1) summed similarity, by Euclidean distance and exponential decay."""
        similarities = log_similarity(gaps, np.array([self.c]), self.w[:, None], r=2, p=1)
        return log_summed_similarity(similarities, self.counts[..., None])

    def log_membership(self, points: Floats) -> Floats:
        chosen = np.exp(log_choice(self.log_evidence(_gaps(self.points, points)))[..., 0].T)
        frequencies = self.counts.sum(axis=1) / self.counts.sum()
        return log_of((1 - self.lapse) * chosen + self.lapse * frequencies)

    def parameters(self, space: Space) -> dict[str, Any]:
        attention = {f"w_{axis}": w for axis, w in zip(space.axes, self.w.tolist(), strict=True)}
        return {"c": float(self.c), **attention, "lapse": self.lapse}


@dataclass(frozen=True)
class NamedChipGCM:
    name: ClassVar[str] = "gcm"
    title: ClassVar[str] = "Generalized Context Model"
    categories: ClassVar[type[Categories]] = Exemplars

    def fit(self, naming: Naming, space: Space) -> Exemplars:
        from scipy.optimize import minimize

        terms, counts = naming.used_counts()
        points = naming.chips.points(space)[naming.named]
        radius, gaps = naming.chips.radius(space), _gaps(points, points)
        term, chip = np.nonzero(counts)
        answers, frequencies = counts[term, chip], counts.sum(axis=1) / counts.sum()

        def exemplars(search: Floats) -> Exemplars:
            stretch = (np.exp(search[:3]) / radius) ** 2
            c, w = np.sqrt(stretch.sum()), stretch / stretch.sum()
            return Exemplars(terms, points, counts, c, w, float(np.exp(search[3])))

        def loss(search: Floats) -> float:
            model = exemplars(search)
            evidence = np.exp(model.log_evidence(gaps)[..., 0])
            # An answer's similarity to itself is 1.
            own, total = evidence[term, chip] - 1, evidence.sum(axis=0)[chip] - 1
            chosen = np.maximum(own, 0) / np.maximum(total, 1e-9)
            probabilities = (1 - model.lapse) * chosen + model.lapse * frequencies[term]
            return float(-answers @ np.log(probabilities) / answers.sum())

        bounds = np.log([SENSITIVITIES] * 3 + [LAPSES])
        start = np.log([10, 10, 10, 0.01])
        best = minimize(
            loss, start, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-5, "eps": 1e-5}
        )
        return exemplars(best.x)


def _gaps(exemplars: Floats, points: Floats) -> Floats:
    """(3, E, S, 1) squared differences."""
    return np.ascontiguousarray((exemplars.T[:, :, None] - points.T[:, None, :])[..., None] ** 2)
