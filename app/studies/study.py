"""Reading studies."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from app.design.design import Design
from app.errors import NotFound
from app.storage.tables import Status, StudyRow, VersionRow

CACHED_DESIGNS = 64
BY_SLUG = select(StudyRow).where(StudyRow.slug == bindparam("slug"))

# A version never changes and its id is random, so every database can share this cache.
_designs: dict[str, Design] = {}


@dataclass(frozen=True)
class Study:
    id: int
    slug: str
    status: Status
    revision: int
    version_id: str
    design: Design


def find_study(session: Session, slug: str) -> Study:
    row = session.scalar(BY_SLUG, {"slug": slug.replace("\0", "")})
    if row is None:
        raise NotFound(f"There is no study named {slug!r}.", "no_study")
    return _study(session, row)


def all_studies(session: Session) -> list[Study]:
    rows = session.scalars(select(StudyRow).order_by(StudyRow.id)).all()
    return [_study(session, row) for row in rows]


def design_of(session: Session, version_id: str) -> Design:
    design = _designs.get(version_id)
    if design is None:
        document = select(VersionRow.document).where(VersionRow.id == version_id)
        design = Design.model_validate_json(session.scalars(document).one())
        if len(_designs) >= CACHED_DESIGNS:
            _designs.clear()
        _designs[version_id] = design
    return design


def _study(session: Session, row: StudyRow) -> Study:
    design = design_of(session, row.version_id)
    return Study(row.id, row.slug, row.status, row.revision, row.version_id, design)
