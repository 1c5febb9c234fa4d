"""Parameters that sum to 1: biases, attention weights, and the choice of one option."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .counts import Floats
from .design import Design
from .scales import RatioScale, Scale, ShareScale

GREATEST_LOG_ODDS = 100.0

# Sensitivity times the range of the stimuli, which has no unit.
SMALL_SENSITIVITY = 0.5
LOGS_FROM = 2.0
TYPICAL_SENSITIVITY = 3.0
GREATEST_SENSITIVITY = 1000.0


@dataclass(frozen=True)
class Shares:
    """A positive value for each label, named NAME_LABEL. Searched as log odds against the last."""

    name: str
    labels: tuple[str, ...]

    @property
    def families(self) -> Mapping[str, tuple[str, ...]]:
        return {self.name: self.labels}

    @property
    def scales(self) -> tuple[Scale, ...]:
        return (ShareScale(),) * len(self.labels)

    @property
    def box(self) -> tuple[Floats, Floats]:
        high = np.full(len(self.spreads), GREATEST_LOG_ODDS)
        return -high, high

    @property
    def spreads(self) -> tuple[str, ...]:
        return (self.name,) * (len(self.labels) - 1)

    def values(self, point: Floats, fixed: Floats) -> Floats:
        odds = np.ones((len(self.labels), point.shape[1]))
        np.exp(point, out=odds[:-1])
        return share_out(odds, fixed)

    def point(self, values: Floats) -> Floats:
        logs = np.log(np.maximum(values, np.exp(-GREATEST_LOG_ODDS)))
        log_odds: Floats = logs[:-1] - logs[-1]
        return log_odds

    def point_of_scores(self, scores: Floats) -> Floats:
        return self.point(shares_of_scores(0.7 * scores))


@dataclass(frozen=True)
class OneOf(Shares):
    """1 for one label and 0 for the others."""

    @property
    def scales(self) -> tuple[Scale, ...]:
        return (ShareScale(all_or_none=True),) * len(self.labels)

    @property
    def box(self) -> tuple[Floats, Floats]:
        return np.zeros(1), np.array([len(self.labels) - 1.0])

    @property
    def spreads(self) -> tuple[str, ...]:
        return (self.name,)

    def values(self, point: Floats, fixed: Floats) -> Floats:
        options = np.arange(len(self.labels))[:, None]
        preference = np.where(np.isnan(fixed), -np.abs(options - point), (fixed - 0.5) * np.inf)
        chosen: Floats = (options == preference.argmax(axis=0)).astype(float)
        return chosen

    def point(self, values: Floats) -> Floats:
        index: Floats = values.argmax(axis=0, keepdims=True).astype(float)
        return index

    def point_of_scores(self, scores: Floats) -> Floats:
        quantiles = 1 / (1 + np.exp(-1.7 * scores))
        index: Floats = np.minimum(np.floor(quantiles * len(self.labels)), len(self.labels) - 1)
        return index


@dataclass(frozen=True)
class Attention:
    """The sensitivity `c` and the weights `w` of exp(-(c * d) ** p) with a Minkowski r-distance.

    The search runs on each dimension's own sensitivity, c * w ** (1 / r) * range. That has no
    unit, and it straightens the curved ridges of the likelihood over c and w. It is taken in logs,
    except near 0, which must stay within reach.
    """

    design: Design
    r: float = 2
    p: float = 2

    @property
    def families(self) -> Mapping[str, tuple[str, ...] | None]:
        return {"c": None, "w": self.design.dimensions}

    @property
    def scales(self) -> tuple[Scale, ...]:
        ranges = self.design.ranges
        greatest, small = GREATEST_SENSITIVITY / ranges.min(), SMALL_SENSITIVITY / ranges.max()
        c = RatioScale(0, greatest, small, open_ended=True)
        logs = self.r * np.log(ranges)
        odds = np.exp(logs - (logs.sum() - logs) / max(len(logs) - 1, 1))
        return (c, *map(ShareScale, odds))

    @property
    def box(self) -> tuple[Floats, Floats]:
        size = len(self.design.dimensions)
        return np.zeros(size), self._point(np.full(size, GREATEST_SENSITIVITY**self.r / size))

    @property
    def spreads(self) -> tuple[str, ...]:
        return ("c", *["w"] * (len(self.design.dimensions) - 1))

    def values(self, point: Floats, fixed: Floats) -> Floats:
        own = LOGS_FROM**self.r * np.expm1(point) ** (self.r / min(self.r, self.p))
        w = share_out(own / self._spans, fixed[1:])
        c = (own.sum(axis=0) / (w * self._spans).sum(axis=0)) ** (1 / self.r)
        return np.concatenate([np.where(np.isnan(fixed[:1]), c, fixed[:1]), w])

    def point(self, values: Floats) -> Floats:
        return self._point(values[0] ** self.r * values[1:] * self._spans)

    def point_of_scores(self, scores: Floats) -> Floats:
        c = TYPICAL_SENSITIVITY * np.exp(0.8 * scores[:1])
        return self._point(c**self.r * shares_of_scores(1.8 * scores[1:]))

    def _point(self, own: Floats) -> Floats:
        """From each dimension's own sensitivity to the power r."""
        point: Floats = np.log1p((own / LOGS_FROM**self.r) ** min(1, self.p / self.r))
        return point

    @cached_property
    def _spans(self) -> Floats:
        return self.design.ranges[:, None] ** self.r


def share_out(weights: Floats, fixed: Floats) -> Floats:
    """The fixed shares, and what they leave divided in proportion to the other weights."""
    free = np.isnan(fixed)
    restricted = not free.all()
    if restricted:
        weights = weights * free
    total = weights.sum(axis=0)
    if not total.all():
        weights = np.where(total > 0, weights, free)
        total = np.maximum(weights.sum(axis=0), total == 0)
    shares: Floats = weights / total
    if not restricted:
        return shares
    return np.where(free, shares * np.maximum(1 - np.where(free, 0, fixed).sum(axis=0), 0), fixed)


def shares_of_scores(scores: Floats) -> Floats:
    """(L, N) shares from (L - 1, N) scores. The log odds of any two vary as one score does.

    Helmert's contrasts are orthogonal and equally long, so no label is special.
    """
    size = len(scores)
    steps = np.arange(1, size + 1)
    contrasts = np.triu(np.ones((size + 1, size))) - np.eye(size + 1, size, -1) * steps
    logs = contrasts / np.sqrt(2 * steps * (steps + 1)) @ scores
    weights = np.exp(logs - logs.max(axis=0))
    shares: Floats = weights / weights.sum(axis=0)
    return shares
