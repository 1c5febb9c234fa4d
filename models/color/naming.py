"""Color-naming data: what files are read into, and what the color models are fitted to.

Array shapes use C chips and K terms.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..counts import Floats, Integers
from ..spelling import counted
from .chart import chip_label
from .spaces import SPACES, Space, xyz_to_hex

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Chips:
    """The chips of a chart, in the colors that people saw."""

    numbers: Integers  # (C,)
    rows: Integers  # (C,) 0 for A to 9 for J
    columns: Integers  # (C,) 0 for the grays, 1-40 for the hues
    xyz: Floats  # (C, 3)
    _points: dict[Space, Floats] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def places(self) -> tuple[tuple[int, int], ...]:
        return tuple(zip(self.rows.tolist(), self.columns.tolist(), strict=True))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(chip_label(*place) for place in self.places)

    @cached_property
    def on_grid(self) -> Integers:
        """An index for each chip number: if it was shown in several colors, the usual one's."""
        return np.unique(self.numbers, return_index=True)[1]

    @cached_property
    def colors(self) -> tuple[str, ...]:
        return xyz_to_hex(self.xyz)

    def points(self, space: Space) -> Floats:
        """(C, 3) coordinates."""
        if space not in self._points:
            self._points[space] = space.from_xyz(self.xyz)
        return self._points[space]

    def radius(self, space: Space) -> float:
        """The root-mean-square distance from the chart's center: a length that suits any space."""
        return float(np.sqrt(self.points(space).var(axis=0).sum()))


@dataclass(frozen=True, eq=False)
class Choices:
    """Each occasion on which a participant put a chip and a term together, as indexes."""

    participants: Integers
    chips: Integers
    terms: Integers

    def __len__(self) -> int:
        return len(self.chips)

    def where(self, keep: Mask) -> "Choices":
        return Choices(self.participants[keep], self.chips[keep], self.terms[keep])


@dataclass(frozen=True, eq=False, repr=False)
class Naming:
    """How the speakers of one language, or the participants of one condition, name a chart."""

    title: str
    language: int | None  # its number in an archive
    chips: Chips
    participants: tuple[str, ...]
    terms: tuple[str, ...]
    answers: Choices
    best_examples: Choices
    extents: Choices
    hidden: tuple[int, ...] = ()  # chips held out: their absence from an extent means nothing
    notes: tuple[str, ...] = ()

    def tally(self, choices: Choices) -> Floats:
        """(C, K) how often each chip went with each term."""
        shape = len(self.chips), len(self.terms)
        cells = np.ravel_multi_index((choices.chips, choices.terms), shape)
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape).astype(float)

    def users(self, choices: Choices) -> Integers:
        """(K,) how many participants made a choice with each term."""
        pairs = np.unique(choices.participants * len(self.terms) + choices.terms)
        return np.bincount(pairs % len(self.terms), minlength=len(self.terms))

    @cached_property
    def counts(self) -> Floats:
        """(C, K) naming answers."""
        return self.tally(self.answers)

    @cached_property
    def named(self) -> Mask:
        """(C,) the chips that somebody named."""
        return np.asarray(self.counts.any(axis=1))

    @cached_property
    def shares(self) -> Floats:
        """(C, K) each term's share of a chip's answers; 0 for a chip that nobody named."""
        return np.asarray(self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1))

    @cached_property
    def leading(self) -> Mask:
        """(C, K) where a term is the most frequent name of a chip, alone or tied."""
        return leaders(self.counts)

    @cached_property
    def term_colors(self) -> tuple[str, ...]:
        """A color to draw each term in: that of the chip nearest to the middle of its foci.

        Without best examples, the chips that people agree on most stand in for them.
        """
        points, picks = self.chips.points(SPACES["cielab"]), self.tally(self.best_examples)
        weights = np.where(picks.any(axis=0), picks, self.shares) ** 4
        middles = weights.T @ points / weights.sum(axis=0)[:, None]
        distances = np.linalg.norm(points[:, None] - middles, axis=2)
        nearest = np.where(weights > 0, distances, np.inf).argmin(axis=0)
        return tuple(self.chips.colors[chip] for chip in nearest)

    def used_counts(self) -> tuple[Integers, Floats]:
        """The terms in use, and their (terms, named chips) counts: holding out empties some."""
        terms = np.flatnonzero(self.counts.any(axis=0))
        return terms, self.counts[self.named][:, terms].T

    def without_participants(self, indexes: Integers) -> "Naming":
        answers, best, extents = (c.where(~np.isin(c.participants, indexes)) for c in self.choices)
        return replace(self, answers=answers, best_examples=best, extents=extents)

    def without_chips(self, indexes: Integers) -> "Naming":
        answers, best, extents = (c.where(~np.isin(c.chips, indexes)) for c in self.choices)
        hidden = (*self.hidden, *indexes.tolist())
        return replace(self, answers=answers, best_examples=best, extents=extents, hidden=hidden)

    @property
    def choices(self) -> tuple[Choices, Choices, Choices]:
        return self.answers, self.best_examples, self.extents

    def __repr__(self) -> str:
        sizes = {
            "answer": len(self.answers),
            "term": len(self.terms),
            "participant": len(self.participants),
        }
        listed = ", ".join(counted(size, noun) for noun, size in sizes.items())
        number = "" if self.language is None else f" (language {self.language})"
        return f"{self.title}{number}: {listed}"


def leaders(counts: Floats) -> Mask:
    return np.asarray((counts > 0) & (counts == counts.max(axis=1, keepdims=True)))
