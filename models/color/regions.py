"""From many people's answers to what Lammens started with: each term's boundary and foci."""

from dataclasses import dataclass

import numpy as np

from ..counts import Floats, Integers
from .naming import Chips, Mask, Naming, leaders


@dataclass(frozen=True, eq=False)
class Region:
    term: int
    inside: Mask  # (C,)
    edges: Integers  # (B, 2) pairs of neighboring chips, one inside and one outside
    foci: Integers  # (F,) chips


def find_regions(naming: Naming) -> list[Region]:
    """The region of each term that leads somewhere, by marked extent or else by naming."""
    marks = naming.tally(naming.extents)
    marked = marks / np.maximum(naming.users(naming.extents), 1)
    on_chart = ~np.isin(np.arange(len(naming.chips)), naming.hidden)
    sources = [
        (leaders(marks), marked, neighbors(naming.chips, on_chart)),
        (naming.leading, naming.shares, neighbors(naming.chips, naming.named)),
    ]
    picks = naming.tally(naming.best_examples)
    regions: dict[int, Region] = {}
    for leading, shares, pairs in sources:
        for term in set(np.flatnonzero(leading.any(axis=0)).tolist()) - set(regions):
            majority = leading[:, term] & (shares[:, term] >= 0.5)
            inside = majority if majority.any() else leading[:, term]
            edges = pairs[inside[pairs[:, 0]] != inside[pairs[:, 1]]]
            regions[term] = Region(
                term, inside, edges, _foci(picks[:, term], shares[:, term], inside)
            )
    return [regions[term] for term in sorted(regions)]


def others_of(regions: list[Region]) -> list[Integers]:
    """For each region, (N, 2) the edges and foci (a chip paired with itself) of all the others.

    A point that the region shares is left out: G cannot be at both threshold and horizon there.
    """
    own = [
        {*map(tuple, r.edges.tolist()), *((chip, chip) for chip in r.foci.tolist())}
        for r in regions
    ]
    every = set().union(*own)
    return [np.array(sorted(every - pairs), dtype=np.intp).reshape(-1, 2) for pairs in own]


def favorites(picks: Floats) -> Integers:
    """The chips picked as a best example at least half as often as the most picked one."""
    return np.flatnonzero((picks > 0) & (picks >= picks.max() / 2))


def _foci(picks: Floats, agreement: Floats, inside: Mask) -> Integers:
    if picks.any():
        return favorites(picks)
    return np.flatnonzero(inside & (agreement == agreement[inside].max()))


def neighbors(chips: Chips, known: Mask) -> Integers:
    """(N, 2) known chips that follow one another in a row or column, skipping unknown ones.

    Hue wraps around, so column 40 touches column 1. Grays touch only grays.
    """
    pairs = [np.empty((0, 2), dtype=np.intp)]
    order = np.lexsort((chips.columns, chips.rows))
    order = order[known[order]]
    rows, columns = chips.rows[order], chips.columns[order]
    for column in np.unique(columns):
        line = order[columns == column]
        pairs.append(np.column_stack([line[:-1], line[1:]]))
    for row in np.unique(rows):
        ring = order[(rows == row) & (columns > 0)]
        pairs.append(np.column_stack([ring, np.roll(ring, -1)]))
    return np.concatenate(pairs)
