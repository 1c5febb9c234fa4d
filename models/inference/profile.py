"""Profile-likelihood intervals: every value at which the other parameters can still fit well.

They follow the likelihood wherever it goes, so they stop at a bound, are lopsided where it is, and
span both peaks where two are about equally high.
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

PRECISION = 0.02  # of the critical value; interpolation then comes much closer
MOST_STRIDES = 30
SUSPECT = 0.4  # A rough interval that is shorter than this, on its scale, is surely determined.


@dataclass(frozen=True, eq=False)
class Limits:
    low: Floats  # (V, N)
    high: Floats
    undetermined: NDArray[np.bool_]

    @classmethod
    def between(cls, space: Space, low: Floats, high: Floats) -> "Limits":
        return cls(low, high, space.positions(high) - space.positions(low) >= 1)


def profile_limits(peaks: Peaks, curvature: Curvature, critical: Floats, exact: bool) -> Limits:
    """`critical`, (V, N or 1), is the Z of each interval.

    Unless `exact`, limits are followed only as far as it takes to tell what is undetermined.
    """
    likelihood, space = curvature.likelihood, curvature.likelihood.space
    rows = likelihood.rows
    critical = np.broadcast_to(critical, (len(space.names), len(rows)))
    at_peaks = np.stack([likelihood.values(p, rows) for p in peaks.points.swapaxes(0, 1)], axis=1)
    high_enough = 2 * (peaks.height - peaks.heights) <= critical[:, None] ** 2
    # Side 0 is the low one. Counting it in negatives makes "outward" the same on both.
    signs = np.array([-1.0, 1.0])[:, None, None]
    outward = np.where(high_enough, signs[..., None] * at_peaks, -np.inf)
    outermost, limits = outward.argmax(axis=2), signs * outward.max(axis=2)  # (2, V, N)

    guesses = limits.copy()
    wanted = np.zeros(limits.shape, bool)
    for v in _profiled(space):
        for side, sign in enumerate((-1, 1)):
            guesses[side, v] = likelihood.values(curvature.probe(v, sign * critical[v]), rows)[v]
        wanted[:, v] = True
    reached = np.stack([space.positions(side) for side in limits])
    guessed = np.stack([space.positions(side) for side in guesses])
    if not exact:
        rough = np.maximum(reached[1], guessed[1]) - np.minimum(reached[0], guessed[0])
        wanted &= (rough > SUSPECT) & (reached[1] - reached[0] < 1)

    tasks = np.argwhere(wanted)
    for part in batches(len(tasks), len(space.low) ** 2 // 2):
        task = side, value, row = tuple(tasks[part].T)
        sign = signs[side, 0, 0]
        end = sign * space.positions(space.bounds)[value, side]
        if not exact:
            end = np.minimum(end, sign * reached[1 - side, value, row] + 1.001)
        walk = _Walk(likelihood, value, row, sign, peaks.height[row], critical[value, row])
        found = walk.run(
            peaks.points[:, outermost[task], row],
            peaks.heights[outermost[task], row],
            start=sign * reached[task],
            guess=sign * guessed[task],
            end=end,
        )
        limits[task] = sign * np.maximum(sign * found, sign * limits[task])
    _mirror(space, limits)
    return Limits.between(space, limits[0], limits[1])


@dataclass(frozen=True, eq=False)
class _Walk:
    """Walks one value away from a peak, refitting the others, until the fit is too poor."""

    likelihood: Likelihood
    value: Integers
    row: Integers
    sign: Floats
    top: Floats
    critical: Floats

    def run(
        self, points: Floats, heights: Floats, start: Floats, guess: Floats, end: Floats
    ) -> Floats:
        """Places are positions on the value's scale, signed so that they grow outward."""
        inner, inner_z = start.copy(), self._z(heights, np.arange(len(start)))
        outer, outer_z = np.full_like(start, np.inf), np.full_like(start, np.inf)
        found = np.minimum(start + np.clip(guess - start, 1e-4, 0.5), end)
        active = np.flatnonzero(start < end)
        for stride in range(MOST_STRIDES):
            if not len(active):
                break
            place = found[active]
            refitted, z = self._refit(points[:, active], place, active)
            slope = (z - inner_z[active]) / np.maximum(place - inner[active], 1e-300)
            inside = z <= 1
            points[:, active[inside]] = refitted[:, inside]
            inner[active[inside]], inner_z[active[inside]] = place[inside], z[inside]
            outer[active[~inside]], outer_z[active[~inside]] = place[~inside], z[~inside]

            close = np.abs(z - 1) < PRECISION
            a, b, za, zb = inner[active], outer[active], inner_z[active], outer_z[active]
            ahead = a + np.minimum((1 - za) / np.maximum(slope, 1e-9), 3 * (a - start[active]))
            share = (1 - za) / (zb - za)
            # Interpolation alone crawls where the profile bends sharply.
            share = np.where(
                close, share, np.clip(share, *(0.1, 0.9) if stride < 4 else (0.4, 0.6))
            )
            bracketed = np.isfinite(b)
            between = a + share * (np.where(bracketed, b, a) - a)
            found[active] = np.minimum(np.where(bracketed, between, ahead), end[active])
            active = active[
                ~close & (a < end[active]) & (b - a > 1e-3 * (a - start[active]) + 1e-9)
            ]
        return self._values(found, np.arange(len(start)))

    def _refit(self, points: Floats, places: Floats, tasks: Integers) -> tuple[Floats, Floats]:
        space, own = self.likelihood.space, np.arange(len(tasks))
        fixed = take_columns(self.likelihood.fixed, self.row[tasks]) * np.ones(len(tasks))
        fixed[self.value[tasks], own] = self._values(places, tasks)
        restricted = self.likelihood.select(self.row[tasks], fixed)
        points = space.points(space.values(points, fixed))
        points, heights = climb(restricted, points, own, tolerance=2e-3)
        return points, self._z(heights, tasks)

    def _z(self, heights: Floats, tasks: Integers) -> Floats:
        """1 at the limit, and about linear in the value."""
        return np.sqrt(2 * np.maximum(self.top[tasks] - heights, 0)) / self.critical[tasks]

    def _values(self, places: Floats, tasks: Integers) -> Floats:
        space, values = self.likelihood.space, np.empty(len(tasks))
        for v in np.unique(self.value[tasks]):
            mine, scale = self.value[tasks] == v, space.scales[v]
            positions = (self.sign[tasks] * places)[mine]
            low, high = space.bounds[v]
            at_low, at_high = scale.position(space.bounds[v])
            inside = np.clip(scale.value(np.clip(positions, at_low, at_high)), low, high)
            values[mine] = np.select(
                [positions <= at_low, positions >= at_high], [low, high], inside
            )
        return values


def _profiled(space: Space) -> list[int]:
    """Each option of a choice has its own peak, and the second of two shares mirrors the first."""
    mirrored = {second for _, second, _ in _pairs(space)}
    return [
        int(v)
        for v in space.free
        if v not in mirrored
        and not (isinstance(scale := space.scales[v], ShareScale) and scale.all_or_none)
    ]


def _pairs(space: Space) -> list[tuple[int, int, float]]:
    """The families with just two free shares, and what those sum to."""
    pairs = []
    for rows in space.shares.values():
        free = [int(v) for v in space.free if rows.start <= v < rows.stop]
        if len(free) == 2:
            pairs.append((free[0], free[1], 1 - float(np.nansum(space.fixed[rows]))))
    return pairs


def _mirror(space: Space, limits: Floats) -> None:
    for first, second, total in _pairs(space):
        mirror = total - limits[::-1, first]
        limits[0, second] = np.clip(mirror[0], 0, limits[0, second])
        limits[1, second] = np.maximum(mirror[1], limits[1, second])
