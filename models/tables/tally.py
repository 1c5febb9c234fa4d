"""From clean rows to `Counts`. Files and the database both end here, so their numbers agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..counts import Counts, Floats, Integers, Training
from ..spelling import natural_order
from . import limits
from .cells import distinct


@dataclass(frozen=True)
class _Rows:
    """The rows of one condition, with each one's place on the three axes of `Counts`."""

    condition: str | None
    frame: pl.DataFrame
    participants: tuple[str, ...] | None
    stimuli: tuple[str, ...]
    categories: tuple[str, ...]
    participant: Integers
    stimulus: Integers
    category: Integers  # -1 for none

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.participants or [None]), len(self.stimuli), len(self.categories)

    def tally(self, category: Integers, weights: Floats | None = None) -> Floats:
        """(P, S, K): the number of rows, or the sum of their weights. Category -1 is skipped."""
        people, stimuli, categories = self.shape
        cells = (self.participant * stimuli + self.stimulus) * (categories + 1) + category + 1
        sums = np.bincount(cells, weights, people * stimuli * (categories + 1))
        return sums.reshape(people, stimuli, categories + 1)[..., 1:].astype(np.float64)

    def spread(self, values: Floats) -> Floats:
        """(P or 1, S, ...) from a value per row. Who lacks a stimulus gets another's value."""
        people, stimuli, _ = self.shape
        shared = np.zeros((stimuli, *values.shape[1:]))
        shared[self.stimulus] = values
        if np.array_equal(shared[self.stimulus], values):
            return shared[np.newaxis]
        own = np.repeat(shared[np.newaxis], people, axis=0)
        own[self.participant, self.stimulus] = values
        return own

    def listed(self, exemplars: Floats) -> Floats:
        """A structure that all rows agree on holds also for those who lack a row of it."""
        spread = self.spread(exemplars[self.participant, self.stimulus])
        return spread if len(spread) == 1 else exemplars

    def counts(self, exemplars: Floats, responses: Floats, training: Training | None) -> Counts:
        dims = [name for name in self.frame.columns if name.startswith("dim_")]
        axes = [self.spread(self.frame[name].cast(pl.Float64).to_numpy()) for name in dims]
        return Counts(
            condition=self.condition,
            dimensions=tuple(name.removeprefix("dim_") for name in dims),
            categories=self.categories,
            stimuli=self.stimuli,
            participants=self.participants,
            coordinates=np.stack(np.broadcast_arrays(*axes), axis=-1),
            exemplars=exemplars[:1].copy() if (exemplars == exemplars[0]).all() else exemplars,
            responses=responses,
            training=training,
        )


def count_trials(trials: pl.DataFrame) -> list[Counts]:
    """The counts of each condition, from a row per trial.

    Columns: `stimulus`, `dim_NAME` for each dimension, `phase` ("training" or "test"), `category`
    and `response` (null for none), and optionally `participant`, `condition` and `trial`, which
    orders training. Without training rows, the exemplars are the stimuli that have a category.
    """
    results = []
    for rows in _conditions(trials, ["category", "response"]):
        response = _codes(rows.frame["response"], rows.categories)
        trained = (rows.frame["phase"] == "training").to_numpy()
        responses = rows.tally(np.where(trained, -1, response))
        if trained.any():
            exemplars = rows.tally(np.where(trained, rows.category, -1))
            results.append(rows.counts(exemplars, responses, _training(rows, trained, response)))
        else:
            seen = rows.tally(rows.category)
            shares = seen / np.maximum(seen.sum(axis=-1, keepdims=True), 1)
            results.append(rows.counts(rows.listed(shares), responses, None))
    return results


def count_totals(totals: pl.DataFrame) -> list[Counts]:
    """The same from a row per stimulus, with `frequency`, and `n_LABEL` for each category."""
    results = []
    for rows in _conditions(totals, ["category"]):
        responses = np.zeros(rows.shape)
        for place, category in enumerate(rows.categories):
            answered = rows.frame[f"n_{category}"].to_numpy()
            np.add.at(responses[..., place], (rows.participant, rows.stimulus), answered)
        exemplars = rows.tally(rows.category, rows.frame["frequency"].to_numpy())
        results.append(rows.counts(rows.listed(exemplars), responses, None))
    return results


def _conditions(table: pl.DataFrame, naming_categories: list[str]) -> Iterator[_Rows]:
    if table.is_empty():
        return
    several = "condition" in table.columns
    parts = table.partition_by("condition", maintain_order=True) if several else [table]
    dimensions = sum(name.startswith("dim_") for name in table.columns)
    while parts:
        frame = parts.pop(0)
        condition = frame["condition"][0] if several else None
        people = _names(frame["participant"]) if "participant" in frame.columns else None
        stimuli = _names(frame["stimulus"])
        categories = _names(*frame.select(naming_categories))
        size = len(people or [None]) * len(stimuli) * (len(categories) + dimensions)
        unit = "cells (participants × stimuli × categories and dimensions)"
        limits.within(size, limits.CELLS, "A condition", unit)
        yield _Rows(
            None if condition is None else str(condition),
            frame,
            people,
            stimuli,
            categories,
            _codes(frame["participant"], people) if people else np.zeros(frame.height, np.intp),
            _codes(frame["stimulus"], stimuli),
            _codes(frame["category"], categories),
        )


def _names(*columns: pl.Series) -> tuple[str, ...]:
    names = {str(value) for column in columns for value in distinct(column)}
    return tuple(sorted(names, key=natural_order))


def _codes(column: pl.Series, names: Sequence[str]) -> Integers:
    text = column if isinstance(column.dtype, pl.Enum | pl.Categorical) else column.cast(pl.String)
    return text.cast(pl.Enum(names)).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()


def _training(rows: _Rows, trained: np.ndarray, response: Integers) -> Training:
    chosen = np.flatnonzero(trained)
    number = rows.frame["trial"].to_numpy()[chosen] if "trial" in rows.frame.columns else chosen
    chosen = chosen[np.lexsort((number, rows.participant[chosen]))]
    person = rows.participant[chosen]
    lengths = np.bincount(person, minlength=rows.shape[0])
    shape = (len(lengths), int(lengths.max()))
    unit = "cells (participants × training trials)"
    limits.within(shape[0] * shape[1], limits.CELLS, "A condition", unit)
    filled = np.arange(shape[1]) < lengths[:, np.newaxis]

    def padded(values: Integers) -> Integers:
        sequences = np.full(shape, -1, np.intp)
        sequences[filled] = values[chosen]
        return sequences

    return Training(padded(rows.stimulus), padded(rows.category), padded(response))
