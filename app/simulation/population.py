"""From a study's stimuli and the assumptions to the population that the models take."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from app.simulation.assumptions import Assumptions
from app.stimuli.family import Stimulus
from app.tasks.learning import Learning
from app.tasks.learning_settings import Condition
from app.tasks.plan import Plan
from models.counts import Counts
from models.design import Design, distinct_designs
from models.errors import InputError
from models.planning.people import People, leaning_attention, neighbor_distance

# c times the distance between neighbors. On the semicircles the first gives c = 1.5, the mean of
# the four fits to Nosofsky's (1989) data. Stimuli with distinct features are confused less.
CONTINUOUS_STEP = 1.5 * 0.5**0.5
DISTINCT_STEP = 1.7


@dataclass(frozen=True)
class Structure:
    """One condition's stimuli and what is trained. Hashable, so that work on it is cached."""

    dimensions: tuple[str, ...]
    categories: tuple[str, ...]
    stimuli: tuple[Stimulus, ...]  # the family's own come first
    members: int  # how many those are
    trained: frozenset[tuple[str, str, int]]  # stimulus, category, frequency
    continuous: bool

    @classmethod
    def of(cls, procedure: Learning, condition: Condition) -> Self:
        members, category_of = procedure.stimuli.members, condition.category_of
        frequencies = Counter(condition.training_round)
        return cls(
            procedure.dimensions,
            tuple(condition.categories),
            members,
            len(members),
            frozenset((name, category_of[name], n) for name, n in frequencies.items()),
            procedure.stimuli.continuous,
        )

    @classmethod
    def of_plan(cls, procedure: Learning, plan: Plan) -> Self:
        trained = {name: s.category for name, s in plan.stimuli.items() if s.category}
        first_block = sorted(plan.blocks[0].stimuli)
        condition = next(
            condition
            for condition in procedure.conditions
            if condition.category_of == trained
            and sorted(condition.training_round * procedure.training.repeats) == first_block
        )
        stimuli = tuple(Stimulus(name, s.coordinates) for name, s in plan.stimuli.items())
        return cls.of(procedure, condition).with_stimuli(stimuli)

    def measured(self, coordinates: Mapping[str, tuple[float, ...]]) -> Self:
        moved = (Stimulus(s.name, coordinates.get(s.name, s.coordinates)) for s in self.stimuli)
        return replace(self, stimuli=tuple(moved))

    def with_stimuli(self, more: tuple[Stimulus, ...]) -> Self:
        return replace(self, stimuli=tuple(dict.fromkeys(self.stimuli + more)))

    @cached_property
    def counts(self) -> Counts:
        """With no responses yet."""
        names = tuple(stimulus.name for stimulus in self.stimuli)
        exemplars = np.zeros((1, len(names), len(self.categories)))
        for name, category, frequency in self.trained:
            exemplars[0, names.index(name), self.categories.index(category)] = frequency
        coordinates = np.array([[stimulus.coordinates for stimulus in self.stimuli]], float)
        labels = (self.dimensions, self.categories, names)
        return Counts(None, *labels, None, coordinates, exemplars, np.zeros_like(exemplars))

    @property
    def design(self) -> Design:
        return _design(self)

    @property
    def own(self) -> Self:
        """Without the stimuli that an efficient test adds: the people do not depend on those."""
        return replace(self, stimuli=self.stimuli[: self.members])

    @property
    def added(self) -> tuple[Stimulus, ...]:
        return self.stimuli[self.members :]


def assumed_people(structure: Structure, assumptions: Assumptions) -> People:
    own = structure.own
    c = assumptions.c or usual_sensitivity(own)
    w = _shares("w", own.dimensions, assumptions.w) if assumptions.w else _usual_attention(own, c)
    b = _shares("b", own.categories, assumptions.b)
    return People(c, w, b, **assumptions.model_dump(exclude={"c", "w", "b"}))


@lru_cache(maxsize=256)
def usual_sensitivity(structure: Structure) -> float:
    step = CONTINUOUS_STEP if structure.continuous else DISTINCT_STEP
    return float(f"{step / neighbor_distance(structure.design):.3g}")


@lru_cache(maxsize=256)
def _usual_attention(structure: Structure, c: float) -> tuple[float, ...]:
    return tuple(leaning_attention(structure.design, c).tolist())


@lru_cache(maxsize=256)
def _design(structure: Structure) -> Design:
    return distinct_designs(structure.counts, "test")[0]


def _shares(family: str, labels: tuple[str, ...], given: Mapping[str, float]) -> tuple[float, ...]:
    """Those not given divide the rest equally."""
    for label in given.keys() - labels:
        known = ", ".join(f"{family}_{name}" for name in labels)
        raise InputError(f"There is no {family}_{label}. This study has {known}.")
    rest, others = 1 - sum(given.values()), len(labels) - len(given)
    if rest < -0.011 or (rest > 0.011 and not others):
        raise InputError(f"The {family} values must sum to 1, not {1 - rest:.3g}.")
    shares = [given.get(label, max(rest, 0) / max(others, 1)) for label in labels]
    return tuple(share / sum(shares) for share in shares)
