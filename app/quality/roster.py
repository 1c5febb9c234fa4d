"""The list of a study's participants, a page at a time."""

import math
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.errors import Refusal
from app.participant.assignment import IS_ACTIVE
from app.quality.selection import COUNTED, Selection
from app.storage.tables import ParticipantRow
from app.studies.study import Study

PAGE_SIZE = 50
SHOWN = ("everyone", "flagged", "left out")


@dataclass(frozen=True)
class Roster:
    people: list[tuple[ParticipantRow, bool]]  # each with whether they are active
    page: int
    pages: int


def roster(session: Session, study: Study, selection: Selection, show: str, page: int) -> Roster:
    if show not in SHOWN:
        raise Refusal(f"show must be one of {', '.join(SHOWN)}.")
    wanted = selection.everyone(study)
    if show == "flagged":
        wanted &= ParticipantRow.flags != ""
    elif show == "left out":
        wanted &= selection.standing() != COUNTED
    pages = max(math.ceil(session.scalars(select(func.count()).where(wanted)).one() / PAGE_SIZE), 1)
    page = min(max(page, 1), pages)
    # Those under way come first, since they are whom a teacher is waiting for.
    order = (IS_ACTIVE.desc(), ParticipantRow.id.desc())
    people = select(ParticipantRow, IS_ACTIVE).where(wanted).order_by(*order)
    rows = session.execute(people.limit(PAGE_SIZE).offset((page - 1) * PAGE_SIZE))
    return Roster([(person, active) for person, active in rows], page, pages)


def flag_counts(session: Session, study: Study, selection: Selection) -> Counter[str]:
    flags = session.scalars(select(ParticipantRow.flags).where(selection.everyone(study)))
    return Counter(flag for names in flags for flag in names.split())
