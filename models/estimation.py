"""One model in one condition: from its likelihood to `Fit`s, by each method."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np

from .counts import Counts, Floats
from .design import training_of
from .errors import InputError
from .inference.curvature import count_free_parameters
from .inference.profile import Limits, Profile
from .limits import MOST_PARAMETERS, check_size
from .model import Model
from .results import Fit
from .search.grid import Grid, least_squares
from .search.likelihood import Likelihood
from .search.maximum import Peaks, maximize
from .space import Fix

TRIALS_AS_UNIT = (
    "The table does not say who gave which response, so the intervals treat trials as "
    "independent. If people differ, they are too narrow."
)
FEW_PEOPLE = 4
WIDE_FOR_FEW = (
    "So few participants say little about a group, however many trials they gave. "
    "Fit by participant to learn about each."
)
ONE_PERSON = "There is one participant, so the intervals are about that person alone."


class NoResponsesError(InputError):
    """One condition has nothing to fit, which need not stop the others."""


class Estimation:
    """Keeps each search, so that an analysis which needs it twice runs it once."""

    def __init__(self, model: Model, counts: Counts, fix: Fix | None = None) -> None:
        where = f" in condition {counts.condition}" if counts.condition else ""
        answered = counts.responses.any(axis=(1, 2))
        if model.phase == "training":
            answered = (training_of(counts).responses >= 0).any(axis=1)
        if not answered.any():
            raise NoResponsesError(f"There are no {model.phase} responses{where}.")
        silent = np.count_nonzero(~answered)
        self.notes = [f"Left out{where} for having no responses: {silent:,}."] if silent else []
        self.model, self.counts = model, counts.of_participants(np.flatnonzero(answered))
        self.participants = self.counts.participants or ()
        self.people = Likelihood.of_participants(model, self.counts, fix)
        self.space, self.degenerate = self.people.space, model.degenerate(self.people.design)
        check_size(f"parameters in {model.name}", len(self.space.searched), MOST_PARAMETERS)
        self._check_training()

    def _check_training(self) -> None:
        """A model that refuses a category without exemplars must do so for one person's too."""
        lacking = np.flatnonzero(self.counts.exemplars.sum(axis=1).min(axis=1) == 0)[:1]
        if len(lacking) and self.model.phase == "test":
            try:
                self.model.parameters(self.people.design.take(self.people.designs(lacking)))
            except InputError as error:
                raise InputError(f"Participant {self.participants[lacking[0]]}: {error}") from None

    @cached_property
    def group(self) -> Likelihood:
        return self.people.pooled()

    @cached_property
    def group_peaks(self) -> Peaks:
        return maximize(self.group)

    @cached_property
    def own_peaks(self) -> Peaks:
        return maximize(self.people)

    @cached_property
    def free_parameters(self) -> int:
        return count_free_parameters(self.people)

    def pooled_fit(self, intervals: bool) -> Fit:
        limits = Profile(self.group, self.group_peaks, self.people).limits(only_flags=not intervals)
        values = self.space.values(self.group_peaks.best)
        notes = []
        if intervals and len(self.people) == 1:
            notes.append(ONE_PERSON if self.participants else TRIALS_AS_UNIT)
        elif 1 < len(self.people) <= FEW_PEOPLE:
            notes.append(WIDE_FOR_FEW)
        return self.describe(self.group, "ml", values, limits, intervals, notes)[0]

    def own_fits(self, intervals: bool) -> list[Fit]:
        profile = Profile(self.people, self.own_peaks, None)
        values = self.space.values(self.own_peaks.best)
        limits = profile.limits() if intervals else Limits(values, values, profile.undetermined())
        return self.describe(self.people, "ml", values, limits, intervals)

    def grid_fits(self, pooled: bool, grid: Grid) -> list[Fit]:
        likelihood = self.group if pooled else self.people
        values, errors, at_end = least_squares(likelihood, grid)
        notes = [
            f"A best {name} lies at the end of the grid: try a wider range." for name in at_end
        ]
        fits = self.describe(likelihood, "mse", values, None, False, notes)
        # What the data leave open does not depend on the method, and a grid cannot tell.
        likeliest = [self.pooled_fit(False)] if pooled else self.own_fits(False)
        return [
            replace(fit, mse=error, undetermined=other.undetermined)
            for fit, error, other in zip(fits, errors.tolist(), likeliest, strict=True)
        ]

    def describe(
        self,
        likelihood: Likelihood,
        method: str,
        values: Floats,
        limits: Limits | None,
        intervals: bool,
        notes: Sequence[str] = (),
    ) -> list[Fit]:
        """A `Fit` for each row of `likelihood`, from its values, (V, N)."""
        space, rows = self.space, likelihood.rows
        limits = limits or Limits.between(space, values, values)
        reported = [space.names[v] for v in space.reported]
        free = [space.names[v] for v in space.free]
        fixed = tuple(name for name in reported if name not in free)
        from_bounds = np.abs(
            space.positions(values)[:, None] - space.positions(space.bounds)[..., None]
        )
        at_bound = (from_bounds.min(axis=1) < 1e-4) & ~limits.undetermined
        at_bound[space.all_or_none] = False
        counts = likelihood.counts(rows)
        heights = np.einsum("kmn,kmn->n", counts, likelihood.at_values(values, rows))
        notes = (*filter(None, [self.degenerate]), *notes)

        owners = self.participants if likelihood is self.people else [None]
        low, high, undetermined, bounded = (
            array[space.free].T.tolist()
            for array in (limits.low, limits.high, limits.undetermined, at_bound)
        )
        estimates, predicted = (
            values[space.reported].T.tolist(),
            likelihood.predictions(values, rows).T,
        )
        return [
            Fit(
                self.model.name,
                method,
                self.counts.condition,
                participant,
                parameters=dict(zip(reported, estimates[i], strict=True)),
                intervals={n: (low[i][v], high[i][v]) for v, n in enumerate(free) if intervals},
                log_likelihood=float(heights[i]),
                undetermined=tuple(compress(free, undetermined[i])),
                fixed=fixed,
                at_bound=tuple(compress(free, bounded[i])),
                free_parameters=self.free_parameters,
                trials=round(float(likelihood.trials[i])),
                predicted=predicted[i],
                notes=tuple(notes),
            )
            for i, participant in enumerate(owners)
        ]
