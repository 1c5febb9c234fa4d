"""The efficient test: stimuli between and beyond the trained levels, adapted to the participant."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from random import Random

import numpy as np

from app.simulation.assumptions import Assumptions
from app.simulation.population import Structure, assumed_people
from app.stimuli.family import Stimulus
from app.tasks.adaptation import Adaptation
from app.tasks.learning import Learning
from app.tasks.learning_settings import Condition
from app.tasks.plan import Block, Plan, PlannedStimulus
from models.counts import Floats
from models.planning.information import SLOTS, informative_tracks

# With lapses, one slip does not throw a participant off their track.
ASSUMED = Assumptions(lapse=0.01)
PENALTY_PER_NAT = 40
FINEST_STEP = 0.25
MOST_SIMILARITIES = 6000  # candidates x exemplars: the first run of a condition waits for them
FEWEST_CANDIDATES = 100


@dataclass(frozen=True)
class Chosen:
    """`Adaptation`'s fields that all participants of a condition share, by category, not key."""

    stimuli: tuple[Stimulus, ...]
    tracks: tuple[tuple[str, ...], ...]
    start: tuple[int, ...]
    penalties: dict[str, dict[str, tuple[int, ...]]]


def with_efficient_test(
    procedure: Learning, condition: Condition, training: Plan, random: Random
) -> Plan:
    trials, count = procedure.test_trials, procedure.test.blocks
    chosen = _choose(Structure.of(procedure, condition), trials)
    slots = [s for _ in range(0, trials, SLOTS) for s in random.sample(range(SLOTS), SLOTS)]
    adaptation = Adaptation(
        first=sum(len(block.stimuli) for block in training.blocks) + 1,
        slots=tuple(slots[:trials]),
        tracks=chosen.tracks,
        start=chosen.start,
        penalties={
            name: {choice.key: penalties[choice.category] for choice in training.choices}
            for name, penalties in chosen.penalties.items()
        },
    )
    test = (
        Block(phase="test", stimuli=tuple(chosen.tracks[0][slot] for slot in slots[start:end]))
        for start, end in pairwise(trials * block // count for block in range(count + 1))
    )
    describe = procedure.stimuli.describe
    added = {
        s.name: PlannedStimulus(coordinates=s.coordinates, shown=describe(s, training.arrangement))
        for s in chosen.stimuli
        if s.name not in training.stimuli
    }
    return Plan(
        stimuli=training.stimuli | added,
        blocks=(*training.blocks, *test),
        choices=training.choices,
        arrangement=training.arrangement,
        adaptation=adaptation,
    )


@lru_cache(maxsize=256)
def _choose(structure: Structure, trials: int) -> Chosen:
    everything = structure.with_stimuli(_candidates(structure))
    found = informative_tracks(assumed_people(structure, ASSUMED), everything.design, trials)
    used = {index: everything.stimuli[index] for index in np.unique(found.stimuli).tolist()}
    return Chosen(
        tuple(used.values()),
        tuple(tuple(used[index].name for index in track) for track in found.stimuli.tolist()),
        _penalties(found.log_prior),
        {
            stimulus.name: {
                category: _penalties(found.log_probabilities[k, index])
                for k, category in enumerate(structure.categories)
            }
            for index, stimulus in used.items()
        },
    )


def _penalties(logs: Floats) -> tuple[int, ...]:
    return tuple(np.rint(PENALTY_PER_NAT * (logs.max() - logs)).astype(int).tolist())


def _candidates(structure: Structure) -> tuple[Stimulus, ...]:
    """A lattice from one level below the first to one above the last, as fine as time allows."""
    known = {stimulus.coordinates: stimulus for stimulus in structure.stimuli}
    low, high = np.min([*known], axis=0) - 1, np.max([*known], axis=0) + 1
    room = max(MOST_SIMILARITIES / len(structure.trained), FEWEST_CANDIDATES)
    step = FINEST_STEP
    while np.prod((high - low) // step + 1) > room:
        step += FINEST_STEP
    axes = [np.arange(a, b + 1e-9, step).tolist() for a, b in zip(low, high, strict=True)]
    return tuple(
        known.get(point) or Stimulus(_name(structure.dimensions, point), point)
        for point in product(*axes)
    )


def _name(dimensions: tuple[str, ...], point: tuple[float, ...]) -> str:
    """Such as s2.5-a0, which no spreadsheet takes for a date."""
    return "-".join(f"{name[0]}{level:g}" for name, level in zip(dimensions, point, strict=True))
