"""What a model may know of an experiment: where the stimuli lie and how they were trained.

The last axis of every array runs over the N data sets in a batch, or has length 1 if they share it.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from .counts import Counts, Floats, Integers, Training
from .errors import InputError

Number = TypeVar("Number", bound=np.generic)
MOST_TALLIED = 20_000  # pairs of stimuli; sorting more would cost more than it saves


@dataclass(frozen=True, eq=False)
class Design:
    dimensions: tuple[str, ...]
    categories: tuple[str, ...]
    coordinates: Floats  # (D, S, N)
    exemplars: Floats  # (K, S, N) the share of training trials that showed S as category K
    ranges: Floats  # (D,) of the trained stimuli: the yardstick that frees a search from units
    midpoints: Floats  # (D,) of the trained stimuli
    shown: Integers  # (T, N) the stimulus of each training trial; T is 0 for a model of the test
    feedback: Integers  # (T, N) its category; both are padded with -1

    def __len__(self) -> int:
        return max(len(self.coordinates.T), len(self.exemplars.T), len(self.shown.T))

    def take(self, index: Integers) -> Self:
        if len(self) == 1:
            return self
        return replace(
            self,
            coordinates=take_columns(self.coordinates, index),
            exemplars=take_columns(self.exemplars, index),
            shown=take_columns(self.shown, index),
            feedback=take_columns(self.feedback, index),
        )

    @cached_property
    def trained(self) -> Integers:
        """(E,) the stimuli that are exemplars of any category."""
        return np.flatnonzero(self.exemplars.any(axis=(0, 2)))

    @cached_property
    def frequencies(self) -> Floats:
        """(K, E, N)"""
        return self.exemplars[:, self.trained]

    def gaps(self, power: float) -> Floats:
        """(D, E, S, N) |exemplar - stimulus| ** power, along each dimension."""
        if power not in self._gaps:
            differences = self.coordinates[:, self.trained, None] - self.coordinates[:, None]
            self._gaps[power] = np.abs(differences) ** power
        return self._gaps[power]

    @cached_property
    def _gaps(self) -> dict[float, Floats]:
        return {}

    @cached_property
    def tally(self) -> tuple[Floats, Floats] | None:
        """For one design on a lattice, where most pairs of stimuli are alike, and None otherwise.

        The G distinct gaps, (D, G, 1, 1), and the frequency at each, (K * S, G).
        """
        if len(self) > 1 or not 0 < len(self.trained) * self.coordinates.shape[1] <= MOST_TALLIED:
            return None
        gaps = self.gaps(1).reshape(len(self.dimensions), -1)
        rounded = (gaps / self.ranges[:, None]).round(12)
        _, first, kinds = np.unique(rounded, axis=1, return_index=True, return_inverse=True)
        if len(first) * len(self.categories) > 16 * len(self.trained):
            return None
        weights = np.zeros((*self.exemplars.shape[:2], len(first)))
        stimuli = np.arange(weights.shape[1])
        for frequency, kind in zip(
            self.frequencies.swapaxes(0, 1), kinds.reshape(-1, len(stimuli)), strict=True
        ):
            weights[:, stimuli, kind] += frequency
        return gaps[:, first, None, None], weights.reshape(-1, len(first))

    @cached_property
    def prototypes(self) -> Floats:
        """(D, K, N) the mean of each category's exemplars, weighted by frequency."""
        totals = self.exemplars.sum(axis=1)
        sums: Floats = (self.coordinates[:, None] * self.exemplars).sum(axis=2)
        return sums / np.where(totals > 0, totals, 1)


def weighted_sums(terms: Floats, weights: Floats) -> Floats:
    """(K, S, N) from terms, (E, S, N), and weights, (K, E, N). Either may be shared."""
    sums: Floats
    if terms.shape[-1] == 1:
        sums = terms[..., 0].T @ weights
    elif weights.shape[-1] == 1:
        sums = (weights[..., 0] @ terms.reshape(len(terms), -1)).reshape(-1, *terms.shape[1:])
    else:
        sums = np.einsum("esn,ken->ksn", terms, weights)
    return sums


def take_columns(array: NDArray[Number], index: Integers) -> NDArray[Number]:
    return array if array.shape[-1] == 1 else array.take(index, axis=-1)


def training_of(counts: Counts) -> Training:
    if counts.training is None:
        raise InputError("A model of learning needs the training trials, in the order shown.")
    return counts.training


def distinct_designs(counts: Counts, phase: str) -> tuple[Design, Integers]:
    """The different designs that the participants met, and which one each of them met."""
    totals = counts.exemplars.sum(axis=(1, 2), keepdims=True)
    shown: Integers = np.empty((1, 0), np.intp)
    feedback = shown
    if phase == "training":
        training = training_of(counts)
        shown, feedback = training.stimuli, training.categories
    shares = counts.exemplars / np.where(totals > 0, totals, 1)
    coordinates, exemplars = _once_if_shared(counts.coordinates), _once_if_shared(shares)
    own = [a.reshape(len(a), -1) for a in (coordinates, exemplars, shown, feedback) if len(a) > 1]
    first, met = np.zeros(1, np.intp), np.zeros(len(counts.responses), np.intp)
    if own:
        _, first, met = np.unique(np.hstack(own), axis=0, return_index=True, return_inverse=True)

    low, high = _extent(coordinates, np.flatnonzero(exemplars.any(axis=(0, 2))))
    design = Design(
        counts.dimensions,
        counts.categories,
        take_columns(np.ascontiguousarray(coordinates.T, float), first),
        take_columns(np.ascontiguousarray(exemplars.T, float), first),
        ranges=np.where(high > low, high - low, 1.0),
        midpoints=(low + high) / 2,
        shown=take_columns(shown.T, first),
        feedback=take_columns(feedback.T, first),
    )
    return design, met


def _once_if_shared(array: Floats) -> Floats:
    return array[:1] if (array == array[:1]).all() else array


def _extent(coordinates: Floats, trained: Integers) -> tuple[Floats, Floats]:
    """Of the trained stimuli or, along a dimension on which those do not vary, of all."""
    inner = coordinates[:, trained] if len(trained) else coordinates
    varies = np.ptp(inner, axis=(0, 1)) > 0
    return (
        np.where(varies, inner.min(axis=(0, 1)), coordinates.min(axis=(0, 1))),
        np.where(varies, inner.max(axis=(0, 1)), coordinates.max(axis=(0, 1))),
    )
