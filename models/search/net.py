"""Where climbs start: a net of nodes is cut into regions, and each offers its best node."""

from itertools import chain, cycle

import numpy as np

from ..counts import Floats, Integers
from ..space import Space
from .likelihood import Likelihood, batches
from .nodes import normal_nodes


def cast_net(space: Space, regions: int, each: int, width: float) -> Floats:
    """(F, regions, each) points. Cuts along the scores, one after another, make the regions."""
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


def best_nodes(likelihood: Likelihood, nodes: Floats, rows: Integers) -> Floats:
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
