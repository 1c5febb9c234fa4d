"""The likelihood of N data sets under one model, evaluated in batches that fit in the cache.

A data set has M cells for each category: its stimuli, or its training trials. One that pools people
who met different designs has the cells of each design, one after another.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..choice import exp_of
from ..counts import Counts, Floats, Integers
from ..design import Design, distinct_designs, take_columns, training_of
from ..errors import InputError
from ..model import Model
from ..space import Fix, Space

BATCH_ELEMENTS = 100_000
LOOPED = 4  # how much longer a batch is for a model of training
FEW_AXES = 8  # Below this, one pass along the batch beats a matrix product for each member.
DIFFERENCE_STEP = 1e-6
IMPOSSIBLE = -1e100  # Unlike -inf, this can be multiplied by a count of 0.


@dataclass(frozen=True, eq=False)
class Likelihood:
    """Methods take points, (F, n), and the n `rows`: the data set that each point is for."""

    model: Model
    space: Space
    design: Design  # the U distinct designs
    responses: Floats  # (K, M, data sets)
    met: Integers | None  # the design of each data set, or None if each spans them all
    source: Integers  # (N,) the data set of each row
    fixed: Floats  # (V, N or 1)

    @classmethod
    def of_participants(cls, model: Model, counts: Counts, fix: Fix | None = None) -> Self:
        design, met = distinct_designs(counts, model.phase)
        space = Space(model.parameters(design), fix)
        responses = np.ascontiguousarray(counts.responses.T, float)
        if model.phase == "training":
            categories = np.arange(len(counts.categories))[:, None, None]
            responses = (categories == training_of(counts).responses.T).astype(float)
        return cls(model, space, design, responses, met, np.arange(len(met)), space.fixed)

    def __len__(self) -> int:
        return len(self.source)

    def pooled(self) -> Self:
        """One data set of everyone's responses."""
        totals = np.zeros((len(self.design), *self.responses.shape[:2]))
        np.add.at(totals, self.designs(self.rows), np.moveaxis(self.counts(self.rows), -1, 0))
        responses = totals.swapaxes(0, 1).reshape(len(self.responses), -1, 1)
        return replace(self, responses=responses, met=None, source=np.zeros(1, np.intp))

    def thinned(self, count: int, shift: int = 0) -> Self:
        """Of a pooled likelihood: only this many of its designs, evenly spaced from `shift`."""
        kept = np.arange(count) * len(self.design) // count + shift
        categories, _, data_sets = self.responses.shape
        by_design = self.responses.reshape(categories, len(self.design), -1, data_sets)
        responses = by_design[:, kept].reshape(categories, -1, data_sets)
        return replace(self, design=self.design.take(kept), responses=responses)

    def select(self, rows: Integers, fixed: Floats | None = None) -> Self:
        """These rows, repeats allowed, each with its own fixed values if any are given."""
        fixed = take_columns(self.fixed, rows) if fixed is None else fixed
        return replace(self, source=self.source[rows], fixed=fixed)

    @cached_property
    def rows(self) -> Integers:
        return np.arange(len(self))

    @cached_property
    def trials(self) -> Floats:
        trials: Floats = self.responses.sum(axis=(0, 1))[self.source]
        return trials

    def counts(self, rows: Integers) -> Floats:
        return self.responses.take(self.source[rows], axis=-1)

    def values(self, points: Floats, rows: Integers) -> Floats:
        return self.space.values(points, take_columns(self.fixed, rows))

    def designs(self, rows: Integers) -> Integers:
        return np.zeros_like(rows) if self.met is None else self.met[self.source[rows]]

    def sharing_a_design(self, rows: Integers) -> list[Integers]:
        designs = self.designs(rows)
        order = designs.argsort(kind="stable")
        return np.split(rows[order], np.flatnonzero(np.diff(designs[order])) + 1)

    def canonical_order(self) -> Integers:
        """The rows sorted by their data, for whatever must not depend on the order of a table."""
        return np.lexsort(
            [self.designs(self.rows), *self.counts(self.rows).reshape(self.cells, -1)]
        )

    def log_probabilities(self, points: Floats, rows: Integers) -> Floats:
        """(K, M, n)"""
        return self.at_values(self.values(points, rows), rows)

    def at_values(self, values: Floats, rows: Integers) -> Floats:
        if self.met is not None or len(self.design) == 1:
            return self.evaluate(values, self.designs(rows))
        designs = np.arange(len(self.design))
        logs = self.evaluate(np.tile(values, len(designs)), designs.repeat(len(rows)))
        logs = logs.reshape(len(logs), -1, len(designs), len(rows))
        return logs.swapaxes(1, 2).reshape(len(logs), -1, len(rows))

    def predictions(self, values: Floats, rows: Integers) -> Floats:
        """(K, S, n) probabilities. Pooled designs count by the trials that each contributed."""
        probabilities = np.exp(self.at_values(values, rows))
        if self.met is not None or len(self.design) == 1:
            return probabilities
        weights = self.counts(rows).sum(axis=0, keepdims=True) + 1e-12
        return self.by_stimulus(probabilities * weights) / self.by_stimulus(weights)

    def by_stimulus(self, cells: Floats) -> Floats:
        """(K, S, n) from (K, M, n): summed over the designs that a data set pools."""
        pooled = len(self.design) if self.met is None else 1
        summed: Floats = cells.reshape(len(cells), pooled, -1, cells.shape[-1]).sum(axis=1)
        return summed

    def evaluate(self, values: Floats, designs: Integers) -> Floats:
        """The model's log-probabilities for values, (V, n), each in one of the designs."""
        cells = len(self.design.shown) or self.design.coordinates.shape[1]
        logs = np.empty((len(self.responses), cells, len(designs)))
        for part in batches(len(designs), self._cost):
            families = self.space.by_family(values[:, part])
            found = self.model.log_probabilities(families, self.design.take(designs[part]))
            if found.shape[:-1] != logs.shape[:-1]:
                raise InputError(
                    f"The model {self.model.name} must give log-probabilities by category, "
                    f"stimulus and data set: shape {logs[..., part].shape}, not {found.shape}."
                )
            np.fmax(found, IMPOSSIBLE, out=logs[..., part])
        return logs

    def __call__(self, points: Floats, rows: Integers) -> Floats:
        """(n,) log-likelihoods: sums over trials, without the multinomial coefficient."""
        heights = np.empty(len(rows))
        for part in batches(len(rows), self._footprint):
            logs = self.log_probabilities(points[:, part], rows[part])
            heights[part] = np.einsum("kmn,kmn->n", self.counts(rows[part]), logs)
        return heights

    def slopes(self, points: Floats, rows: Integers) -> tuple[Floats, Floats]:
        """Log-probabilities, (K, M, n), and their slopes on the A searched axes, (K, M, A, n)."""
        axes = self.space.searched
        steps = DIFFERENCE_STEP * (1 + np.abs(points[axes]))
        steps = np.where(points[axes] + steps > self.space.high[axes], -steps, steps)
        moved = points[:, None].repeat(len(axes) + 1, axis=1)
        moved[axes, np.arange(len(axes)) + 1] += steps
        logs = self.log_probabilities(
            moved.reshape(len(points), -1), np.concatenate([rows] * (len(axes) + 1))
        )
        logs = logs.reshape(*logs.shape[:2], len(axes) + 1, len(rows))
        slopes = logs[:, :, 1:] - logs[:, :, :1]
        slopes /= steps
        return logs[:, :, 0], slopes

    def expand(self, points: Floats, rows: Integers) -> tuple[Floats, Floats, Floats]:
        """The log-likelihood, (n,), its gradient, (A, n), and Fisher's information, (A, A, n)."""
        n, size = len(rows), len(self.space.searched)
        heights, gradient, information = np.empty(n), np.empty((size, n)), np.empty((size, size, n))
        for part in batches(n, self._footprint * (size + 1)):
            logs, slopes = self.slopes(points[:, part], rows[part])
            counts = self.counts(rows[part])
            heights[part] = np.einsum("kmn,kmn->n", counts, logs)
            gradient[:, part] = np.einsum("kmn,kman->an", counts, slopes)
            slopes *= np.sqrt(exp_of(logs) * counts.sum(axis=0))[:, :, None]
            roots = slopes.reshape(self.cells, size, len(logs.T))
            if size < FEW_AXES < len(logs.T):
                information[..., part] = np.einsum("man,mbn->abn", roots, roots)
            else:
                roots = np.ascontiguousarray(roots.T)
                information[..., part] = (roots @ roots.swapaxes(1, 2)).T
        return heights, gradient, information

    @property
    def cells(self) -> int:
        return int(self.responses.shape[0] * self.responses.shape[1])

    @property
    def _footprint(self) -> int:
        """Of one point in a batch. The trials are a loop, which only long batches pay for."""
        return self.cells // (LOOPED if len(self.design.shown) else 1)

    @cached_property
    def _cost(self) -> int:
        """About the size of the largest array in one evaluation."""
        categories, stimuli = self.design.exemplars.shape[:2]
        if len(self.design.shown):
            return int(stimuli * categories)
        pairs = len(self.design.trained) if self.design.tally is None else 0
        own_gaps = len(self.design.dimensions) if self.design.coordinates.shape[-1] > 1 else 1
        return int(stimuli * max(2 * categories, pairs * own_gaps))


def batches(count: int, elements_each: int) -> Iterator[slice]:
    size = max(1, BATCH_ELEMENTS // max(elements_each, 1))
    return (slice(start, start + size) for start in range(0, count, size))
