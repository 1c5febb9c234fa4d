"""The global maximum of the likelihood: score a net of nodes, and climb from each region's best."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, cycle

import numpy as np

from ..counts import Floats, Integers
from ..space import Space
from .likelihood import Likelihood, batches
from .newton import TOLERANCE, climb
from .nodes import normal_nodes

SHARED_NODES = 4096  # Scoring them for all who share a design is one matrix product.
OWN_NODES = 32  # in a region, where each data set pays for its own
SMALL = 1000  # cells
NET_WIDTH = 2.0  # in scores: optima are often far beyond what anyone truly does
TWIN = 0.05  # how far below a peak its mirror image may lie, and still be worth a climb
SCOUTED = 20  # training sequences: each costs as much as a whole fit of the test
THINNING = 6  # A large group is scouted on one in this many of its sequences.
CONTENDERS = 4  # of the samples' peaks, which climb on with everyone
SAME_PLACE = 0.15  # on every axis
COARSE = 0.3  # a tolerance that is enough to choose between peaks
FINE = 1e-3  # Many sequences make the likelihood rough on a smaller scale.
FEW = 20  # So few data sets cost no more time with several times the starts.


@dataclass(frozen=True, eq=False)
class Peaks:
    """Where each of R climbs ended, for each of N data sets."""

    points: Floats  # (F, R, N)
    heights: Floats  # (R, N)

    @cached_property
    def best(self) -> Floats:
        return self.points[:, self.heights.argmax(axis=0), np.arange(self.heights.shape[1])]

    @cached_property
    def height(self) -> Floats:
        height: Floats = self.heights.max(axis=0)
        return height


def maximize(likelihood: Likelihood, tolerance: float = TOLERANCE) -> Peaks:
    pools_sequences = likelihood.met is None and likelihood.model.phase == "training"
    if pools_sequences and len(likelihood.design) > 2 * SCOUTED:
        return _from_a_sample(likelihood, max(tolerance, FINE))
    space = likelihood.space
    regions = likelihood.model.starts(likelihood.design)
    if len(likelihood) <= FEW and likelihood.cells <= SMALL and regions > 1:
        regions *= 3
    each = 16
    if regions > 1 and not space.choices:
        one_small = len(likelihood.design) == 1 and likelihood.cells <= SMALL
        shared = one_small or len(likelihood) >= 50 * len(likelihood.design)
        each = max(SHARED_NODES // regions // 2 * 2 if shared else 0, OWN_NODES)
    nodes = _net(space, regions, each)

    points = np.empty((len(space.low), regions, len(likelihood)))
    heights = np.empty(points.shape[1:])
    for part in batches(len(likelihood), regions * len(space.low) ** 2 // 4):
        rows = likelihood.rows[part]
        starts = _best_nodes(likelihood, nodes, rows).reshape(len(points), -1)
        found, height = climb(likelihood, starts, np.tile(rows, regions), tolerance)
        points[..., part] = found.reshape(len(points), regions, -1)
        heights[:, part] = height.reshape(regions, -1)
    return _with_twins(likelihood, Peaks(points, heights), tolerance)


def _from_a_sample(likelihood: Likelihood, tolerance: float) -> Peaks:
    """Find the peaks for some of the people, and climb on from each of them with everyone."""
    count = len(likelihood.design) // THINNING
    samples = [likelihood.thinned(count)]
    if count <= 2 * SCOUTED:  # One small sample too often lacks the highest peak.
        samples = [likelihood.thinned(SCOUTED, shift) for shift in range(2)]
    points = np.hstack([maximize(sample, COARSE).points[..., 0] for sample in samples])
    rows = likelihood.rows.repeat(len(points.T))
    points = points[:, _distinct(points, likelihood(points, rows))[:CONTENDERS]]
    points, heights = climb(likelihood, points, rows[: len(points.T)], max(tolerance, COARSE))
    if tolerance < COARSE:
        best = [peak for peak in _distinct(points, heights) if heights[peak] > heights.max() - 1]
        points[:, best], heights[best] = climb(likelihood, points[:, best], rows[best], tolerance)
    return Peaks(points[..., None], heights[:, None])


def _distinct(points: Floats, heights: Floats) -> Integers:
    """The highest first, without those that lie at a higher one's place."""
    order = heights.argsort()[::-1]
    apart = np.abs(points[:, order, None] - points[:, None, order]).max(axis=0, initial=0)
    return order.compress(~np.triu(apart < SAME_PLACE, 1).any(axis=0))


def _with_twins(likelihood: Likelihood, peaks: Peaks, tolerance: float) -> Peaks:
    """Where a structure treats two dimensions alike, a peak has a twin that climbs can all miss.

    It replaces the lowest climb.
    """
    twins = likelihood.space.mirrored(peaks.best)
    close = likelihood(twins, likelihood.rows) > peaks.height - TWIN
    known = np.abs(twins[:, None] - peaks.points)[likelihood.space.searched].max(axis=0, initial=0)
    rows = np.flatnonzero(close & (known.min(axis=0) > 0.05))
    if len(peaks.heights) == 1 or not len(rows):
        return peaks
    twins, heights = climb(likelihood, twins[:, rows], rows, goals=peaks.height + 0.002)
    higher = heights > peaks.height[rows] + 0.002
    if higher.any():
        twins[:, higher], heights[higher] = climb(
            likelihood, twins[:, higher], rows[higher], tolerance
        )
    found = Peaks(peaks.points.copy(), peaks.heights.copy())
    lowest = peaks.heights.argmin(axis=0)[rows]
    found.points[:, lowest, rows], found.heights[lowest, rows] = twins, heights
    return found


def _net(space: Space, regions: int, each: int) -> Floats:
    """(F, regions, each) points. Cuts along the scores, one after another, make the regions."""
    width = NET_WIDTH if regions > 1 and not space.choices else 0.5
    scores = width * normal_nodes(len(space.low), regions * each)[:, None]
    # The likelihood has one peak along a bias, and the first score is cut only once.
    first, *others = [a for a in space.searched if space.spreads[a] != "b"] or [0]
    for axis, parts in zip(
        chain([first], cycle(others or [first])), _factors(regions), strict=False
    ):
        order = scores[axis].argsort(axis=-1)
        scores = np.take_along_axis(scores, order[None], -1)
        scores = scores.reshape(len(scores), scores.shape[1] * parts, -1)
    points = space.points_of_scores(scores.reshape(len(scores), -1)).reshape(scores.shape)
    for axis in space.choices:  # No climb leaves its option, so each needs regions of its own.
        points[axis] = np.arange(regions)[:, None] % (space.high[axis] + 1)
    return points


def _factors(number: int) -> list[int]:
    least = next((n for n in range(2, number + 1) if number % n == 0), None)
    return [least, *_factors(number // least)] if least else []


def _best_nodes(likelihood: Likelihood, nodes: Floats, rows: Integers) -> Floats:
    """(F, regions, rows)"""
    size, regions, each = nodes.shape
    flat = nodes.reshape(size, -1)
    groups = likelihood.sharing_a_design(rows)
    best = np.empty((len(likelihood), regions), np.intp)
    for part in batches(len(groups), likelihood.cells * regions * each):
        examples = np.array([alike[0] for alike in groups[part]])
        logs = likelihood.log_probabilities(
            np.tile(flat, len(examples)), examples.repeat(regions * each)
        ).reshape(likelihood.cells, len(examples), -1)
        for i, alike in enumerate(groups[part]):
            for some in batches(len(alike), regions * each):
                counts = likelihood.counts(alike[some]).reshape(likelihood.cells, -1)
                best[alike[some]] = (counts.T @ logs[:, i]).reshape(-1, regions, each).argmax(-1)
    return nodes[:, np.arange(regions)[:, None], best[rows].T]
