"""Least squares by exhaustive search: the mean squared error of the proportions at every node."""

from collections.abc import Mapping
from math import prod

import numpy as np

from ..counts import Floats, Integers
from ..errors import InputError
from ..limits import check_size
from ..parameters import Parameter
from ..space import Space
from .likelihood import Likelihood, batches

Grid = Mapping[str, tuple[float, float, float]]  # low, high and step, by parameter or family

DEFAULTS = {"c": (0.1, 5.0, 0.1)}
SHARES = (0.0, 1.0, 0.1)
MOST_NODES = 5_000_000
MOST_WORK = 1e11  # nodes x stimuli x categories x (data sets + 100 for each design)


def least_squares(likelihood: Likelihood, grid: Grid) -> tuple[Floats, Floats, list[str]]:
    """The best values, (V, N), their mean squared error, and the names of those at an open end.

    Stimuli count equally, however often they were answered.
    """
    space, rows = likelihood.space, likelihood.rows
    axes = _axes(space, grid)
    shape = [axis.shape[1] for axis in axes]
    designs = len(likelihood.design)
    check_size("nodes in the grid", prod(shape), MOST_NODES)
    cells = likelihood.cells // (designs if likelihood.met is None else 1)
    check_size("steps of grid search", prod(shape) * cells * (len(rows) + 100 * designs), MOST_WORK)

    def nodes(index: Integers) -> Floats:
        along = np.unravel_index(index, shape)
        return np.concatenate([axis[:, i] for axis, i in zip(axes, along, strict=True)])

    counts = likelihood.by_stimulus(likelihood.counts(rows))
    trials = counts.sum(axis=0)
    observed = (counts / np.maximum(trials, 1e-300)).reshape(cells, -1)
    answered = np.broadcast_to(trials > 0, counts.shape).reshape(cells, -1).astype(float)
    least, best = np.full(len(rows), np.inf), np.zeros(len(rows), np.intp)
    for alike in likelihood.sharing_a_design(rows):
        for part in batches(prod(shape), max(likelihood.cells, len(alike) // 10)):
            index = np.arange(part.start, min(part.stop, prod(shape)))
            p = likelihood.predictions(nodes(index), alike[:1].repeat(len(index))).reshape(
                cells, -1
            )
            errors = answered[:, alike].T @ p**2 - 2 * observed[:, alike].T @ p
            error = errors.min(axis=1)
            better = error < least[alike]
            least[alike[better]] = error[better]
            best[alike[better]] = index[errors.argmin(axis=1)[better]]

    values = nodes(best)
    p = likelihood.predictions(values, rows).reshape(cells, -1)
    mse = (answered * (p - observed) ** 2).sum(axis=0) / answered.sum(axis=0)
    ends = np.concatenate([np.stack([axis.min(axis=1), axis.max(axis=1)], 1) for axis in axes])
    open_ends = (ends != space.bounds) & np.isnan(space.fixed)
    at_end = ((values[:, None] == ends[..., None]) & open_ends[..., None]).any(axis=(1, 2))
    return values, mse, [name for name, at in zip(space.names, at_end, strict=True) if at]


def _axes(space: Space, grid: Grid) -> list[Floats]:
    """For each family, its values at each of its nodes: (members, nodes)."""
    for name in grid:
        if name not in space.families and name not in space.names:
            raise InputError(f"The grid names {name}, but the model has {', '.join(space.names)}.")
    defaults = DEFAULTS | {
        block.name: (*(span := block.typical or (block.low, block.high)), (span[1] - span[0]) / 10)
        for block in space.blocks
        if isinstance(block, Parameter)
    }

    def steps(name: str, family: str) -> list[float]:
        v = space.names.index(name)
        if v not in space.free:
            return [space.fixed[v, 0]]
        if space.all_or_none[v]:
            return [0, 1]
        low, high, step = grid.get(name) or grid.get(family) or defaults.get(family, SHARES)
        space.check(name, np.array([low, high]))
        if not (low <= high and 0 < step < np.inf):
            raise InputError(f"The grid for {name} must run from low to high in positive steps.")
        check_size(f"steps for {name}", (high - low) / step, MOST_NODES)
        # Rounding makes three steps of 0.1 the 0.3 that was meant.
        places = 9 - int(np.floor(np.log10(step)))
        return [round(low + step * i, places) for i in range(int((high - low) / step + 1e-9) + 1)]

    axes = []
    for family, names in space.families.items():
        if family not in space.shares:
            axes.append(np.array([steps(family, family)], float))
            continue
        # One share is whatever the others leave: the last free one for which no range was given.
        free = [name for name in names if space.names.index(name) in space.free]
        rest = ([name for name in free if name not in grid] or free or names)[-1]
        shares = np.zeros((0, 1))
        for name in names:
            if name != rest:
                own = steps(name, family)
                check_size("nodes in the grid", shares.shape[1] * len(own), MOST_NODES)
                shares = np.vstack([shares.repeat(len(own), 1), np.tile(own, shares.shape[1])])
                shares = shares[:, shares.sum(axis=0) <= 1 + 1e-9]
        left = np.round(1 - shares.sum(axis=0), 12).clip(0)
        shares = np.insert(shares, names.index(rest), left, axis=0)
        if rest in grid:
            shares = shares[:, (left >= grid[rest][0]) & (left <= grid[rest][1])]
        if not shares.size:
            raise InputError(f"No node of the grid lets {' + '.join(names)} equal 1.")
        axes.append(shares)
    return axes
