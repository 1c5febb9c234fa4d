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
from ..search.likelihood import Likelihood, batches
from ..search.maximum import Peaks
from ..search.newton import climb
from ..space import Space
from .curvature import Curvature
from .quantiles import Z, student

PRECISION = 0.02  # of the critical value; interpolation then comes much closer
TOLERANCE = 2e-3  # of a refit, in log-likelihood
MOST_STRIDES = 30
NARROW = 0.15  # A profile is seldom over four times as long as Wald's interval, even a group's.
Z_BLOCKED = 2.267  # for an even mixture of chi-squares with one and two degrees of freedom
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

    def __init__(self, likelihood: Likelihood, peaks: Peaks, people: Likelihood | None) -> None:
        """`people` are those whom `likelihood` pools, if it does."""
        self.peaks, self.likelihood, self.people = peaks, likelihood, people
        self.space = space = likelihood.space
        points = peaks.points.reshape(len(space.low), -1)
        rows = np.tile(likelihood.rows, len(peaks.heights))
        values = likelihood.values(points, rows).reshape(-1, *peaks.heights.shape)
        self.peak_z = self._z(points, peaks.heights.ravel(), rows).reshape(peaks.heights.shape)
        high_enough = self.peak_z <= 1
        outward = np.where(high_enough, SIGNS[:, None, None, None] * values, -np.inf)
        self.outermost = outward.argmax(axis=2)  # (2, V, N) which of the peaks
        self.of_peaks = SIGNS[:, None, None] * outward.max(axis=2)  # (2, V, N) values
        self.reached = self._places(self.of_peaks)
        self.guessed = self._places(Curvature.at(likelihood, peaks.best).rough_limits())
        self.ends = self._places(space.bounds.T[..., None])
        self.pairs = _pairs(space)
        # Each option of a choice has its own peak, and the second of two shares mirrors the first.
        self.wanted = np.isnan(space.fixed) & ~space.all_or_none[:, None]
        self.wanted[[second for _, second, _ in self.pairs]] = False

    def limits(self, only_flags: bool = False) -> Limits:
        """With `only_flags`, the limits are just good enough to tell what is undetermined."""
        limits, wanted = self.of_peaks.copy(), self.wanted & (self.reached < self.ends)
        if only_flags:
            wanted &= np.maximum(self.reached, self.guessed).sum(axis=0) > NARROW
        for tasks in self._batches(wanted):
            sign = SIGNS[tasks[0]]
            found = self._values(self._walk(tasks, only_flags), tasks)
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
                _, z = self._refit(starts, places[*tasks], tasks, to_goal=True)
                reached[*tasks] = np.where(z <= 1, places[*tasks], reached[*tasks])
        flags: NDArray[np.bool_] = reached.sum(axis=0) >= 1 - 1e-9
        flags |= self.wanted & ~doubtful & (rough >= 1)
        for first, second, _ in self.pairs:
            flags[second] = flags[first]
        return flags

    def _walk(self, tasks: Integers, only_flags: bool) -> Floats:
        """The places where the fit becomes too poor, as each value is moved away from a peak."""
        peak = (self.outermost[*tasks], tasks[2])
        points = self.peaks.points[:, *peak]
        start, end = self.reached[*tasks], self.ends[tasks[0], tasks[1], 0]
        inner, inner_z = start.copy(), self.peak_z[peak]
        outer, outer_z = np.full((2, len(start)), np.inf)
        # For a flag, a first place well outside the interval mostly settles it.
        first = np.clip((3 if only_flags else 1) * (self.guessed[*tasks] - start), 1e-4, 0.5)
        found: Floats = np.minimum(start + first, end)
        active, tolerance = np.arange(len(start)), 0.05 if only_flags else TOLERANCE
        for stride in range(MOST_STRIDES):
            if not len(active):
                break
            place = found[active]
            refitted, z = self._refit(points[:, active], place, tasks[:, active], tolerance)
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
            if only_flags:
                active = active[~self._settled(tasks, inner, np.minimum(outer, end))[active]]
        return found

    def _settled(self, tasks: Integers, inner: Floats, outer: Floats) -> NDArray[np.bool_]:
        """Whether each task's interval is known to be shorter than a length, or at least that."""
        least, most = self.reached.copy(), self.ends + np.zeros(self.reached.shape)
        least[*tasks], most[*tasks] = inner, outer
        settled = (least.sum(axis=0) >= 1) | (most.sum(axis=0) < 1)
        return np.asarray(settled[tasks[1], tasks[2]], bool)

    def _refit(
        self,
        points: Floats,
        places: Floats,
        tasks: Integers,
        tolerance: float = TOLERANCE,
        to_goal: bool = False,
    ) -> tuple[Floats, Floats]:
        side, value, row = tasks
        own = np.arange(len(row))
        fixed = take_columns(self.likelihood.fixed, row) * np.ones(len(row))
        fixed[value, own] = self._values(places, tasks)
        goals = self.peaks.height[row] - Z**2 / 2 if to_goal else None
        points = self.space.points(self.space.values(points, fixed))
        points, heights = climb(self.likelihood.select(row, fixed), points, own, tolerance, goals)
        points = self.space.points(self.space.values(points, fixed))
        # Holding one value can push another onto its bound, so that the drop pays for both.
        blocked = (points == self.space.low) | (points == self.space.high)
        blocked &= points != self.peaks.best[:, row]
        blocked = blocked[self.space.searched].any(axis=0) & (places < self.ends[side, value, 0])
        return points, self._z(points, heights, row) * np.where(blocked, Z / Z_BLOCKED, 1)

    def _z(self, points: Floats, heights: Floats, rows: Integers) -> Floats:
        """How poor a fit is: 1 at the limit, and about linear in the value."""
        drop = np.maximum(self.peaks.height[rows] - heights, 0)
        z: Floats = np.sqrt(2 * drop)
        if self.people is None or len(self.people) == 1:
            return z / Z
        # The drop varies more between samples of people than independent trials would make it,
        # and is discounted by that ratio. The lesser variance has two estimates, which agree if
        # the model is right: its sum over trials, and twice the drop, which gives the sandwich.
        people, tried = self.people, np.hstack([self.peaks.best, points])
        own = people(tried.repeat(len(people), axis=1), np.tile(people.rows, len(rows) + 1))
        drops = own[: len(people)] - own[len(people) :].reshape(len(rows), -1)
        shares = people.trials / people.trials.sum()
        between = ((drops - shares * drop[:, None]) ** 2 / (1 - shares)).sum(axis=1)
        logs = self.likelihood.log_probabilities(tried, np.zeros(len(rows) + 1, np.intp))
        within = (self.likelihood.responses * (logs[..., :1] - logs[..., 1:]) ** 2).sum(axis=(0, 1))
        z *= np.sqrt(np.minimum(np.minimum(within, 2 * drop) / (between + 1e-100), 1))
        z /= student(len(people) - 1)
        return z

    def _places(self, values: Floats) -> Floats:
        return np.stack([-self.space.positions(values[0]), self.space.positions(values[1])])

    def _values(self, places: Floats, tasks: Integers) -> Floats:
        side, value, _ = tasks
        bound, at_end = self.space.bounds[value, side], places >= self.ends[side, value, 0]
        values = np.empty(len(places))
        for v in set(value.tolist()):
            values[value == v] = self.space.scales[v].value((SIGNS[side] * places)[value == v])
        low, high = self.space.bounds[value].T
        within: Floats = np.where(at_end, bound, np.clip(values, low, high))
        return within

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
