"""Profile likelihood: every value at which the other parameters can still fit well.

Its intervals follow the likelihood wherever it goes, so they stop at a bound, are lopsided where it
is, and span both peaks where two are about equally high.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..counts import Floats, Integers
from ..design import take_columns
from ..scales import ShareScale
from ..search.likelihood import batches
from ..search.maximum import Peaks
from ..search.newton import climb
from ..space import Space
from .curvature import Curvature

PRECISION = 0.02  # of the critical value; interpolation then comes much closer
MOST_STRIDES = 30
SIGNS = np.array([-1.0, 1.0])  # of the low and the high side


@dataclass(frozen=True, eq=False)
class Limits:
    low: Floats  # (V, N)
    high: Floats
    undetermined: NDArray[np.bool_]

    @classmethod
    def between(cls, space: Space, low: Floats, high: Floats) -> "Limits":
        return cls(low, high, space.positions(high) - space.positions(low) >= 1)


class Profile:
    """A *place* is a position on a value's scale, negated on the low side so as to grow outward.

    A *task* is a column of (side, value, row): one limit to be found.
    """

    def __init__(self, peaks: Peaks, curvature: Curvature, critical: Floats) -> None:
        """`critical`, (V, N or 1), is the Z of each interval."""
        self.peaks, self.likelihood = peaks, curvature.likelihood
        self.space = space = self.likelihood.space
        rows = self.likelihood.rows
        self.critical = np.broadcast_to(critical, (len(space.names), len(rows)))
        values = np.stack([self.likelihood.values(p, rows) for p in peaks.points.swapaxes(0, 1)], 1)
        high_enough = 2 * (peaks.height - peaks.heights) <= self.critical[:, None] ** 2
        outward = np.where(high_enough, SIGNS[:, None, None, None] * values, -np.inf)
        self.outermost = outward.argmax(axis=2)  # (2, V, N) which of the peaks
        self.of_peaks = SIGNS[:, None, None] * outward.max(axis=2)  # (2, V, N) values
        self.reached = self._places(self.of_peaks)
        self.guessed = self._places(curvature.rough_limits(self.critical))
        self.ends = self._places(space.bounds.T[..., None])
        self.pairs = _pairs(space)
        # Each option of a choice has its own peak, and the second of two shares mirrors the first.
        self.wanted = np.isnan(space.fixed) & ~space.all_or_none[:, None]
        self.wanted[[second for _, second, _ in self.pairs]] = False

    def limits(self) -> Limits:
        limits = self.of_peaks.copy()
        for tasks in self._batches(self.wanted & (self.reached < self.ends)):
            sign = SIGNS[tasks[0]]
            found = self._values(self._walk(tasks), tasks)
            limits[*tasks] = sign * np.maximum(sign * found, sign * limits[*tasks])
        for first, second, total in self.pairs:
            limits[0, second] = np.clip(total - limits[1, first], 0, limits[0, second])
            limits[1, second] = np.maximum(total - limits[0, first], limits[1, second])
        return Limits.between(self.space, *limits)

    def undetermined(self) -> NDArray[np.bool_]:
        """(V, N) nearly what `limits` would say, at a small part of the cost.

        Wald's interval decides the plain cases. The others are tried at two places a length apart.
        """
        reached = self.reached.copy()
        rough = np.maximum(reached, self.guessed).sum(axis=0)
        is_share = np.array([[isinstance(scale, ShareScale)] for scale in self.space.scales])
        several_peaks = self.peaks.points.shape[1] > 1
        doubtful = np.where(is_share, rough > 0.5, several_peaks & (rough > 0.3) & (rough < 2))
        doubtful &= self.wanted
        middle = np.where(is_share, self.ends[1] - self.ends[0], reached[1] - reached[0]) / 2
        for attempt in range(2):
            if attempt == 0:
                middle = np.clip(middle, reached[1] - 0.5, 0.5 - reached[0])
                middle = np.clip(middle, 0.5 - self.ends[0], self.ends[1] - 0.5)
                places = SIGNS[:, None, None] * middle + 0.5
                trying = doubtful & (places > reached)
            else:  # Go on along the side that was open, as far as the other's failure calls for.
                places = 1 - reached[::-1]
                trying = trying & (reached > self.reached) & (places <= self.ends)
            for tasks in self._batches(trying & (reached.sum(axis=0) < 1 - 1e-9)):
                starts = self.peaks.points[:, self.outermost[*tasks], tasks[2]]
                _, z = self._refit(starts, places[*tasks], tasks, exact=False)
                reached[*tasks] = np.where(z <= 1, places[*tasks], reached[*tasks])
        flags: NDArray[np.bool_] = reached.sum(axis=0) >= 1 - 1e-9
        flags |= self.wanted & ~doubtful & (rough >= 1)
        for first, second, _ in self.pairs:
            flags[second] = flags[first]
        return flags

    def _walk(self, tasks: Integers) -> Floats:
        """The places where the fit becomes too poor, as each value is moved away from a peak."""
        peak = (self.outermost[*tasks], tasks[2])
        points = self.peaks.points[:, *peak]
        start, end = self.reached[*tasks], self.ends[tasks[0], tasks[1], 0]
        inner, inner_z = start.copy(), self._z(self.peaks.heights[peak], tasks)
        outer, outer_z = np.full((2, len(start)), np.inf)
        found = np.minimum(start + np.clip(self.guessed[*tasks] - start, 1e-4, 0.5), end)
        active = np.arange(len(start))
        for stride in range(MOST_STRIDES):
            if not len(active):
                break
            place = found[active]
            refitted, z = self._refit(points[:, active], place, tasks[:, active], exact=True)
            slope = (z - inner_z[active]) / np.maximum(place - inner[active], 1e-100)
            inside = z <= 1
            points[:, active[inside]] = refitted[:, inside]
            inner[active[inside]], inner_z[active[inside]] = place[inside], z[inside]
            outer[active[~inside]], outer_z[active[~inside]] = place[~inside], z[~inside]

            close = np.abs(z - 1) < PRECISION
            a, b, za, zb = inner[active], outer[active], inner_z[active], outer_z[active]
            walked = a - start[active]
            ahead = a + np.minimum(
                (1 - za) / np.maximum(slope, 1e-9), np.where(close, 0.1, 3) * walked
            )
            share = (1 - za) / (zb - za)
            # Interpolation alone crawls where the profile bends sharply.
            least = np.where(close, 0, 0.1 if stride < 4 else 0.4)
            bracketed = np.isfinite(b)
            between = a + np.clip(share, least, 1 - least) * (np.where(bracketed, b, a) - a)
            found[active] = np.minimum(np.where(bracketed, between, ahead), end[active])
            active = active[~close & (a < end[active]) & (b - a > 1e-3 * walked + 1e-9)]
        return found

    def _refit(
        self, points: Floats, places: Floats, tasks: Integers, exact: bool
    ) -> tuple[Floats, Floats]:
        _, value, row = tasks
        own = np.arange(len(row))
        fixed = take_columns(self.likelihood.fixed, row) * np.ones(len(row))
        fixed[value, own] = self._values(places, tasks)
        goals = None if exact else self.peaks.height[row] - self.critical[value, row] ** 2 / 2
        points = self.space.points(self.space.values(points, fixed))
        points, heights = climb(self.likelihood.select(row, fixed), points, own, 2e-3, goals)
        return points, self._z(heights, tasks)

    def _z(self, heights: Floats, tasks: Integers) -> Floats:
        """1 at the limit, and about linear in the value."""
        _, value, row = tasks
        drop = np.maximum(self.peaks.height[row] - heights, 0)
        z: Floats = np.sqrt(2 * drop) / self.critical[value, row]
        return z

    def _places(self, values: Floats) -> Floats:
        return np.stack([-self.space.positions(values[0]), self.space.positions(values[1])])

    def _values(self, places: Floats, tasks: Integers) -> Floats:
        side, value, _ = tasks
        bound, at_end = self.space.bounds[value, side], places >= self.ends[side, value, 0]
        values = np.empty(len(places))
        for v in set(value.tolist()):
            values[value == v] = self.space.scales[v].value((SIGNS[side] * places)[value == v])
        return np.where(at_end, bound, np.clip(values, *self.space.bounds[value].T))

    def _batches(self, chosen: NDArray[np.bool_]) -> list[Integers]:
        tasks = np.argwhere(chosen).T
        return [tasks[:, part] for part in batches(tasks.shape[1], len(self.space.low) ** 2)]


def _pairs(space: Space) -> list[tuple[int, int, float]]:
    """The families with just two free shares, and what those sum to."""
    pairs = []
    for rows in space.shares.values():
        free = [int(v) for v in space.free if rows.start <= v < rows.stop]
        if len(free) == 2:
            pairs.append((free[0], free[1], 1 - float(np.nansum(space.fixed[rows]))))
    return pairs
