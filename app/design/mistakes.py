"""Mistakes in a design, each at its own field and in plain words."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from app.design.yaml_text import Path

MAX_MISTAKES = 50
WORDING = {
    "missing": "this is required",
    "extra_forbidden": "there is no setting of this name",
    "greater_than": "must be more than {gt:,.10g}",
    "greater_than_equal": "must be at least {ge:,.10g}",
    "less_than": "must be less than {lt:,.10g}",
    "less_than_equal": "must be at most {le:,.10g}",
    "too_short": "needs at least {min_length}",
    "too_long": "takes at most {max_length:,}",
    "string_too_short": "must not be empty",
    "string_too_long": "is longer than {max_length:,} characters",
    "string_type": "must be text",
    "string_pattern_mismatch": "has a character or a form that is not allowed here",
    "literal_error": "must be {expected}",
    "union_tag_invalid": "{discriminator} must be one of {expected_tags}",
    "union_tag_not_found": "needs a {discriminator}",
    "value_error": "{error}",
    "tuple_type": "must be a list",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "must be a number, such as 2 or 0.5"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(
        ("dict_type", "model_type", "model_attributes_type"), "must be lines of name: value"
    ),
}


@dataclass(frozen=True)
class Mistake:
    path: Path
    message: str

    @property
    def field(self) -> str:
        return ".".join(str(step)[:60] for step in self.path)


def mistakes_in(error: ValidationError, document: Any) -> list[Mistake]:
    problems = error.errors(include_url=False)[:MAX_MISTAKES]
    # Pydantic also calls a list too short when its items are wrong.
    return [
        _mistake(problem, document)
        for problem in problems
        if problem["type"] != "too_short" or len(problem["input"]) < problem["ctx"]["min_length"]
    ]


def _mistake(problem: ErrorDetails, document: Any) -> Mistake:
    blank = problem["input"] in ("", None) and problem["type"] != "extra_forbidden"
    wording = "must not be empty" if blank else WORDING.get(problem["type"])
    message = wording.format(**problem.get("ctx", {})) if wording else problem["msg"]
    path = _without_tags(problem["loc"], document)
    # A rule about several fields starts its message with the one to mend.
    if problem["type"] == "value_error" and (named := re.match(r"([\w.]+): ", message)):
        path += tuple(int(step) if step.isdecimal() else step for step in named[1].split("."))
        message = message[named.end() :]
    return Mistake(path, message)


def _without_tags(location: Path, value: Any) -> Path:
    """Pydantic's location also names the chosen task or family, which is no step in the file."""
    path: Path = ()
    for step in location:
        if isinstance(value, dict):
            if step not in value and step in value.values():
                continue
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        if step != "[key]":
            path += (step,)
    return path
