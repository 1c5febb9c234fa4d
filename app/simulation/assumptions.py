"""What is assumed of a study's people, by the simulation and by the planner alike."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError

from app.design.document import Document, Name, explain
from models.errors import InputError

FAMILIES = ("w", "b")

Share = Annotated[float, Field(ge=0, le=1)]
Spread = Annotated[float, Field(ge=0, le=3)]


class Assumptions(Document):
    c: float | None = Field(None, gt=0, le=1e6)
    """The typical sensitivity. Without it, one that suits the distances between the stimuli."""
    w: dict[Name, Share] = Field({}, max_length=50)
    """The typical attention by dimension. Without it, leaning toward what makes people accurate."""
    b: dict[Name, Share] = Field({}, max_length=50)
    """The typical bias by category. Without it, none."""
    c_spread: Spread = 0.3
    """The SD of log c between people."""
    w_spread: Spread = 0.8
    """The SD of the log ratio of two weights."""
    b_spread: Spread = 0.3
    """The SD of the log ratio of two biases."""
    lapse: Share = 0
    """The share of responses that are blind guesses."""
    follow: Literal["gcm", "prototype", "rule"] = "gcm"
    """How people decide."""

    def amended(self, statements: Iterable[str]) -> Self:
        """With statements such as "c=2", "w_size=0.8" or "c_spread=0.1" in force."""
        plain = [name for name in type(self).model_fields if name not in FAMILIES]
        stated: dict[str, Any] = {}
        for statement in statements:
            name, _, value = (part.strip() for part in statement.rpartition("="))
            family, _, label = name.partition("_")
            if name in plain:
                stated[name] = value
            elif family in FAMILIES and label:
                stated.setdefault(family, {})[label] = value
            else:
                names = ", ".join(["w_DIMENSION", "b_CATEGORY", *plain])
                raise InputError(f"{statement!r} is not NAME=VALUE with one of the names {names}.")
        try:
            return self.model_validate(self.model_dump() | stated)
        except ValidationError as error:
            raise InputError(explain(error)) from None
