"""Assignment to the least-filled condition, and to its least-filled counterbalancing cell."""

from collections import Counter
from datetime import timedelta
from random import Random

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from app.storage.tables import Kind, ParticipantRow, now
from app.studies.study import Study

# Someone who has been silent this long gives up their slot, but can still finish.
ACTIVE_FOR = timedelta(minutes=15)
IS_ACTIVE = ParticipantRow.outcome.is_(None) & (
    ParticipantRow.last_seen_at > bindparam("since", callable_=lambda: now() - ACTIVE_FOR)
)
FILLED = (
    select(ParticipantRow.condition, ParticipantRow.variant, func.count())
    .where(
        ParticipantRow.study_id == bindparam("study"),
        ParticipantRow.kind == bindparam("kind"),
        ParticipantRow.exclusion_reason.is_(None),
        (ParticipantRow.outcome == "completed") | IS_ACTIVE,
    )
    .group_by(ParticipantRow.condition, ParticipantRow.variant)
)

Cells = Counter[tuple[str, int]]


def filled_cells(session: Session, study: Study, kind: Kind) -> Cells:
    """Slots held per (condition, variant), by included people who finished or are active."""
    rows = session.execute(FILLED, {"study": study.id, "kind": kind})
    return Counter({(condition, variant): count for condition, variant, count in rows})


def least_filled(study: Study, cells: Cells, random: Random) -> tuple[str, int]:
    variants = range(study.design.procedure.variants)
    filled = {
        condition: sum(cells[condition, variant] for variant in variants)
        for condition in study.design.open_conditions
    }
    fewest = min(filled.values())
    condition = random.choice([name for name, count in filled.items() if count == fewest])
    return condition, min(variants, key=lambda variant: cells[condition, variant])
