"""Who took part, by recruiter ID. This is the only place that the IDs are read for a researcher."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.storage.tables import ParticipantRow, RecruiterIdRow
from app.studies.study import Study


@dataclass(frozen=True)
class Credit:
    recruiter_id: str
    participant: str
    outcome: str
    minutes: float
    flags: str
    excluded: bool


def credits(session: Session, study: Study) -> list[Credit]:
    rows = session.execute(
        select(RecruiterIdRow.recruiter_id, ParticipantRow)
        .join(ParticipantRow)
        .where(RecruiterIdRow.study_id == study.id)
        .order_by(ParticipantRow.id)
    )
    return [
        Credit(
            recruiter_id,
            person.label,
            person.outcome or "unfinished",
            round(
                ((person.ended_at or person.last_seen_at) - person.started_at).total_seconds() / 60,
                1,
            ),
            person.flags,
            person.exclusion_reason is not None,
        )
        for recruiter_id, person in rows
    ]
