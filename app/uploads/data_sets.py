"""Uploaded data sets in the database. Each is its data files, a mapping, and maybe coordinates."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from app.errors import NotFound
from app.storage.tables import ResultRow, UploadRow
from app.uploads.mapping import Mapping

# Data files count up from 0. These positions hold what goes with them.
MAPPING = -1
COORDINATES = -2

NamedFile = tuple[str, bytes]


@dataclass(frozen=True)
class Summary:
    id: str
    first_file: str
    files: int
    created_at: datetime

    @property
    def title(self) -> str:
        return self.first_file + (f" and {self.files - 1:,} more" if self.files > 1 else "")


@dataclass(frozen=True)
class DataSet:
    summary: Summary
    mapping: Mapping
    coordinates: str | None  # the file's name
    changed_at: datetime


def summaries(session: Session, *only: ColumnElement[bool]) -> list[Summary]:
    created = func.min(UploadRow.created_at)
    query = select(UploadRow.data_set, func.min(UploadRow.filename), func.count(), created)
    query = query.where(UploadRow.position >= 0, *only).group_by(UploadRow.data_set)
    return [Summary(*row) for row in session.execute(query.order_by(created.desc()))]


def find_data_set(session: Session, data_set: str) -> DataSet:
    found = data_set.isalnum() and summaries(session, UploadRow.data_set == data_set)
    if not found:
        raise NotFound("There is no such data set. It may have been deleted.")
    mapping = session.get_one(UploadRow, (data_set, MAPPING))
    coordinates = session.get(UploadRow, (data_set, COORDINATES))
    return DataSet(
        found[0],
        Mapping.model_validate_json(mapping.content),
        coordinates.filename if coordinates else None,
        mapping.created_at,
    )


def files_of(session: Session, data_set: str, which: ColumnElement[bool]) -> Sequence[NamedFile]:
    query = select(UploadRow.filename, UploadRow.content).filter_by(data_set=data_set)
    return [
        (name, content)
        for name, content in session.execute(query.where(which).order_by(UploadRow.position))
    ]


def add_data_set(session: Session, files: Sequence[NamedFile]) -> str:
    data_set = secrets.token_hex(8)
    session.add_all(
        UploadRow(data_set=data_set, position=position, filename=name, content=content)
        for position, (name, content) in enumerate(files)
    )
    set_mapping(session, data_set, Mapping())
    return data_set


def set_mapping(session: Session, data_set: str, mapping: Mapping) -> None:
    put_file(session, data_set, MAPPING, ("mapping.json", mapping.model_dump_json().encode()))


def put_file(session: Session, data_set: str, position: int, file: NamedFile | None) -> None:
    session.execute(delete(UploadRow).filter_by(data_set=data_set, position=position))
    if file:
        session.add(
            UploadRow(data_set=data_set, position=position, filename=file[0], content=file[1])
        )


def delete_data_set(session: Session, data_set: str) -> None:
    session.execute(delete(UploadRow).filter_by(data_set=data_set))
    # Cached results do not say whose they are. Those of other data sets are computed again.
    session.execute(delete(ResultRow).filter_by(study_id=None))
