"""Whom an analysis counts, and whom it leaves out for what reason."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session

from app.storage.tables import Kind, ParticipantRow, WithdrawalRow
from app.studies.study import Study

COUNTED = "counted"


@dataclass(frozen=True)
class Census:
    counted: int
    left_out: dict[str, int]  # by reason, worded to follow a number


@dataclass(frozen=True)
class Selection:
    """By default: real participants who finished and are not excluded."""

    kind: Kind = "real"
    unfinished: bool = False  # count those who have not finished, too
    learners: bool = False  # count only those who learned the categories

    def everyone(self, study: Study) -> ColumnElement[bool]:
        return (ParticipantRow.study_id == study.id) & (ParticipantRow.kind == self.kind)

    def counted(self, study: Study) -> ColumnElement[bool]:
        """A condition on `ParticipantRow`."""
        return self.everyone(study) & (self.standing() == COUNTED)

    def standing(self) -> ColumnElement[str]:
        """For each participant, `COUNTED` or the first reason that leaves them out."""
        reasons: list[tuple[ColumnElement[bool], str]] = [
            (ParticipantRow.exclusion_reason.is_not(None), "excluded"),
            (ParticipantRow.outcome == "failed_check", "stopped by the check"),
        ]
        if not self.unfinished:
            reasons.append((ParticipantRow.outcome.is_(None), "not finished"))
        if self.learners:
            reasons.append((ParticipantRow.learned.is_not(True), "not shown to have learned"))
        return case(*reasons, else_=COUNTED)

    def census(self, session: Session, study: Study) -> Census:
        people = select(self.standing().label("standing")).where(self.everyone(study)).subquery()
        rows = session.execute(select(people.c.standing, func.count()).group_by(people.c.standing))
        counts = dict(rows.all())
        withdrawn = session.scalar(
            select(func.count()).where(
                WithdrawalRow.study_id == study.id, WithdrawalRow.kind == self.kind
            )
        )
        if withdrawn:
            counts["withdrawn"] = withdrawn
        return Census(counts.pop(COUNTED, 0), counts)

    def fingerprint(self, session: Session, study: Study) -> str:
        """Changes whenever the counted data, or the design, do."""
        people, trials = session.execute(
            select(func.count(), func.sum(ParticipantRow.trials_done)).where(self.counted(study))
        ).one()
        return f"{study.version_id} {study.revision} {people} {trials}"
