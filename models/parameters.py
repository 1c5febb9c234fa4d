"""Named, bounded parameters, and the coordinates in which they are searched.

Three descriptions of the same thing, each with the batch on its last axis:

- *values* are the parameters as reported;
- a *point* lies in a box, where the likelihood is as near to quadratic as can be arranged;
- *scores* are unbounded, and a standard normal over them covers what people plausibly do.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .counts import Floats
from .errors import InputError
from .scales import LinearScale, RatioScale, Scale


class Block(Protocol):
    """Parameters that are searched together."""

    @property
    def families(self) -> Mapping[str, tuple[str, ...] | None]:
        """The keys that the model finds in `values`, each with its labels if it is a vector."""

    @property
    def scales(self) -> tuple[Scale, ...]:
        """One for each value."""

    @property
    def box(self) -> tuple[Floats, Floats]:
        """The least and the greatest point."""

    @property
    def spreads(self) -> tuple[str, ...]:
        """A name for each score. Scores of one name vary equally between people."""

    def values(self, point: Floats, fixed: Floats) -> Floats:
        """`fixed` overrides values, wherever it is not NaN."""

    def point(self, values: Floats) -> Floats: ...

    def point_of_scores(self, scores: Floats) -> Floats: ...


@dataclass(frozen=True)
class Parameter:
    """A number between `low` and `high`.

    `typical` is where most people's values lie, if that is a small part of the range. The search
    runs on value ** `power`, or on the logarithm if `power` is 0. A parameter with a `default` is
    neither fitted nor reported, but can be fixed at another value.
    """

    name: str
    low: float
    high: float
    typical: tuple[float, float] | None = None
    power: float = 1.0
    default: float | None = None

    def __post_init__(self) -> None:
        if not -np.inf < self.low < self.high < np.inf:
            raise InputError(f"The parameter {self.name} needs finite bounds, low before high.")
        if self.power != 1 and (self.low < 0 or (self.power <= 0 and self.low == 0)):
            raise InputError(f"With power {self.power:g}, {self.name} needs a positive low bound.")

    @property
    def families(self) -> Mapping[str, None]:
        return {self.name: None}

    @property
    def scales(self) -> tuple[Scale, ...]:
        if self._is_magnitude:
            return (RatioScale(self.low, self.high, self._typical[0]),)
        return (LinearScale(self.low, self.high, self._typical[1] - self._typical[0]),)

    @property
    def box(self) -> tuple[Floats, Floats]:
        ends = np.sort(self.point(np.array([self.low, self.high])))
        return ends[:1], ends[1:]

    @property
    def spreads(self) -> tuple[str, ...]:
        return (self.name,)

    def values(self, point: Floats, fixed: Floats) -> Floats:
        if not np.isnan(fixed).any():
            return fixed + np.zeros(point.shape)
        free = self._unit * (point ** (1 / self.power) if self.power else np.exp(point))
        return np.where(np.isnan(fixed), np.minimum(np.maximum(free, self.low), self.high), fixed)

    def point(self, values: Floats) -> Floats:
        return (values / self._unit) ** self.power if self.power else np.log(values / self._unit)

    def point_of_scores(self, scores: Floats) -> Floats:
        low, high = self._typical
        if self._is_magnitude:
            values = low * (high / low) ** (0.5 + scores / 3)
        elif self._is_proportion:
            odds = np.exp(1.5 * scores) * (high - low) / (2 * self.high - high - low)
            values = low + (self.high - low) * odds / (1 + odds)
        else:
            values = low + (high - low) * (0.5 + scores / 3)
        return self.point(np.clip(values, self.low, self.high))

    @property
    def _typical(self) -> tuple[float, float]:
        return self.typical or (self.low, self.high)

    @property
    def _is_magnitude(self) -> bool:
        return self.low >= 0 and self._typical[0] > 0 and (self.power != 1 or bool(self.typical))

    @property
    def _is_proportion(self) -> bool:
        return self._typical[0] == self.low

    @property
    def _unit(self) -> float:
        low, high = self._typical
        return float(np.sqrt(low * high)) if self._is_magnitude else (high - low) / 4
