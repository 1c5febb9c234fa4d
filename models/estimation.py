"""One model in one condition: from its likelihood to `Fit`s, by each method."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from .counts import Counts, Floats
from .errors import InputError
from .inference.curvature import Curvature, count_free_parameters
from .inference.profile import Limits, Profile
from .inference.quantiles import Z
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
ONE_PERSON = "There is one participant, so the intervals are about that person alone."


class NoResponsesError(InputError):
    """One condition has nothing to fit, which need not stop the others."""


class Estimation:
    """Keeps each search, so that an analysis which needs it twice runs it once."""

    def __init__(self, model: Model, counts: Counts, fix: Fix | None = None) -> None:
        self.model, self.counts = model, counts
        where = f" in condition {counts.condition}" if counts.condition else ""
        if model.phase == "test" and not counts.responses.any():
            raise NoResponsesError(f"There are no test responses{where}.")
        everyone = Likelihood.of_participants(model, counts, fix)
        self.space = everyone.space
        check_size(f"parameters in {model.name}", len(self.space.searched), MOST_PARAMETERS)
        answered = np.flatnonzero(everyone.responses.any(axis=(0, 1)))
        if not len(answered):
            raise NoResponsesError(f"There are no {model.phase} responses{where}.")
        self.people = everyone.select(answered)
        self.participants = (
            [counts.participants[i] for i in answered] if counts.participants else []
        )
        silent = len(everyone) - len(answered)
        self.notes = [f"Left out{where} for having no responses: {silent:,}."] if silent else []
        self.degenerate = model.degenerate(everyone.design)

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
        notes = []
        if intervals and len(self.people) == 1:
            notes.append(ONE_PERSON if self.participants else TRIALS_AS_UNIT)
        return self._likeliest(self.group, self.group_peaks, intervals, notes)[0]

    def own_fits(self, intervals: bool) -> list[Fit]:
        return self._likeliest(self.people, self.own_peaks, intervals, [])

    def _likeliest(
        self, likelihood: Likelihood, peaks: Peaks, intervals: bool, notes: Sequence[str]
    ) -> list[Fit]:
        curvature = Curvature.at(likelihood, peaks.best)
        pooled = likelihood is not self.people
        critical = curvature.critical_values(self.people) if pooled else np.array(Z)
        profile = Profile(peaks, curvature, critical)
        values = likelihood.values(peaks.best, likelihood.rows)
        limits = profile.limits() if intervals else Limits(values, values, profile.undetermined())
        return self.describe(likelihood, "ml", values, limits, intervals, notes)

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
        counts = likelihood.counts(rows)
        heights = np.einsum("kmn,kmn->n", counts, likelihood.at_values(values, rows))
        notes = (*filter(None, [self.degenerate]), *notes)

        def named(flags: list[bool]) -> tuple[str, ...]:
            return tuple(name for name, flag in zip(free, flags, strict=True) if flag)

        return [
            Fit(
                self.model.name,
                method,
                self.counts.condition,
                participant,
                parameters=dict(zip(reported, own, strict=True)),
                intervals=dict(zip(free, zip(low, high, strict=True), strict=True))
                if intervals
                else {},
                log_likelihood=height,
                undetermined=named(undetermined),
                fixed=fixed,
                at_bound=named(bounded),
                free_parameters=self.free_parameters,
                trials=round(trials),
                predicted=predicted,
                notes=tuple(notes),
            )
            for participant, own, low, high, undetermined, bounded, height, trials, predicted in zip(
                self.participants if likelihood is self.people else [None],
                values[space.reported].T.tolist(),
                *(
                    array[space.free].T.tolist()
                    for array in (limits.low, limits.high, limits.undetermined, at_bound)
                ),
                heights.tolist(),
                counts.sum(axis=(0, 1)).tolist(),
                likelihood.predictions(values, rows).T,
                strict=True,
            )
        ]
