"""Lammens' (1994) model: a normalized Gaussian per term, each fitted alone.

    G(x) = exp(-|s * (x - mu)|^2 / (2 sigma^2))
    E    = sum_boundary (G - theta)^2  +  w * sum_foci (G - 1)^2  +  sum_others max(G - h, 0)^2

Step 1 fits mu and sigma with s = 1. Step 2 keeps both and fits s; a width is sigma / s.
While fitting, lengths are in radii of the chart, so that one ridge suits every space.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from ..counts import Floats
from ..errors import InputError
from ..gaussian import log_gaussian
from .model import Categories
from .naming import Naming
from .regions import find_regions, others_of
from .spaces import Space

LEAST_WIDTH = 0.02
RIDGE = np.repeat([1.5, 0.3], 3)  # on moving the center, and on changing a log width
# The ways in which each step may change a center and its three log widths.
MOVE_AND_SWELL = np.eye(4)[[0, 1, 2, 3, 3, 3]]
STRETCH = np.eye(6)[:, 3:]


@dataclass(frozen=True, eq=False)
class NormalizedGaussians(Categories):
    threshold: float
    focus_weight: float
    horizon: float
    centers: Floats  # (K, 3) mu, the fitted foci
    sigmas: Floats  # (K,) from step 1
    widths: Floats  # (K, 3) sigma / s, from step 2
    errors: Floats  # (K, 2) E after each step

    probabilistic: ClassVar[bool] = False

    @property
    def least_membership(self) -> float:
        return self.threshold

    @property
    def scales(self) -> Floats:
        return self.sigmas[:, None] / self.widths

    @property
    def after_step_1(self) -> Self:
        return replace(self, widths=np.repeat(self.sigmas[:, None], 3, axis=1))

    def log_membership(self, points: Floats) -> Floats:
        return _log_g(points, self.centers, self.widths)

    def parameters(self, space: Space) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("threshold", "focus_weight", "horizon")}

    def term_parameters(self, space: Space) -> Sequence[dict[str, Any]]:
        return [
            {
                "focus": self.centers[k].tolist(),
                "virtual_focus": not space.is_surface_color(self.centers[k]),
                "sigma": float(self.sigmas[k]),
                "scales": self.scales[k].tolist(),
                "widths": self.widths[k].tolist(),
                "errors": self.errors[k].tolist(),
            }
            for k in range(len(self.terms))
        ]


@dataclass(frozen=True)
class Lammens:
    threshold: float = 0.5
    focus_weight: float = 1
    horizon: float = 0.1

    name: ClassVar[str] = "lammens"
    title: ClassVar[str] = "Lammens’ model"
    categories: ClassVar[type[Categories]] = NormalizedGaussians

    def __post_init__(self) -> None:
        if not 0 < self.threshold < 1:
            raise InputError(f"The threshold must be above 0 and below 1, not {self.threshold}.")
        if not 0 <= self.focus_weight <= 1000:
            raise InputError(f"The focus weight must be from 0 to 1000, not {self.focus_weight}.")
        if not 0 <= self.horizon <= 1:
            raise InputError(f"The horizon must be from 0 to 1, not {self.horizon}.")

    def fit(self, naming: Naming, space: Space) -> NormalizedGaussians:
        radius = naming.chips.radius(space)
        points = naming.chips.points(space) / radius
        regions = find_regions(naming)
        fitted = [
            TermError(
                self,
                points[region.edges].mean(axis=1),
                points[region.foci],
                points[others].mean(axis=1),
            ).minimize()
            for region, others in zip(regions, others_of(regions), strict=True)
        ]
        centers, sigmas, widths, errors = map(np.array, zip(*fitted, strict=True))
        return NormalizedGaussians(
            np.array([region.term for region in regions]),
            self.threshold,
            self.focus_weight,
            self.horizon,
            centers * radius,
            sigmas * radius,
            widths * radius,
            errors,
        )


class TermError:
    """One term's E. A shape is its center, then the logs of its widths beyond the least."""

    def __init__(self, model: Lammens, boundary: Floats, foci: Floats, others: Floats) -> None:
        sizes = len(boundary), len(foci), len(others)
        self.points = np.concatenate([boundary, foci, others])
        self.targets = np.repeat([model.threshold, 1, model.horizon], sizes)
        self.weights = np.repeat([1, math.sqrt(model.focus_weight), 1], sizes)
        self.floors = np.repeat([-np.inf, -np.inf, 0], sizes)
        center = foci.mean(axis=0)
        farthest = np.linalg.norm(np.concatenate([boundary, foci]) - center, axis=1).max()
        sigma = farthest / math.sqrt(-2 * math.log(model.threshold))
        self.start = np.append(center, [math.log(max(sigma - LEAST_WIDTH, LEAST_WIDTH))] * 3)

    def minimize(self) -> tuple[Floats, float, Floats, list[float]]:
        """The center, sigma, the three widths, and E after each step."""
        sphere = self._descend(self.start, MOVE_AND_SWELL)
        ellipsoid = self._descend(sphere, STRETCH)
        errors = [float(np.sum(self.residuals(shape) ** 2)) for shape in (sphere, ellipsoid)]
        return sphere[:3], _widths(sphere)[0], _widths(ellipsoid), errors

    def residuals(self, shape: Floats) -> Floats:
        return np.asarray(self.weights * np.maximum(self._g(shape) - self.targets, self.floors))

    def derivatives(self, shape: Floats) -> Floats:
        g, widths = self._g(shape), _widths(shape)
        z = (self.points - shape[:3]) / widths
        slopes = self.weights * g * (g - self.targets > self.floors)
        return np.asarray(
            slopes[:, None] * np.hstack([z / widths, z**2 * (1 - LEAST_WIDTH / widths)])
        )

    def _g(self, shape: Floats) -> Floats:
        return np.exp(_log_g(self.points, shape[None, :3], _widths(shape)[None])[:, 0])

    def _descend(self, start: Floats, ways: Floats) -> Floats:
        """The nearest minimum along (6, M) ways, with a weak ridge on the distance gone."""
        from scipy.optimize import leastsq

        ridge = np.diag((RIDGE[:, None] * ways).max(axis=0))
        step, *_ = leastsq(
            lambda step: np.concatenate([self.residuals(start + ways @ step), ridge @ step]),
            np.zeros(len(ridge)),
            Dfun=lambda step: np.concatenate([self.derivatives(start + ways @ step) @ ways, ridge]),
            full_output=True,
            # A short first step, so that the search does not leap over the nearest minimum.
            factor=0.1,
            diag=np.ones(len(ridge)),
        )
        return np.asarray(start + ways @ step)


def _widths(shape: Floats) -> Floats:
    return LEAST_WIDTH + np.exp(shape[3:])


def _log_g(points: Floats, centers: Floats, widths: Floats) -> Floats:
    return log_gaussian(points.T[..., None], centers.T[..., None], widths.T[..., None])[..., 0].T
