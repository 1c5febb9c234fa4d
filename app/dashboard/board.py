"""The stimuli of one condition as the figures show them, whether or not anyone has answered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from markupsafe import Markup

from app.charts.palette import color
from app.dashboard.placement import MOST_ON_A_MAP, Placement, place
from models.counts import Counts, Floats

# With more columns, tiles are too small for a line of detail.
DETAILED_COLUMNS = 7.5


@dataclass(frozen=True, eq=False)
class Board:
    dimensions: tuple[str, ...]
    categories: tuple[str, ...]
    stimuli: tuple[str, ...]
    coordinates: Floats  # (S, D) where each is drawn
    trained: Sequence[str | None]  # each one's category
    pictures: Sequence[Markup] = ()  # each fills the square from (0, 0) to (100, 100)
    measured: bool = False  # the models were given measured coordinates
    efficient: bool = False  # the test stimuli were chosen for their information, person by person
    shuffled: bool = False  # each participant had the features in roles of their own
    tiled: bool = False  # each gets a tile, however crowded they are
    block: int | None = None  # trials in a training block

    @cached_property
    def placement(self) -> Placement:
        return place(self.coordinates, self.dimensions, dots=not self.tiled)

    @property
    def detailed(self) -> bool:
        return self.placement.columns <= DETAILED_COLUMNS

    @property
    def dotted(self) -> bool:
        """Whether the stimuli lie too close together for tiles, as an efficient test's do."""
        crowded = self.efficient or len(self.stimuli) > MOST_ON_A_MAP
        return crowded and not self.tiled and self.placement.exact is not None

    @property
    def side_by_side(self) -> int:
        """How many of its grids fit across a page."""
        columns = 0 if self.dotted else self.placement.columns
        return 3 if columns <= 5.3 else 2 if columns <= 13 else 1

    @property
    def on_levels(self) -> bool:
        return self.efficient or all(set(np.diff(np.unique(x))) <= {1} for x in self.coordinates.T)

    def color(self, category: str) -> str:
        return color(self.categories.index(category))

    def by_stimulus(self, counts: Counts, values: Floats) -> Floats:
        """(S, ...) in this board's order, from the order of `counts`. NaN for what that lacks."""
        row_of = {name: row for row, name in enumerate(counts.stimuli)}
        padded = np.concatenate([values, np.full((1, *values.shape[1:]), np.nan)])
        return padded[[row_of.get(name, -1) for name in self.stimuli]]

    def by_cell(self, counts: Counts, values: Floats) -> Floats:
        """(S, K) likewise."""
        columns = [counts.categories.index(name) for name in self.categories]
        return self.by_stimulus(counts, values)[:, columns]


def board_of_counts(counts: Counts, measured: bool) -> Board:
    """For a table from elsewhere, which has no design and no pictures."""
    exemplars = counts.exemplars.sum(axis=0)
    trained = [counts.categories[row.argmax()] if row.any() else None for row in exemplars]
    coordinates = counts.coordinates.mean(axis=0)
    labels = (counts.dimensions, counts.categories, counts.stimuli)
    return Board(*labels, coordinates, trained, measured=measured)
