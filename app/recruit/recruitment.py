"""The part of a design that says who takes part. It stays editable."""

import re

from pydantic import Field

from app.design.document import Document, Name
from app.errors import Refusal
from app.recruit.recruiters import Exit, Leaving, Recruiter


class Recruitment(Document):
    target: int | None = Field(None, ge=1, le=1_000_000)
    """Take nobody new while this many have finished or are taking part."""
    conditions_off: tuple[Name, ...] = Field((), max_length=24)
    """Conditions that take nobody new."""
    recruiter: Recruiter | None = None

    def checked_id(self, given: str | None) -> str | None:
        """The recruiter's ID for a person, if this study has a recruiter."""
        if self.recruiter is None:
            return None
        if not re.fullmatch(self.recruiter.id_pattern, given or ""):
            raise Refusal(
                f"This link has no valid {self.recruiter.parameter}. "
                f"Start the study from {self.recruiter.title}.",
                "bad_link",
            )
        return given

    def exit(self, leaving: Leaving, recruiter_id: str | None = None) -> Exit | None:
        return self.recruiter.exit(leaving, recruiter_id) if self.recruiter else None
