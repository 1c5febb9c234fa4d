"""The participant table. Recruiter IDs and private codes are in no export."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import ColumnElement, func, select

from app.design.design import Design
from app.export.columns import Column
from app.export.trials import STANDING, WHO
from app.storage.tables import EventRow, ParticipantRow, PlanRow


def participant_columns(designs: Iterable[Design], events: Mapping[str, str]) -> list[Column]:
    """`designs` are the versions that people saw, oldest first: questions can come and go."""
    person = ParticipantRow
    prompts = {asked.name: asked.prompt for design in designs for asked in design.questions}
    plan = select(PlanRow.document).where(PlanRow.participant_id == person.id).scalar_subquery()
    attempts = _events(func.count(), EventRow.name.startswith("check."))
    resumed = EventRow.name.startswith("resumed.")
    returns = _events(func.aggregate_strings(EventRow.value, " "), resumed)
    return [
        *WHO,
        *STANDING,
        Column(
            "outcome", "completed or failed_check. Empty while the run is open.", person.outcome
        ),
        Column("flags", "Signs of poor quality, separated by spaces.", person.flags),
        Column(
            "accuracy",
            "The share correct on trained stimuli, from the second half of training on.",
            person.accuracy,
        ),
        Column("trials_done", "The number of trials stored.", person.trials_done),
        Column("trials_planned", "The most that the plan holds.", person.trials_planned),
        Column("check_attempts", "Attempts at the comprehension check.", attempts),
        Column("resumed", "How often the run was taken up again.", _events(func.count(), resumed)),
        Column("longest_gap_s", "The longest absence before that.", returns, _longest_gap, "s"),
        Column("started_at", "The time of consent, in UTC.", person.started_at),
        Column("ended_at", "The end of the run, in UTC.", person.ended_at),
        Column("keys", "Each category with its key and name, from left to right.", plan, _choices),
        Column("variant", "The counterbalancing cell within the condition.", person.variant),
        Column("version", "The version of the design and consent text seen.", person.version_id),
        Column("device", "computer, tablet or phone.", _event("device")),
        Column("pixels_per_cm", "From calibration against a bank card.", _event("pixels_per_cm")),
        *(Column(name, description, _event(name)) for name, description in events.items()),
        *(
            Column(f"question_{name}", f"The answer to: {prompt}", _event(f"question.{name}"))
            for name, prompt in prompts.items()
        ),
    ]


def _events(value: Any, wanted: ColumnElement[bool]) -> ColumnElement[Any]:
    own = EventRow.participant_id == ParticipantRow.id
    return select(value).where(own, wanted).scalar_subquery()


def _event(name: str) -> ColumnElement[Any]:
    return _events(EventRow.value, EventRow.name == name)


def _longest_gap(events: str) -> float | None:
    """A browser wrote these, so they need not be valid JSON."""
    return max(map(float, re.findall(r'"gap_s": ?([0-9]+(?:\.[0-9]+)?)', events)), default=None)


def _choices(plan: str) -> str:
    choices = json.loads(plan)["choices"]
    return ", ".join("{category}: {key} {name}".format_map(choice) for choice in choices)
