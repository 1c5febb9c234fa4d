"""What the shape of the likelihood at its peak says about each value."""

from dataclasses import dataclass

import numpy as np

from ..counts import Floats
from ..search.likelihood import DIFFERENCE_STEP, Likelihood, batches
from ..search.newton import solve
from ..search.nodes import normal_nodes
from .quantiles import Z

RIDGE = 1e-4  # A flat direction gets a standard error of 100 times its coordinate, not infinity.


@dataclass(frozen=True, eq=False)
class Curvature:
    likelihood: Likelihood
    points: Floats  # (F, N)
    directions: Floats  # (A, V, N) the likeliest way to raise each value by one standard error

    @classmethod
    def at(cls, likelihood: Likelihood, points: Floats) -> "Curvature":
        space, rows, axes = likelihood.space, likelihood.rows, likelihood.space.searched
        reach = 1 + np.abs(points[axes])
        _, _, information = likelihood.expand(points, rows)
        diagonal = np.arange(len(axes))
        information[diagonal, diagonal] *= 1 + 1e-9
        information[diagonal, diagonal] += RIDGE / reach**2

        here = space.positions(likelihood.values(points, rows))
        slopes = np.empty((len(axes), *here.shape))
        for i, axis in enumerate(axes):
            moved = points.copy()
            moved[axis] += DIFFERENCE_STEP * reach[i]
            change = space.positions(likelihood.values(moved, rows)) - here
            slopes[i] = change / (DIFFERENCE_STEP * reach[i])
        ways = solve(information, slopes)
        return cls(likelihood, points, ways / np.sqrt(np.maximum((ways * slopes).sum(0), 1e-300)))

    def rough_limits(self) -> Floats:
        """(2, V, N) Wald's limits, taken where the search runs and kept within its box."""
        space, rows = self.likelihood.space, self.likelihood.rows
        limits = np.stack([self.likelihood.values(self.points, rows)] * 2)
        for v in space.free:
            for side, sign in enumerate((-1, 1)):
                moved = self.points.copy()
                moved[space.searched] += sign * Z * self.directions[:, v]
                limits[side, v] = self.likelihood.values(space.clip(moved), rows)[v]
        return limits


def count_free_parameters(likelihood: Likelihood) -> int:
    """The number of independent ways in which the parameters can change the predictions.

    It is less than the number of parameters where the design cannot separate them, as with the
    square of a binary feature. Counting those would penalize a model for nothing.
    """
    space = likelihood.space
    if not len(space.searched):
        return 0
    points = space.points_of_scores(0.4 * normal_nodes(len(space.low), 4))
    answered = likelihood.responses.any(axis=(0, 2))
    ranks = []
    for part in batches(4, likelihood.cells * len(space.searched)):
        _, slopes = likelihood.slopes(points[:, part], np.zeros(4, np.intp)[part])
        matrices = slopes[:, answered].reshape(-1, *slopes.shape[2:]).T
        lengths = np.linalg.norm(matrices, axis=2, keepdims=True)
        matrices = np.where(lengths > 1e-7, matrices / np.maximum(lengths, 1e-7), 0)
        ranks.extend(np.linalg.matrix_rank(matrices, tol=1e-4))
    return int(max(ranks))
