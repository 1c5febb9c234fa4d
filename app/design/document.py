"""What every part of a design, and every message from a browser, has in common."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

# PostgreSQL cannot store a NUL character, and nobody types one.
NO_NUL = r"^[^\x00]*$"
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=NO_NUL)
]
Line = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500, pattern=NO_NUL)
]
Prose = Annotated[str, StringConstraints(max_length=50_000, pattern=NO_NUL)]
Identifier = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]


class Document(BaseModel):
    """Frozen and strict about names. A field's docstring is its help text."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )


def require_distinct(values: Iterable[Hashable], what: str) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise ValueError(f"{what} {value!r} appears more than once")


def problems(error: ValidationError) -> list[tuple[str, str]]:
    """Each mistake as (field, message), such as ("procedure.training.blocks", "...")."""
    return [
        (".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, "))
        for problem in error.errors()
    ]


def explain(error: ValidationError) -> str:
    return "; ".join(f"{field}: {text}" if field else text for field, text in problems(error)[:10])
