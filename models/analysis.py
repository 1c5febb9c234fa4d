"""The full analysis, which the dashboard, the command line and notebooks share."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from .counts import Counts
from .errors import InputError
from .estimation import Estimation
from .fits import as_conditions
from .inference.comparison import Comparison, compare
from .inference.pooling import ENOUGH_PEOPLE, Pooling, differences, pool, pools_by_default
from .model import Model
from .observed import Observed, observe
from .records import Record, stimulus_records
from .registry import STATIC_MODELS, as_model
from .results import Difference, Fit, Fits, Population, shared_notes
from .search.machine import one_thread
from .space import Fix
from .surface import Surface, likelihood_surface
from .text import Readable, number


@dataclass(frozen=True, eq=False, repr=False)
class ConditionAnalysis(Readable):
    """What has no value yet is still to come, or is ruled out for a reason in `notes`."""

    counts: Counts
    observed: Observed
    pooled: dict[str, Fit] = field(default_factory=dict)
    surface: Surface | None = None
    individuals: tuple[Fit, ...] = ()
    population: Population | None = None
    own_fits: dict[str, tuple[Fit, ...]] = field(default_factory=dict)
    comparison: Comparison | None = None
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        observed = {
            name: np.ma.masked_invalid(array).tolist()
            for name, array in vars(self.observed).items()
            if isinstance(array, np.ndarray)
        }
        return {
            "condition": self.counts.condition,
            "stimuli": list(self.counts.stimuli),
            "categories": list(self.counts.categories),
            "observed": observed | {"unit": self.observed.unit},
            "pooled": [fit.to_dict() for fit in self.pooled.values()],
            "best_attention": self.surface and self.surface.best_attention,
            "individuals": [fit.to_dict() for fit in self.individuals],
            "comparison": self.comparison and asdict(self.comparison),
            "notes": list(self.notes),
        }

    def rows(self) -> list[Record]:
        """A record per stimulus: the responses, beside what each pooled fit predicts."""
        return stimulus_records(self.counts, self.pooled.values())

    def __str__(self) -> str:
        parts = [str(fit) for fit in list(self.pooled.values())[:1]]
        if self.surface:
            best = ", ".join(f"{k} = {number(w)}" for k, w in self.surface.best_attention.items())
            parts[0] += f"\n  At this c, accuracy would be highest with {best}."
        parts += [str(part) for part in (self.population, self.comparison) if part]
        return "\n\n".join([*parts, *self.notes])


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Readable):
    conditions: tuple[ConditionAnalysis, ...]
    differences: tuple[Difference, ...] = ()
    progress: float = 0.0
    step: str = ""  # what comes next

    @property
    def done(self) -> bool:
        return not self.step

    @property
    def fits(self) -> Fits:
        """The main model's pooled fits, with its populations and their differences."""
        return Fits(
            tuple(fit for c in self.conditions for fit in list(c.pooled.values())[:1]),
            tuple(c.population for c in self.conditions if c.population),
            self.differences,
        )

    def to_dict(self) -> dict[str, Any]:
        return self.fits.to_dict() | {"conditions": [c.to_dict() for c in self.conditions]}

    def __str__(self) -> str:
        shared = shared_notes(self.fits)
        conditions = (
            replace(c, pooled={name: fit.without(shared) for name, fit in c.pooled.items()})
            for c in self.conditions
        )
        parts = [*map(str, conditions), *shared, str(Fits((), differences=self.differences))]
        return "\n\n".join(part for part in parts if part)


def analyze(
    data: Any,
    models: Sequence[Model | str] = STATIC_MODELS,
    *,
    fix: Fix | None = None,
    pooled_only: bool = False,
    **table_options: Any,
) -> Analysis:
    """Fit and compare `models`. The first is the main one: `fix` and pooling apply to it.

    `pooled_only` stops before the individuals and the comparison, which take most of the time.
    """
    stages = analyze_in_stages(data, models, fix=fix, pooled_only=pooled_only, **table_options)
    return deque(stages, maxlen=1)[0]


def analyze_in_stages(
    data: Any,
    models: Sequence[Model | str] = STATIC_MODELS,
    *,
    fix: Fix | None = None,
    pooled_only: bool = False,
    **table_options: Any,
) -> Iterator[Analysis]:
    """Ever fuller snapshots of `analyze`, starting with the observed proportions alone."""
    chosen = [
        as_model(model) for model in ([models] if isinstance(models, str | Model) else models)
    ]
    if not chosen or len({model.name for model in chosen}) < len(chosen):
        raise InputError("An analysis needs at least one model, and each needs a name of its own.")
    if len({model.phase for model in chosen}) > 1:
        raise InputError(
            "Models of training and of the test cannot be compared: their data differ."
        )
    conditions = [_Condition(counts) for counts in as_conditions(data, table_options)]

    def snapshot(progress: float, step: str) -> Analysis:
        return Analysis(tuple(condition.result for condition in conditions), (), progress, step)

    stages = _POOLED_STAGES if pooled_only else _POOLED_STAGES + _INDIVIDUAL_STAGES
    yield snapshot(0.0, stages[0][0])
    for condition in conditions:
        condition.prepare(chosen, fix)
    fittable = [condition for condition in conditions if condition.estimations]
    progress, whole = 0.0, len(fittable) * sum(share for _, share, _ in stages)
    for step, share, run in stages:
        for i, condition in enumerate(fittable):
            if progress and (i == 0 or share > 0.1):
                yield snapshot(progress, step)
            with one_thread():
                run(condition)
            progress += share / whole
    poolings = [condition.pooling for condition in conditions if condition.pooling]
    yield replace(snapshot(1.0, ""), differences=differences(poolings))


class _Condition:
    """The work in progress on one condition."""

    def __init__(self, counts: Counts) -> None:
        self.pooling: Pooling | None = None
        self.estimations: list[Estimation] = []
        self.result = ConditionAnalysis(counts, observe(counts))

    def prepare(self, models: Sequence[Model], fix: Fix | None) -> None:
        counts, notes = self.result.counts, []
        for model in models:
            try:
                self.estimations.append(
                    Estimation(model, counts, fix if model is models[0] else None)
                )
            except InputError as error:
                if model is models[0] and fix and counts.responses.any():
                    raise
                notes.append(str(error))
                if model is models[0]:
                    break
        self.result = replace(self.result, notes=tuple(notes))

    def fit_main(self) -> None:
        self._add_pooled(self.estimations[:1])

    def draw_surface(self) -> None:
        self.result = replace(self.result, surface=likelihood_surface(self.estimations[0]))

    def fit_rivals(self) -> None:
        self._add_pooled(self.estimations[1:])

    def fit_individuals(self) -> None:
        main = self.estimations[0]
        if pools_by_default(main):
            self.pooling = pool(main)
            self.result = replace(
                self.result,
                individuals=tuple(self.pooling.individuals),
                population=self.pooling.population,
            )
        elif main.participants:
            few = len(main.participants) < ENOUGH_PEOPLE
            notes = (f"With fewer than {ENOUGH_PEOPLE} participants, each is fitted alone.",) * few
            self.result = replace(
                self.result, individuals=tuple(main.own_fits(True)), notes=self.result.notes + notes
            )

    def compare_models(self) -> None:
        self.result = replace(
            self.result,
            own_fits={
                e.model.name: tuple(e.own_fits(False)) for e in self.estimations if e.participants
            },
            comparison=compare(self.estimations) if len(self.estimations) > 1 else None,
        )

    def _add_pooled(self, estimations: Sequence[Estimation]) -> None:
        fits = {estimation.model.name: estimation.pooled_fit(True) for estimation in estimations}
        self.result = replace(self.result, pooled=self.result.pooled | fits)


# What is being done, and about what share of the time it takes.
_Stages = tuple[tuple[str, float, Callable[[_Condition], None]], ...]
_POOLED_STAGES: _Stages = (
    ("Fitting the main model", 0.04, _Condition.fit_main),
    ("Mapping its likelihood", 0.04, _Condition.draw_surface),
    ("Fitting the rivals", 0.07, _Condition.fit_rivals),
)
_INDIVIDUAL_STAGES: _Stages = (
    ("Estimating each participant", 0.55, _Condition.fit_individuals),
    ("Comparing the models", 0.30, _Condition.compare_models),
)
