"""Services that send participants: how each names a person, and how to send them back."""

import re
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal
from urllib.parse import parse_qs, urlsplit

from pydantic import BeforeValidator, Field, StringConstraints, field_validator

from app.design.document import Document

Leaving = Literal["completed", "no_consent", "failed_check", "wrong_device"]


@dataclass(frozen=True)
class Exit:
    url: str
    code: str | None = None


def code_from_link(pasted: object) -> object:
    """Prolific shows both a code and a link that holds it; either may be pasted."""
    if not isinstance(pasted, str):
        return pasted
    return parse_qs(urlsplit(pasted.strip()).query).get("cc", [pasted.strip()])[0]


Code = Annotated[str, StringConstraints(pattern=r"^\w{1,64}$"), BeforeValidator(code_from_link)]


class Prolific(Document):
    service: Literal["prolific"] = "prolific"
    completed: Code
    """The completion code, or the link that holds it."""
    no_consent: Code | None = None
    failed_check: Code | None = None
    wrong_device: Code | None = None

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
    credit_url: str = Field(max_length=2000)
    """The client-side completion URL, as SONA shows it."""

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
