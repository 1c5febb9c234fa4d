"""The earlier versions of a study's design."""

import difflib
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import and_, func, select
from sqlalchemy.orm import Session

from app.design.design import Design
from app.design.files import write_design
from app.design.yaml_text import DATA_URI
from app.errors import NotFound
from app.storage.tables import ParticipantRow, VersionRow
from app.studies.study import Study, design_of


@dataclass(frozen=True)
class Version:
    id: str
    created_at: datetime
    participants: int  # the real ones who saw it


def versions(session: Session, study: Study) -> list[Version]:
    """Newest first."""
    saw_it = and_(ParticipantRow.version_id == VersionRow.id, ParticipantRow.kind == "real")
    rows = session.execute(
        select(VersionRow.id, VersionRow.created_at, func.count(ParticipantRow.id))
        .outerjoin(ParticipantRow, saw_it)
        .where(VersionRow.study_id == study.id)
        .group_by(VersionRow.id)
        .order_by(VersionRow.created_at.desc())
    )
    return [Version(*row) for row in rows]


def version_of(session: Session, study: Study, version_id: str) -> Design:
    row = session.get(VersionRow, version_id.replace("\0", ""))
    if row is None or row.study_id != study.id:
        raise NotFound("This study has no such version.", "no_version")
    return design_of(session, row.id)


def differences(old: Design, new: Design) -> list[str]:
    """The lines of a unified diff between the two files, without its headings."""
    before, after = (_abridged(design).splitlines() for design in (old, new))
    lines = list(difflib.unified_diff(before, after, lineterm="", n=2))[3:]
    return ["…" if line.startswith("@@") else line for line in lines]


def _abridged(design: Design) -> str:
    return DATA_URI.sub(lambda uri: f"({len(uri[0]):,} characters)", write_design(design))
