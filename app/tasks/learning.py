"""Category learning: training blocks with feedback, then test blocks without."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from app.design.document import Name, require_distinct
from app.errors import Refusal
from app.quality.flags import COMMON_FLAGS, Assessment, Flag
from app.quality.learning import assess_learning
from app.stimuli.family import Stimulus
from app.stimuli.registry import AnyFamily
from app.storage.tables import TrialRow
from app.tasks.learning_settings import (
    MAX_CATEGORIES,
    Condition,
    Display,
    Key,
    Test,
    Timing,
    Training,
)
from app.tasks.messages import Response
from app.tasks.plan import MAX_TRIALS, Block, Choice, Plan, PlannedStimulus, PlannedTrial
from app.tasks.procedure import Procedure, Score, SimulatedRun
from models.spelling import label_key

TYPICAL_RT_MS = 1100
READING_MINUTES = 1.5


class Learning(Procedure):
    task: Literal["learning"] = "learning"
    stimuli: AnyFamily
    conditions: tuple[Condition, ...] = Field(min_length=1, max_length=24)
    """Each participant gets one."""
    names: tuple[Name, ...] = Field(("Dax", "Wug"), min_length=2, max_length=MAX_CATEGORIES)
    """What participants call the categories."""
    counterbalance_names: bool = Field(True, title="Rotate the names over the categories")
    """Switch it off for names that mean something."""
    keys: tuple[Key, ...] = Field(("KeyF", "KeyJ"), min_length=2, max_length=MAX_CATEGORIES)
    """The keys go from left to right, and which category has which key rotates between people."""
    training: Training = Training()
    test: Test = Test()
    timing: Timing = Timing()
    display: Display = Display()

    pages: ClassVar[Mapping[str, str]] = {
        "Results": "dashboard.results",
        "Models": "dashboard.models",
        "Individuals": "dashboard.individuals",
        "Plan": "planning.index",
    }
    projection: ClassVar[str] = "dashboard.projection"
    participant_page: ClassVar[str | None] = "dashboard.participant"
    flags: ClassVar[tuple[Flag, ...]] = ("chance", "same_key", *COMMON_FLAGS)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        require_distinct(map(label_key, self.condition_names), "conditions: the name")
        require_distinct(self.names, "names: the name")
        require_distinct(self.keys, "keys: the key")
        if len(self.keys) != len(self.names):
            raise ValueError(f"keys: {len(self.names)} category names need as many keys")
        if self.test.efficient_trials and not self.stimuli.continuous:
            raise ValueError("test.efficient_trials: these stimuli have nothing between levels")
        if self.test.efficient_trials and self.test.efficient_trials < self.test.blocks:
            raise ValueError("test.efficient_trials: there are fewer trials than test blocks")
        known = {stimulus.name for stimulus in self.stimuli.members}
        for index, condition in enumerate(self.conditions):
            field = f"conditions.{index}.categories"
            if len(condition.categories) != len(self.names):
                raise ValueError(f"{field}: {len(self.names)} names need as many categories")
            for name in condition.category_of.keys() - known:
                raise ValueError(f"{field}: there is no stimulus {name!r}")
            if self.training_trials(condition) + self.test_trials > MAX_TRIALS:
                raise ValueError(f"training.blocks: a run may have at most {MAX_TRIALS:,} trials")
        return self

    def check_coordinates(self, coordinates: Mapping[str, tuple[float, ...]]) -> None:
        if self.test.efficient_trials:
            raise ValueError("analysis.coordinates: an efficient test shows unmeasured stimuli")
        for stimulus in self.stimuli.members:
            if len(coordinates.get(stimulus.name, ())) != len(self.dimensions):
                needed = " and ".join(self.dimensions)
                raise ValueError(f"analysis.coordinates: stimulus {stimulus.name} needs {needed}")

    @property
    def dimensions(self) -> tuple[str, ...]:
        return self.stimuli.dimensions

    @property
    def condition_names(self) -> tuple[str, ...]:
        return tuple(condition.name for condition in self.conditions)

    def condition(self, name: str) -> Condition:
        return self.conditions[self.condition_names.index(name)]

    @property
    def variants(self) -> int:
        return len(self.keys) ** (2 if self.counterbalance_names else 1)

    def training_trials(self, condition: Condition) -> int:
        return self.training.blocks * self.training.repeats * len(condition.training_round)

    @property
    def test_trials(self) -> int:
        full = self.test.blocks * self.test.repeats * len(self.stimuli.members)
        return self.test.efficient_trials or full

    @property
    def minutes(self) -> float:
        training = sum(map(self.training_trials, self.conditions)) / len(self.conditions)
        trial_ms = self.timing.fixation_ms + TYPICAL_RT_MS
        total_ms = training * (trial_ms + self.timing.feedback_ms) + self.test_trials * trial_ms
        return READING_MINUTES + total_ms / 60_000

    def plan(self, condition: str, variant: int, random: Random) -> Plan:
        structure = self.condition(condition)
        arrangement = self.stimuli.arrange(random)
        training = [self._training_block(structure, random) for _ in range(self.training.blocks)]
        full = 0 if self.test.efficient_trials else self.test.blocks
        test = [self._test_block(random) for _ in range(full)]
        category_of = structure.category_of
        plan = Plan(
            stimuli={
                stimulus.name: PlannedStimulus(
                    coordinates=stimulus.coordinates,
                    shown=self.stimuli.describe(stimulus, arrangement),
                    category=category_of.get(stimulus.name),
                )
                for stimulus in self.stimuli.members
            },
            blocks=(*training, *test),
            choices=self._choices(list(structure.categories), variant),
            arrangement=arrangement,
        )
        if self.test.efficient_trials:
            from app.planning.efficient import with_efficient_test

            return with_efficient_test(self, structure, plan, random)
        return plan

    def _training_block(self, condition: Condition, random: Random) -> Block:
        names = condition.training_round * self.training.repeats
        random.shuffle(names)
        share = self.training.criterion
        # Rounded first, since 0.7 * 10 is a little more than 7 in floating point.
        mark = None if share is None else math.ceil(round(share * len(names), 6))
        return Block(phase="training", stimuli=tuple(names), pass_mark=mark)

    def _test_block(self, random: Random) -> Block:
        names = [stimulus.name for stimulus in self.stimuli.members] * self.test.repeats
        return Block(phase="test", stimuli=tuple(random.sample(names, len(names))))

    def _choices(self, categories: list[str], variant: int) -> tuple[Choice, ...]:
        count = len(categories)
        # The two rotations advance together, so that a few participants already balance both.
        key_shift = variant % count
        name_shift = (variant + variant // count) % count if self.counterbalance_names else 0
        return tuple(
            Choice(
                category=categories[(place + key_shift) % count],
                name=self.names[(place + key_shift + name_shift) % count],
                key=key,
            )
            for place, key in enumerate(self.keys)
        )

    def emblem(self) -> list[str]:
        members = self.stimuli.members
        return [self.stimuli.draw(members[round(i * (len(members) - 1) / 3)]) for i in range(4)]

    def script(self, plan: Plan) -> dict[str, Any]:
        key_of = {choice.category: choice.key for choice in plan.choices}
        return {
            "stimuli": {
                name: {
                    "picture": self.stimuli.draw(Stimulus(name, s.coordinates), plan.arrangement),
                    "coordinates": s.coordinates,
                    "answer": key_of[s.category] if s.category else None,
                }
                for name, s in plan.stimuli.items()
            },
            "choices": [{"key": choice.key, "name": choice.name} for choice in plan.choices],
            "adaptation": plan.adaptation.model_dump() if plan.adaptation else None,
            "timing": self.timing.model_dump(),
            "display": self.display.model_dump(),
            "surround": self.stimuli.surround,
        }

    def score(self, plan: Plan, trial: PlannedTrial, response: Response) -> Score:
        if response.selection is not None:
            raise Refusal(f"Trial {trial.number} takes a key, not a selection.")
        if response.entered is None:
            if self.timing.deadline_ms is None:
                raise Refusal(f"Trial {trial.number} has no deadline, so it needs a response.")
            return Score(None)
        trained = plan.stimuli[trial.stimulus].category
        for choice in plan.choices:
            if choice.key == response.entered:
                return Score(choice.category, choice.category == trained if trained else None)
        raise Refusal(f"Trial {trial.number} takes one of the keys {', '.join(self.keys)}.")

    def assess(
        self, plan: Plan, trials: Sequence[TrialRow], events: Mapping[str, str]
    ) -> Assessment:
        return assess_learning(plan, trials)

    def debrief(self, plan: Plan, trials: Sequence[TrialRow]) -> dict[str, Any]:
        """How often each key was pressed for each test stimulus."""
        answers: dict[str, Counter[str]] = {}
        for trial in trials:
            if trial.phase == "test" and trial.entered:
                answers.setdefault(trial.stimulus, Counter())[trial.entered] += 1
        return {"answers": answers}

    def simulate(self, plan: Plan, random: Random) -> SimulatedRun:
        from app.simulation.learner import simulate_learner

        return simulate_learner(self, plan, random)

    def methods(self) -> str:
        from app.export.learning_methods import describe_learning

        return describe_learning(self)
