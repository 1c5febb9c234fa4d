"""Questions asked before the task (the check) and after it (the researcher's own)."""

from typing import Self

from pydantic import Field, model_validator

from app.design.document import Document, Identifier, Line, require_distinct


class CheckQuestion(Document):
    prompt: Line = Field(title="Question")
    options: tuple[Line, ...] = Field(min_length=2, max_length=12)
    answer: Line
    """The right option, spelled as in the list."""

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        require_distinct(self.options, "the option")
        if self.answer not in self.options:
            raise ValueError(f"the answer {self.answer!r} is not one of the options")
        return self


class Check(Document):
    questions: tuple[CheckQuestion, ...] = Field((), max_length=10)
    attempts: int | None = Field(None, ge=2, le=10)
    """End the run after this many failed attempts. Without it, people try until they pass."""


class Question(Document):
    name: Identifier = Field(title="Column name")
    """Names the answer's column in exports: lowercase letters, digits and _."""
    prompt: Line = Field(title="Question")
    options: tuple[Line, ...] = Field((), max_length=30)
    """Leave empty for a typed answer."""
    required: bool = False
