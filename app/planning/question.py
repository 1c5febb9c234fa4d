"""What a researcher asks of the planner. Only a new `Scenario` needs a new simulation."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, ValidationError

from app.design.document import Document, Line, Name, explain
from app.errors import Refusal
from app.storage.tables import Kind


class Scenario(Document):
    assume: tuple[Line, ...] = Field((), max_length=1000)
    """Statements such as "c=2", or "diagonal:w_size=0.3" for one condition."""
    like: Name | None = None
    """An earlier study, whose fit gives whatever is not stated."""
    like_kind: Kind = "real"
    parameter: Line = "c"
    """The one that the difference and the errors to stay under are about."""
    difference: float | None = None
    """How much higher its typical value is in the second condition than in the first."""
    first: Name | None = None
    second: Name | None = None


class Aim(Document):
    """Whatever is given must hold, in every condition."""

    power: float | None = Field(None, gt=0, lt=1)
    recovery: float | None = Field(None, gt=0, lt=1)
    """The chance that the GCM is told from all its rivals."""
    person_error: float | None = Field(None, gt=0, le=10)
    group_error: float | None = Field(None, gt=0, le=10)
    pay: float = Field(15, ge=0, le=1e9)
    """Per hour, with fees, in any currency."""


def read_question(given: Mapping[str, Any]) -> tuple[Scenario, Aim]:
    """From a form's or a command's fields. Those left empty keep their defaults."""

    def own(document: type[Document]) -> dict[str, Any]:
        fields = {name: given.get(name) for name in document.model_fields}
        return {name: value for name, value in fields.items() if value not in (None, "")}

    try:
        return Scenario.model_validate(own(Scenario)), Aim.model_validate(own(Aim))
    except ValidationError as error:
        raise Refusal(explain(error)) from None
