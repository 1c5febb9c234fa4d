"""Creating and changing studies. Each function runs inside a write transaction."""

import re
import secrets
from datetime import timedelta
from typing import Any, Literal, get_args

from sqlalchemy import delete, exists, func, select
from sqlalchemy.orm import Session

from app.design.design import Design
from app.errors import Conflict, Refusal
from app.quality.exclusions import apply_rules
from app.storage.tables import Kind, ParticipantRow, ResultRow, Status, StudyRow, VersionRow, now
from app.studies.erased import note_erasure
from app.studies.study import Study, design_of, find_study

UNSEEN_KEPT_FOR = timedelta(days=7)


def create_study(session: Session, slug: str, design: Design, status: Status = "paused") -> Study:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", slug):
        raise Refusal("A study's name is up to 40 lowercase letters, digits and hyphens.")
    if session.scalar(select(exists().where(StudyRow.slug == slug))):
        raise Conflict(f"There is already a study named {slug!r}.", "name_taken")
    row = StudyRow(slug=slug, status=status, version_id="")
    session.add(row)
    session.flush()
    _add_version(session, row, design)
    return find_study(session, slug)


def revise_study(
    session: Session, study: Study, design: Design, *, discard_tryouts: bool = False
) -> Study:
    """Put a new version in force. The versions that people saw are kept.

    Pilot and simulated runs of another procedure cannot be analyzed with the new one, so changing
    it takes `discard_tryouts` if there are any.
    """
    row = lock_study(session, study.id)
    if row.version_id != study.version_id:
        raise Conflict("Someone else has just changed this study. Reload it.", "changed")
    if design.procedure != design_of(session, row.version_id).procedure:
        runs = count_runs(session, study)
        if "real" in runs:
            raise Conflict(
                "People have taken part, so the procedure is frozen. Copy the study to change it.",
                "frozen",
            )
        if runs and not discard_tryouts:
            raise Conflict(
                f"A new procedure deletes the {sum(runs.values())} pilot and simulated runs.",
                "has_tryouts",
            )
        delete_runs(session, study, "pilot", "simulated")
    _forget_unseen_versions(session, row)
    _add_version(session, row, design)
    apply_rules(session, study.id, design.analysis.exclude)
    return find_study(session, study.slug)


def revise_part(
    session: Session, study: Study, part: Literal["recruitment", "analysis"], **changes: Any
) -> Study:
    """Change some settings and keep the rest. Raises `ValidationError` for a bad value."""
    settings = dict(getattr(study.design, part)) | changes
    design = Design.model_validate(dict(study.design) | {part: settings})
    return revise_study(session, study, design)


def delete_study(session: Session, study: Study) -> None:
    session.execute(delete(StudyRow).where(StudyRow.id == study.id))
    note_erasure(session, study.slug, get_args(Kind))


def set_status(session: Session, study: Study, status: Status) -> None:
    lock_study(session, study.id).status = status


def count_runs(session: Session, study: Study) -> dict[Kind, int]:
    counts = select(ParticipantRow.kind, func.count()).where(ParticipantRow.study_id == study.id)
    return dict(session.execute(counts.group_by(ParticipantRow.kind)).all())


def delete_runs(session: Session, study: Study, *kinds: Kind) -> None:
    session.execute(
        delete(ParticipantRow).where(
            ParticipantRow.study_id == study.id, ParticipantRow.kind.in_(kinds)
        )
    )
    note_erasure(session, study.slug, kinds)
    forget_results(session, study.id)


def forget_results(session: Session, study_id: int) -> None:
    """After a deletion. A job under way finds its row gone, and stores nothing."""
    lock_study(session, study_id).revision += 1
    session.execute(delete(ResultRow).where(ResultRow.study_id == study_id))


def lock_study(session: Session, study_id: int) -> StudyRow:
    """Make other server processes wait until this transaction ends (SQLite's already do)."""
    session.flush()
    return session.get_one(
        StudyRow, study_id, with_for_update={"key_share": True}, populate_existing=True
    )


def _forget_unseen_versions(session: Session, row: StudyRow) -> None:
    """Each holds a copy of the study's images."""
    session.execute(
        delete(VersionRow).where(
            VersionRow.study_id == row.id,
            VersionRow.id != row.version_id,
            VersionRow.created_at < now() - UNSEEN_KEPT_FOR,
            ~exists().where(ParticipantRow.version_id == VersionRow.id),
        )
    )


def _add_version(session: Session, row: StudyRow, design: Design) -> None:
    row.version_id = secrets.token_hex(8)
    session.add(VersionRow(id=row.version_id, study_id=row.id, document=design.model_dump_json()))
