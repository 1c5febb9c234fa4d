"""Rulers for parameters, on which a stretch of length 1 is too wide to say anything."""

from dataclasses import dataclass

import numpy as np

from .counts import Floats

NEARLY_ALL = 0.9


@dataclass(frozen=True)
class LinearScale:
    """For a location: length 1 is nearly all of its typical range."""

    low: float
    high: float
    typical_width: float

    def position(self, values: Floats) -> Floats:
        return values / (NEARLY_ALL * self.typical_width)

    def value(self, positions: Floats) -> Floats:
        return positions * NEARLY_ALL * self.typical_width


@dataclass(frozen=True)
class RatioScale:
    """For a magnitude: length 1 is a factor of ten, except well below `small`."""

    low: float
    high: float
    small: float
    open_ended: bool = False  # `high` ends the search, but a user may give more

    def position(self, values: Floats) -> Floats:
        return np.log10(values + self.small)

    def value(self, positions: Floats) -> Floats:
        return 10**positions - self.small


@dataclass(frozen=True)
class ShareScale:
    """For a share: length 1 is nearly all of 0 to 1, once `odds` has made up for the units."""

    odds: float = 1.0
    all_or_none: bool = False
    low: float = 0.0
    high: float = 1.0

    def position(self, values: Floats) -> Floats:
        return values * self.odds / (values * self.odds + (1 - values)) / NEARLY_ALL

    def value(self, positions: Floats) -> Floats:
        share = np.clip(positions * NEARLY_ALL, 0, 1)
        return share / (share + (1 - share) * self.odds)


Scale = LinearScale | RatioScale | ShareScale
