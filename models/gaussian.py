"""Lammens' normalized Gaussian under a choice rule: P(K | x) is proportional to b_K * G_K(x)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from .bounds import Separable
from .choice import log_choice
from .counts import Floats
from .design import Design
from .model import Model, StandIn, Values, require_exemplars
from .parameters import Block, Parameter
from .shares import GREATEST_LOG_ODDS, Shares


def log_gaussian(points: Floats, centers: Floats, widths: Floats) -> Floats:
    """log G, (K, S, N), which is 0 at the center. Points are (D, S, N), the others (D, K, N)."""
    squares = (points[:, None] - centers[:, :, None]) ** 2
    logs: Floats = np.einsum("dksn,dkn->ksn", squares, -0.5 / widths**2)
    return logs


@dataclass(frozen=True)
class Gaussian(Model):
    """Each Gaussian sits on the mean of its category's exemplars, unless `free_centers` is set.

    Choices reveal only the ratios of the Gaussians, which cannot place centers and widths both.
    """

    free_centers: bool = False

    @property
    def name(self) -> str:
        return "gaussian-free" if self.free_centers else "gaussian"

    @property
    def title(self) -> str:
        return "Normalized Gaussian" + (" (free centers)" if self.free_centers else "")

    @property
    def stand_in(self) -> StandIn | None:
        return StandIn(Separable(), _as_gaussians) if self.free_centers else None

    def parameters(self, design: Design) -> Sequence[Block]:
        if not self.free_centers:
            require_exemplars(self, design)
        widths, centers = [], []
        for dimension, span, middle in zip(
            design.dimensions, design.ranges, design.midpoints, strict=True
        ):
            for category in design.categories:
                label = f"{category}_{dimension}"
                typical = (span / 6, span * 1.5)
                widths.append(Parameter(f"width_{label}", span / 1e3, span * 1e3, typical, -2))
                limits = (middle - 100 * span, middle + 100 * span)
                centers.append(Parameter(f"mu_{label}", *limits, (middle - span, middle + span)))
        return [*(centers if self.free_centers else []), *widths, Shares("b", design.categories)]

    def log_probabilities(self, values: Values, design: Design) -> Floats:
        def table(family: str) -> Floats:
            return np.array(
                [
                    [values[f"{family}_{k}_{d}"] for k in design.categories]
                    for d in design.dimensions
                ]
            )

        centers = table("mu") if self.free_centers else design.prototypes
        return log_choice(log_gaussian(design.coordinates, centers, table("width")), values["b"])

    def starts(self, design: Design) -> int:
        return 3 if self.free_centers else 1


def _as_gaussians(values: Values, design: Design) -> Values:
    """Centers, widths and biases that give the log odds of a `Separable` bound.

    The likelihood has one peak in those coefficients, but curved ridges without end in these
    parameters. A quadratic may be added to every category: this one keeps the centers near.
    """
    intercepts, slopes, curvatures = Separable().coefficients(values, design)
    spans = design.ranges[:, None, None]
    slopes = slopes - slopes.mean(axis=1, keepdims=True)
    least = (1 + (slopes * spans) ** 2).max(axis=1, keepdims=True) / spans**2 / 4
    precisions = np.minimum(least, 1e5 / spans**2) + 2 * (
        curvatures.max(axis=1, keepdims=True) - curvatures
    )
    offsets = slopes / precisions
    log_b = intercepts + (slopes * offsets).sum(axis=0) / 2
    # Where a bias would pass its limit, every boundary is made shallower alike.
    kept = GREATEST_LOG_ODDS / np.maximum(np.ptp(log_b, axis=0), GREATEST_LOG_ODDS)
    biases = np.exp(log_choice(kept * log_b[:, None]))[:, 0]
    found = {f"b_{category}": b for category, b in zip(design.categories, biases, strict=True)}
    for (d, dimension), (k, category) in product(
        *map(enumerate, (design.dimensions, design.categories))
    ):
        found[f"mu_{category}_{dimension}"] = design.midpoints[d] + offsets[d, k]
        found[f"width_{category}_{dimension}"] = (kept * precisions[d, k]) ** -0.5
    return found
