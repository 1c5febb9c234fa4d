"""The Generalized Context Model with every naming answer as an exemplar of its term.

Sensitivity and attention maximize the likelihood of each answer given all the other answers:
a chip that could count its own answer would need no similarity at all.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..choice import exp_of, log_choice, log_of
from ..counts import Floats
from ..gcm import log_similarity, log_summed_similarity
from .descent import descend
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

    def log_membership(self, points: Floats) -> Floats:
        similarities = _log_similarity(_gaps(self.points, points), self.c, self.w)
        evidence = log_summed_similarity(similarities, self.counts[..., None])
        chosen = np.exp(log_choice(evidence)[..., 0].T)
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
        terms, counts = naming.used_counts()
        points, radius = naming.chips.points(space)[naming.named], naming.chips.radius(space)
        loss = LeaveOneOut(_gaps(points, points) / radius**2, counts)
        bounds = np.log([SENSITIVITIES] * 3 + [LAPSES])
        c, w, lapse = _parameters(descend(loss, np.log([10, 10, 10, 0.01]), bounds))
        return Exemplars(terms, points, counts, c / radius, w, lapse)


class LeaveOneOut:
    """The mean of -log P(answer | all other answers), and its gradient."""

    def __init__(self, gaps: Floats, counts: Floats) -> None:
        self.gaps, self.counts = gaps, counts
        self.term, self.chip = np.nonzero(counts)
        self.weights = counts[self.term, self.chip] / counts.sum()
        self.guesses = (counts.sum(axis=1) / counts.sum())[self.term]

    def __call__(self, search: Floats) -> tuple[float, Floats]:
        c, w, lapse = _parameters(search)
        term, chip = self.term, self.chip
        logs = _log_similarity(self.gaps, c, w)[..., 0]
        similarities = exp_of(logs)
        # A chip's own answers are added apart, since taking 1 from a sum near 1 leaves noise.
        np.fill_diagonal(similarities, 0)
        sums = self.counts @ similarities
        own = sums[term, chip] + (self.counts[term, chip] - 1)
        total = (sums.sum(axis=0) + (self.counts.sum(axis=0) - 1))[chip] + 1e-100
        chosen = own / total
        probabilities = (1 - lapse) * chosen + lapse * self.guesses

        by_probability = -self.weights / probabilities
        by_own = by_probability * (1 - lapse) / total
        by_sum = np.zeros_like(sums) - np.bincount(chip, by_own * chosen)
        by_sum[term, chip] += by_own
        by_square = (self.counts.T @ by_sum) * similarities / np.minimum(logs, -1e-9)
        by_axis = c**2 * w * (self.gaps.reshape(3, -1) @ by_square.ravel())
        by_lapse = lapse * by_probability @ (self.guesses - chosen)
        return float(-self.weights @ np.log(probabilities)), np.append(by_axis, by_lapse)


def _parameters(search: Floats) -> tuple[float, Floats, float]:
    """c, w and the lapse rate, from the logs of each axis's sensitivity and of that rate."""
    squares = np.exp(2 * search[:3])
    return float(np.sqrt(squares.sum())), squares / squares.sum(), float(np.exp(search[3]))


def _log_similarity(gaps: Floats, c: float, w: Floats) -> Floats:
    """Euclidean distance and exponential decay."""
    return log_similarity(gaps, np.array([c]), w[:, None], r=2, p=1)


def _gaps(exemplars: Floats, points: Floats) -> Floats:
    """(3, E, S, 1) squared differences."""
    return np.ascontiguousarray((exemplars.T[:, :, None] - points.T[:, None, :])[..., None] ** 2)
