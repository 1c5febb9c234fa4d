"""How far each study has come."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.participant.assignment import IS_ACTIVE
from app.quality.selection import Census, Selection
from app.storage.tables import Kind, ParticipantRow
from app.studies.changes import count_runs
from app.studies.study import Study


@dataclass(frozen=True)
class Progress:
    """Included participants of one kind, by condition."""

    finished: Counter[str]
    active: Counter[str]
    census: Census
    runs: dict[Kind, int]  # everyone who started, of every kind

    @property
    def excluded(self) -> int:
        return self.census.left_out.get("excluded", 0)


def progress(session: Session, study: Study, chosen: Selection) -> Progress:
    finished = Selection(chosen.kind).counted(study)
    by_condition = select(ParticipantRow.condition, func.count()).group_by(ParticipantRow.condition)
    active = Selection(chosen.kind, unfinished=True).counted(study) & IS_ACTIVE
    return Progress(
        finished=Counter(dict(session.execute(by_condition.where(finished)).all())),
        active=Counter(dict(session.execute(by_condition.where(active)).all())),
        census=chosen.census(session, study),
        runs=count_runs(session, study),
    )
