"""The whole document."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app.design.analysis import Analysis
from app.design.document import Document, Line, Name, Prose, require_distinct
from app.design.questions import Check, Question
from app.design.texts import Texts, default_texts
from app.recruit.recruitment import Recruitment
from app.tasks.registry import AnyProcedure


class Design(Document):
    format: Literal[1] = 1
    title: Line
    """Participants see it."""
    description: Prose = ""
    """For researchers, and for the archive."""
    procedure: AnyProcedure
    """Frozen once real data exist."""
    language: str = Field("en", pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$")
    """The language of the texts, such as en, de or zh-Hant."""
    direction: Literal["ltr", "rtl"] = "ltr"
    texts: dict[Name, Prose] = Field({}, max_length=500)
    """Replacements for the default texts, by name."""
    check: Check = Check()
    questions: tuple[Question, ...] = Field((), max_length=30)
    recruitment: Recruitment = Recruitment()
    analysis: Analysis = Analysis()

    @property
    def wording(self) -> Texts:
        return default_texts(self.procedure.task).replaced(self.texts)

    @property
    def has_default_consent(self) -> bool:
        return self.texts["consent"] == default_texts(self.procedure.task).pages["consent"]

    @property
    def open_conditions(self) -> list[str]:
        off = self.recruitment.conditions_off
        return [name for name in self.procedure.condition_names if name not in off]

    @model_validator(mode="after")
    def _holds_its_consent(self) -> Self:
        """So that the text that people agreed to outlasts a release with another default."""
        self.texts.setdefault("consent", self.wording.pages["consent"])
        return self

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        default_texts(self.procedure.task).check_replacements(self.texts)
        for name in set(self.recruitment.conditions_off) - set(self.procedure.condition_names):
            raise ValueError(f"recruitment.conditions_off: there is no condition {name!r}")
        if not self.open_conditions:
            raise ValueError("recruitment.conditions_off: at least one condition must stay on")
        require_distinct((question.name for question in self.questions), "questions: the name")
        if self.analysis.coordinates:
            self.procedure.check_coordinates(self.analysis.coordinates)
        return self
