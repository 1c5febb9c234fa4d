"""Where each stimulus's tile goes. Lengths are in tiles, from the center of the bottom left one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from models.counts import Floats

MOST_ACROSS = 12
MOST_ON_A_MAP = 60
MOST_IN_A_PLANE = 400
# A map this roomy has a free place for every tile, however they fall.
ROOM_PER_TILE = 2.5


@dataclass(frozen=True)
class Axis:
    title: str = ""
    ticks: Sequence[tuple[float, str]] = ()


@dataclass(frozen=True, eq=False)
class Placement:
    centers: Floats  # (S, 2)
    across: Axis = field(default_factory=Axis)
    up: Axis = field(default_factory=Axis)
    exact: Floats | None = None  # (S, 2) on a map: where each lies, which its tile may have left

    @property
    def columns(self) -> float:
        return float(self._points[:, 0].max()) + 1

    @property
    def rows(self) -> float:
        return float(self._points[:, 1].max()) + 1

    @property
    def _points(self) -> Floats:
        return self.centers if self.exact is None else np.vstack([self.centers, self.exact])


def place(coordinates: Floats, dimensions: Sequence[str], dots: bool = True) -> Placement:
    """A lattice if the stimuli form one, else a map if they lie in a plane, else rows.

    A map with no room for tiles has dots instead, or without `dots` gives way to rows.
    """
    levels = [np.unique(axis) for axis in coordinates.T]
    cells, count = math.prod(map(len, levels)), len(coordinates)
    # How large a lattice may be: a row must fit the page, and a plane with gaps is a map.
    most = {1: MOST_ACROSS, 2: min(count, MOST_IN_A_PLANE)}.get(len(dimensions), 4 * count)
    if cells <= most and len(np.unique(coordinates, axis=0)) == count:
        return _lattice(coordinates, dimensions, levels)
    if len(dimensions) == 2 and (dots or count <= MOST_ON_A_MAP):
        return _map(coordinates, dimensions)
    rank = np.lexsort(coordinates.T[::-1]).argsort()
    row, column = np.divmod(rank, math.ceil(math.sqrt(count)))
    return Placement(np.column_stack([column, row.max() - row]).astype(float))


def _lattice(coordinates: Floats, dimensions: Sequence[str], levels: Sequence[Floats]) -> Placement:
    """The first half of the dimensions runs up and the rest across, each nested in the last."""

    def along(part: slice) -> tuple[Floats, Axis]:
        steps = {values: step for step, values in enumerate(product(*levels[part]))}
        ticks = [(step, " ".join(f"{v:.4g}" for v in values)) for values, step in steps.items()]
        places = np.array([steps[tuple(point[part])] for point in coordinates], dtype=float)
        return places, Axis(", ".join(dimensions[part]), ticks)

    half = len(dimensions) // 2
    (y, up), (x, across) = along(slice(half)), along(slice(half, None))
    return Placement(np.column_stack([x, y]), across, up)


def _map(coordinates: Floats, dimensions: Sequence[str]) -> Placement:
    points = coordinates[:, ::-1]
    low, span = points.min(axis=0), np.ptp(points, axis=0)
    span = np.where(span > 0, span, 1)
    unit = (points - low) / span
    # The fewer tiles across, the larger each is: take the fewest that leave each over its place.
    fewest = max(math.sqrt(len(unit)) - 1, 3)
    most = max(math.sqrt(ROOM_PER_TILE * len(unit)), 5)
    for length in np.linspace(fewest, most, 8).tolist():
        centers = _apart(unit * length, length) if len(unit) <= MOST_ON_A_MAP else unit * length
        if np.abs(centers - unit * length).max() < 0.4:
            break
    across, up = (
        Axis(name, [((v - start) / size * length, f"{v:z.4g}") for v in round_values(start, size)])
        for name, start, size in zip(dimensions[::-1], low, span, strict=True)
    )
    return Placement(centers, across, up, exact=unit * length)


def _apart(wanted: Floats, length: float) -> Floats:
    """Each tile takes its own place, or the nearest one that is free. Infinite if none is."""
    steps = np.arange(0, length + 1.01, 0.2)
    free = np.array(list(product(steps, steps)))
    centers = wanted.copy()
    for index, point in enumerate(wanted):
        if (np.abs(centers[:index] - point).max(axis=1) < 0.999).any():
            if not len(free):
                return wanted + np.inf
            centers[index] = free[np.hypot(*(free - point).T).argmin()]
        free = free[np.abs(free - centers[index]).max(axis=1) >= 0.999]
    return centers


def round_values(start: float, span: float) -> Floats:
    magnitude = 10 ** math.floor(math.log10(span / 6))
    step = next(m * magnitude for m in (1, 2, 5, 10) if span / (m * magnitude) <= 6)
    multiples = np.arange(math.ceil(start / step), math.floor((start + span) / step) + 1)
    return np.asarray(multiples * step, dtype=float)
