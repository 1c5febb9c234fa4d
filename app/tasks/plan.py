"""One participant's trials, in order. Trials are numbered from 1 across the blocks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from app.design.document import Document
from app.stimuli.family import Arrangement
from app.tasks.adaptation import Adaptation

MAX_TRIALS = 10_000


class PlannedStimulus(Document):
    coordinates: tuple[float, ...]
    shown: str
    category: str | None = None


class Choice(Document):
    """A category, with the name and the key that stand for it for this participant."""

    category: str
    name: str
    key: str


class Block(Document):
    phase: str
    stimuli: tuple[str, ...]
    pass_mark: int | None = None
    """With this many correct, the remaining blocks of the phase are skipped."""
    optional: bool = False
    """The run is complete without these trials."""


@dataclass(frozen=True)
class PlannedTrial:
    number: int
    phase: str
    block: int  # counted from 1 within the phase
    stimulus: str


class Plan(Document):
    stimuli: dict[str, PlannedStimulus]
    blocks: tuple[Block, ...]
    choices: tuple[Choice, ...] = ()
    """From left to right."""
    arrangement: Arrangement = ()
    adaptation: Adaptation | None = None
    """Where trials adapt, their blocks list the first track."""

    @cached_property
    def length(self) -> int:
        return sum(len(block.stimuli) for block in self.blocks)

    def numbered_blocks(self) -> Iterator[tuple[Block, range]]:
        first = 1
        for block in self.blocks:
            yield block, range(first, first + len(block.stimuli))
            first += len(block.stimuli)

    @cached_property
    def trials(self) -> dict[int, PlannedTrial]:
        trials = {}
        blocks_in: dict[str, int] = {}
        for block, numbers in self.numbered_blocks():
            place = blocks_in[block.phase] = blocks_in.get(block.phase, 0) + 1
            for number, stimulus in zip(numbers, block.stimuli, strict=True):
                trials[number] = PlannedTrial(number, block.phase, place, stimulus)
        return trials

    def trial(self, number: int, track: int | None = None) -> PlannedTrial | None:
        """None if the plan has no such trial, or no such track for it."""
        if track is None:
            return self.trials.get(number)
        stimulus = self.adaptation.stimulus(number, track) if self.adaptation else None
        return replace(self.trials[number], stimulus=stimulus) if stimulus else None

    def missing(self, correct: Mapping[int, bool | None]) -> list[int]:
        """The trials still needed, given whether each stored one was correct."""
        needed: list[int] = []
        passed = set()
        for block, numbers in self.numbered_blocks():
            if block.optional or block.phase in passed:
                continue
            needed += (number for number in numbers if number not in correct)
            score = sum(bool(correct.get(number)) for number in numbers)
            if block.pass_mark is not None and score >= block.pass_mark:
                passed.add(block.phase)
        return needed
