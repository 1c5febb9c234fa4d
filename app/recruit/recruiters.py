"""Services that send participants: how each names a person, and how to send them back."""

import re
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal
from urllib.parse import parse_qs, urlsplit

from pydantic import AfterValidator, Field, field_validator

from app.design.document import Document

Leaving = Literal["completed", "no_consent", "failed_check", "wrong_device"]


@dataclass(frozen=True)
class Exit:
    url: str
    code: str | None = None


def pasted_code(pasted: str) -> str:
    """Prolific shows both a code and a link that holds it; either may be pasted."""
    code = parse_qs(urlsplit(pasted.strip()).query).get("cc", [pasted.strip()])[0]
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", code):
        raise ValueError("paste the code, such as C1A2B3C4, or the link that ends in ?cc=CODE")
    return code


Code = Annotated[str, AfterValidator(pasted_code)]


class Prolific(Document):
    service: Literal["prolific"] = "prolific"
    completed: Code = Field(title="Completion code")
    """The code, or the link that holds it."""
    no_consent: Code | None = Field(None, title="Code for no consent")
    """For those who decline."""
    failed_check: Code | None = Field(None, title="Code for a failed check")
    """For those who use up the attempts that the design allows."""
    wrong_device: Code | None = Field(None, title="Code for an unsuitable device")
    """For those on a device that the design does not allow."""

    title: ClassVar[str] = "Prolific"
    parameter: ClassVar[str] = "PROLIFIC_PID"
    id_pattern: ClassVar[str] = r"[A-Za-z0-9]{1,64}"
    query: ClassVar[str] = (
        "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
    )

    def exit(self, leaving: Leaving, recruiter_id: str | None) -> Exit | None:
        code = getattr(self, leaving)
        return (
            Exit(f"https://app.prolific.com/submissions/complete?cc={code}", code) if code else None
        )


class Sona(Document):
    service: Literal["sona"] = "sona"
    credit_url: str = Field(title="Completion URL", max_length=2000)
    """The client-side one, as SONA shows it, with survey_code=XXXX."""

    title: ClassVar[str] = "SONA"
    parameter: ClassVar[str] = "survey_code"
    id_pattern: ClassVar[str] = r"[0-9]{2,7}"
    query: ClassVar[str] = "survey_code=%SURVEY_CODE%"

    @field_validator("credit_url")
    @classmethod
    def _as_sona_shows_it(cls, url: str) -> str:
        if not re.fullmatch(r"https://\S+[?&]survey_code=XXXX(&\S*)?", url.strip()):
            raise ValueError("paste the link that starts with https:// and has survey_code=XXXX")
        return url.strip()

    def exit(self, leaving: Leaving, recruiter_id: str | None) -> Exit | None:
        if leaving != "completed" or recruiter_id is None:
            return None
        return Exit(self.credit_url.replace("survey_code=XXXX", f"survey_code={recruiter_id}"))


Recruiter = Annotated[Prolific | Sona, Field(discriminator="service")]
RECRUITERS = {"prolific": Prolific, "sona": Sona}
