"""Response counts: what tables are read into, and what models are fitted to.

Array shapes use P participants, S stimuli, D dimensions, K categories and T training trials.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Training:
    """Each participant's training trials in the order shown, padded at the end with -1."""

    stimuli: Integers  # (P, T) index into Counts.stimuli
    categories: Integers  # (P, T) index into Counts.categories: the feedback
    responses: Integers  # (P, T) index into Counts.categories; -1 also for a missed trial


@dataclass(frozen=True, eq=False)
class Counts:
    """The test responses of one condition. Conditions are never pooled, so each has its own.

    A leading axis of length 1 means that all participants share the array.
    """

    condition: str | None
    dimensions: tuple[str, ...]
    categories: tuple[str, ...]
    stimuli: tuple[str, ...]
    participants: tuple[str, ...] | None  # None for a table of group totals; then P is 1
    coordinates: Floats  # (P or 1, S, D)
    exemplars: Floats  # (P or 1, S, K) how often stimulus S was trained as category K
    responses: Floats  # (P, S, K) how often stimulus S was answered with category K
    training: Training | None = None

    def of_participants(self, rows: Integers) -> Self:
        """The counts of these participants alone."""
        return replace(
            self,
            participants=self.participants and tuple(self.participants[row] for row in rows),
            coordinates=self.coordinates[rows] if len(self.coordinates) > 1 else self.coordinates,
            exemplars=self.exemplars[rows] if len(self.exemplars) > 1 else self.exemplars,
            responses=self.responses[rows],
            training=self.training and Training(*(a[rows] for a in vars(self.training).values())),
        )
