"""Leaving people out, by rule or by hand. Nothing is deleted, so every decision can be undone."""

from collections.abc import Iterable

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.quality.flags import FLAGS, Flag
from app.storage.tables import ParticipantRow, StudyRow


def reason_by_rule(flags: str, rules: Iterable[Flag]) -> str | None:
    broken = [FLAGS[rule].title.lower() for rule in rules if rule in flags.split()]
    return f"By rule: {', '.join(broken)}" if broken else None


def apply_rules(session: Session, study_id: int, rules: tuple[Flag, ...]) -> None:
    by_rule = (ParticipantRow.study_id == study_id) & ~ParticipantRow.decided_by_hand
    for flags in session.scalars(select(ParticipantRow.flags).where(by_rule).distinct()).all():
        session.execute(
            update(ParticipantRow)
            .where(by_rule, ParticipantRow.flags == flags)
            .values(exclusion_reason=reason_by_rule(flags, rules))
        )


def decide(
    session: Session, participant: ParticipantRow, reason: str | None, rules: tuple[Flag, ...]
) -> None:
    """Exclude someone for a reason, or with none include them, whatever the rules say."""
    participant.exclusion_reason = reason
    participant.decided_by_hand = reason != reason_by_rule(participant.flags, rules)
    session.execute(
        update(StudyRow)
        .where(StudyRow.id == participant.study_id)
        .values(revision=StudyRow.revision + 1)
    )
