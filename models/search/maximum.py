"""The global maximum of the likelihood: score a net of nodes, and climb from each region's best."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..choice import log_of
from ..counts import Floats, Integers
from ..model import StandIn
from ..space import Space
from .likelihood import Likelihood, batches
from .net import best_nodes, cast_net
from .newton import TOLERANCE, climb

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
FEW_AXES = 3  # One net is close enough along so few.
FAINT = 3.5  # a lead over guessing, in log-likelihood
CONSISTENT = 0.99  # the share of responses that are their stimulus's usual one
WIDER_NETS = ((16, 16_384, 3.0), (16, 2048, 5.0))  # regions, nodes and width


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

    def joined(self, rows: Integers, points: Floats, heights: Floats) -> "Peaks":
        """With one more peak for each of these rows, in place of its lowest."""
        found = Peaks(self.points.copy(), self.heights.copy())
        lowest = self.heights.argmin(axis=0)[rows]
        found.points[:, lowest, rows], found.heights[lowest, rows] = points, heights
        return found


def maximize(likelihood: Likelihood, tolerance: float = TOLERANCE) -> Peaks:
    pools_sequences = likelihood.met is None and likelihood.model.phase == "training"
    if pools_sequences and len(likelihood.design) > 2 * SCOUTED:
        return _from_a_sample(likelihood, max(tolerance, FINE))
    stand_in = likelihood.model.stand_in
    if stand_in and np.isnan(likelihood.fixed).all():
        return _from_a_stand_in(likelihood, stand_in, tolerance)
    regions = likelihood.model.starts(likelihood.design)
    if regions == 1 or likelihood.space.choices:
        peaks = _search(likelihood, [cast_net(likelihood.space, regions, 16, 0.5)], tolerance)
        return _with_twins(likelihood, peaks, tolerance)
    if len(likelihood) <= FEW and likelihood.cells <= SMALL:
        regions *= 3
    peaks = _search(likelihood, [_net(likelihood, regions, SHARED_NODES, NET_WIDTH)], tolerance)
    if len(rows := _doubtful(likelihood, peaks.height)):
        nets = [_net(likelihood, *wider) for wider in WIDER_NETS]
        found = _search(likelihood.select(rows), nets, tolerance)
        peaks = peaks.joined(rows, found.best, found.height)
    return _with_twins(likelihood, peaks, tolerance)


def _net(likelihood: Likelihood, regions: int, nodes: int, width: float) -> Floats:
    """With fewer nodes where they are dear."""
    small, designs = likelihood.cells <= SMALL, len(likelihood.design)
    shared = (small and designs == 1) or len(likelihood) >= 50 * designs
    nodes = nodes if small else min(nodes, SHARED_NODES)
    each = max(nodes // regions // 2 * 2 if shared else 0, OWN_NODES)
    return cast_net(likelihood.space, regions, each, width)


def _search(likelihood: Likelihood, nets: list[Floats], tolerance: float) -> Peaks:
    size, regions = len(nets[0]), sum(net.shape[1] for net in nets)
    points = np.empty((size, regions, len(likelihood)))
    heights = np.empty(points.shape[1:])
    for part in batches(len(likelihood), regions * size**2 // 4):
        rows = likelihood.rows[part]
        starts = np.hstack([best_nodes(likelihood, net, rows).reshape(size, -1) for net in nets])
        found, height = climb(likelihood, starts, np.tile(rows, regions), tolerance)
        points[..., part] = found.reshape(size, regions, -1)
        heights[:, part] = height.reshape(regions, -1)
    return Peaks(points, heights)


def _doubtful(likelihood: Likelihood, heights: Floats) -> Integers:
    """The rows whose highest peak may lie far outside the net.

    A near-guesser's likelihood is a plain with low hills. A near-perfect responder's has a terrace
    for each way in which a boundary can pass between the stimuli.
    """
    if len(likelihood.space.searched) <= FEW_AXES or likelihood.model.phase != "test":
        return likelihood.rows[:0]
    responses, source, trials = likelihood.responses, likelihood.source, likelihood.trials
    totals, usual = responses.sum(axis=1)[:, source], responses.max(axis=0)
    guessing = (totals * log_of(totals / np.maximum(trials, 1))).sum(axis=0)
    consistent = (usual.sum(axis=0)[source] >= CONSISTENT * trials) & (usual > 1).any(0)[source]
    return np.flatnonzero(((heights < guessing + FAINT) | consistent) & (heights < -0.005))


def _from_a_stand_in(likelihood: Likelihood, stand_in: StandIn, tolerance: float) -> Peaks:
    space = Space(stand_in.model.parameters(likelihood.design))
    simpler = replace(likelihood, model=stand_in.model, space=space, fixed=space.fixed)
    found = space.by_family(space.values(maximize(simpler, tolerance).best))
    values = stand_in.translate(found, likelihood.design)
    starts = likelihood.space.points(np.array([values[name] for name in likelihood.space.names]))
    points, heights = climb(likelihood, starts, likelihood.rows, tolerance)
    return Peaks(points[:, None], heights[None])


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
    """Where a structure treats two dimensions alike, a peak has a twin that climbs can all miss."""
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
    return peaks.joined(rows, twins, heights)
