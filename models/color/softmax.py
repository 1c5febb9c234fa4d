"""Full-covariance Gaussians under a softmax, fitted together to the names that people gave.

    P(k | x) is proportional to b_k exp(-(x - mu_k)' inv(Sigma_k) (x - mu_k) / 2) = exp(a_k . f(x))

f(x) lists 1, the coordinates and their products. In the coefficients a_k the likelihood has one
peak, and nothing is lost: a quadratic added to every term leaves the probabilities as they are,
so any coefficients are those of proper Gaussians.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..choice import log_choice
from ..counts import Floats
from .descent import descend
from .model import Categories
from .naming import Naming
from .spaces import Space

# Prior standard deviations of the coefficients, with the chart's radius as the unit of length.
# They keep a term that overlaps no other finite, and favor flat boundaries over curved ones.
CONSTANT, LINEAR, QUADRATIC = 40.0, 10.0, 5.0
FIRST, SECOND = np.triu_indices(3)


@dataclass(frozen=True, eq=False)
class Gaussians(Categories):
    center: Floats  # (3,) of the chart
    radius: float
    coefficients: Floats  # (K, 10)

    def log_membership(self, points: Floats) -> Floats:
        features = _features((points - self.center) / self.radius)
        return _log_probabilities(self.coefficients, features).T

    def parameters(self, space: Space) -> dict[str, Any]:
        return {"center": self.center.tolist(), "radius": self.radius}

    def term_parameters(self, space: Space) -> Sequence[dict[str, Any]]:
        """With z = (x - center) / radius, the weights of 1, z1, z2, z3, z1 z1, z1 z2 ... z3 z3."""
        weights = self.coefficients * _features(np.ones((1, 3)))
        return [{"coefficients": row} for row in weights.tolist()]


@dataclass(frozen=True)
class SoftmaxGaussians:
    name: ClassVar[str] = "gaussian"
    title: ClassVar[str] = "Softmax Gaussians"
    categories: ClassVar[type[Categories]] = Gaussians

    def fit(self, naming: Naming, space: Space) -> Gaussians:
        terms, counts = naming.used_counts()
        # A chip weighs as one answer on average. Otherwise one person's habit of using a rare
        # term would count as much evidence, and the prior would do nothing against it.
        counts = counts / counts.sum(axis=0).mean()
        points = naming.chips.points(space)
        center, radius = points.mean(axis=0), naming.chips.radius(space)
        features = _features((points[naming.named] - center) / radius)
        coefficients = np.zeros((len(terms), features.shape[1]))
        coefficients[:, 0] = np.log(counts.sum(axis=1) / counts.sum()) / CONSTANT
        # The curvature changes most at first, so the first rounds are short.
        for iterations in (5, 10, 20, 200):
            coefficients = _improve(coefficients, features, counts, iterations)
        return Gaussians(terms, center, radius, coefficients)


def _features(points: Floats) -> Floats:
    """(S, 10) f(x), scaled so that each coefficient's prior is a standard normal."""
    # With the factor on mixed products, the prior is the same however the axes are turned.
    products = points[:, FIRST] * points[:, SECOND] * np.where(FIRST == SECOND, 1, np.sqrt(2))
    return np.column_stack([np.full(len(points), CONSTANT), LINEAR * points, QUADRATIC * products])


def _log_probabilities(coefficients: Floats, features: Floats) -> Floats:
    return log_choice((coefficients @ features.T)[..., None])[..., 0]


def _improve(start: Floats, features: Floats, counts: Floats, iterations: int) -> Floats:
    """Descend from (K, 10) coefficients, in units in which each term's curvature there is 1."""
    seen, size = counts.sum(axis=0), features.shape[1]
    chances = np.exp(_log_probabilities(start, features))
    squares = (features[:, :, None] * features[:, None]).reshape(len(features), -1)
    curvature = ((seen * chances * (1 - chances)) @ squares).reshape(-1, size, size) + np.eye(size)
    units = np.linalg.inv(np.linalg.cholesky(curvature))

    def moved(step: Floats) -> Floats:
        return np.asarray(start + np.vecmat(step.reshape(start.shape), units))

    def loss(step: Floats) -> tuple[float, Floats]:
        coefficients = moved(step)
        logs = _log_probabilities(coefficients, features)
        gradient = (seen * np.exp(logs) - counts) @ features + coefficients
        value = np.sum(coefficients**2) / 2 - np.sum(counts * logs)
        return value, np.matvec(units, gradient).ravel()

    return moved(descend(loss, np.zeros(start.size), iterations=iterations))
