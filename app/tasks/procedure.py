"""What a task provides. The browser's half is the module `static/runner/tasks/TASK.js`."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field

from app.design.document import Document
from app.quality.flags import COMMON_FLAGS, Assessment, Flag
from app.storage.tables import TrialRow
from app.tasks.messages import Batch, Response
from app.tasks.plan import Plan, PlannedTrial

Device = Literal["computer", "tablet", "phone"]


@dataclass(frozen=True)
class Score:
    response: str | None
    correct: bool | None = None
    selection: str | None = None  # the stimuli picked, as the trial stores them


@dataclass(frozen=True)
class SimulatedRun:
    batch: Batch
    truth: Mapping[str, float]  # the true parameters, named as in fits


class Procedure(Document, ABC):
    task: str
    devices: tuple[Device, ...] = Field(("computer", "tablet", "phone"), min_length=1)
    """The devices that people may take part on."""

    # The researcher's pages that belong to this task, as tab name and endpoint. Results come first.
    pages: ClassVar[Mapping[str, str]]
    # The endpoints of the projector's live, identity-free fragment, and of one person's results.
    projection: ClassVar[str]
    participant_page: ClassVar[str | None] = None
    # The flags that a run of this task can get.
    flags: ClassVar[tuple[Flag, ...]] = COMMON_FLAGS

    @property
    @abstractmethod
    def dimensions(self) -> tuple[str, ...]:
        """The names of the coordinates that each trial stores."""

    @property
    @abstractmethod
    def condition_names(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def variants(self) -> int:
        """The number of counterbalancing cells, which are filled evenly within a condition."""

    @property
    @abstractmethod
    def minutes(self) -> float:
        """How long a typical run takes."""

    @abstractmethod
    def plan(self, condition: str, variant: int, random: Random) -> Plan: ...

    @abstractmethod
    def script(self, plan: Plan) -> dict[str, Any]:
        """What the browser needs, besides the blocks, to run the whole plan offline."""

    @abstractmethod
    def score(self, plan: Plan, trial: PlannedTrial, response: Response) -> Score:
        """Raises `Refusal` if the trial does not allow this response."""

    @abstractmethod
    def assess(
        self, plan: Plan, trials: Sequence[TrialRow], events: Mapping[str, str]
    ) -> Assessment:
        """The task's own part of a run's quality."""

    @abstractmethod
    def debrief(self, plan: Plan, trials: Sequence[TrialRow]) -> dict[str, Any]:
        """A participant's own results, for their last screen."""

    @abstractmethod
    def simulate(self, plan: Plan, random: Random) -> SimulatedRun: ...

    @abstractmethod
    def methods(self) -> str:
        """The procedure, in the sentences of a paper's methods section."""

    @abstractmethod
    def emblem(self) -> list[str]:
        """Four SVG pictures that stand for the study in a list."""

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.model_dump_json().encode()).digest()

    def check_coordinates(self, coordinates: Mapping[str, tuple[float, ...]]) -> None:
        raise ValueError("analysis.coordinates: this task does not take measured coordinates")
