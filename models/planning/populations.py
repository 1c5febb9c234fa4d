"""The populations that partial pooling weighs against one another, placed where they matter.

A population has H coordinates: the means of the R scores, and the log spreads of c, w and b.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.stats import qmc

from ..counts import Floats

TAILS = 0.35  # Normal nodes are stretched by sinh(TAILS * x) / TAILS.


@dataclass(frozen=True, eq=False)
class Region:
    """Of populations, or of people's scores. It is about normal, but for the first coordinate.

    That is c's, which curves along its ridge with attention.
    """

    center: Floats  # (H - 1,) of the coordinates after the first
    root: Floats  # (H - 1, H - 1) of their covariance
    ridge: Floats  # the first's regression on `_terms` of those
    width: float  # the first's SD about the ridge

    @classmethod
    def around(cls, center: Floats, width: float) -> Self:
        others = center[1:]
        ridge = np.zeros(2 * len(others) + 1)
        ridge[0] = center[0]
        return cls(others, width * np.eye(len(others)), ridge, width)

    @classmethod
    def covering(cls, populations: Floats, weights: Floats) -> Self:
        """Of populations, (H, T), with weights that sum to 1."""
        first, others = populations[0], populations[1:]
        terms, roots = _terms(others), np.sqrt(weights)
        ridge = np.linalg.lstsq((terms * roots).T, first * roots, rcond=1e-6)[0].astype(float)
        covariance = np.cov(others, aweights=weights, bias=True) + 1e-8 * np.eye(len(others))
        width = np.sqrt((first - ridge @ terms) ** 2 @ weights + 1e-8)
        return cls(others @ weights, np.linalg.cholesky(covariance).astype(float), ridge, width)

    def at(self, normals: Floats) -> Floats:
        """(H, N) populations from as many standard normal numbers."""
        stretched = np.sinh(TAILS * normals) / TAILS
        others = self.center[:, None] + self.root @ stretched[1:]
        return np.vstack([self.ridge @ _terms(others) + self.width * stretched[0], others])

    def spread_out(self, count: int, random: np.random.Generator) -> tuple[Floats, Floats]:
        """(H, count) populations, and the log of the volume that each stands for."""
        normals = (
            qmc.MultivariateNormalQMC(np.zeros(len(self.center) + 1), rng=random).random(count).T
        )
        return self.at(normals), (normals**2 / 2 + np.log(np.cosh(TAILS * normals))).sum(axis=0)


def _terms(others: Floats) -> Floats:
    return np.vstack([np.ones(others.shape[1]), others, np.sqrt(1 + others**2)])
