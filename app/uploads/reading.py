"""The jobs that look at an uploaded data set and analyze it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING

from sqlalchemy import ColumnElement

from app.jobs.job import Step
from app.storage.database import Database
from app.storage.tables import UploadRow
from app.uploads.data_sets import COORDINATES, files_of
from app.uploads.mapping import Mapping
from models.errors import InputError

if TYPE_CHECKING:
    from models.tables import Upload


def survey_data_set(database: Database, data_set: str, sheet: str) -> Iterator[Step]:
    from models.tables.survey import survey

    with _worded_for_the_form():
        found = survey(_files(database, data_set, UploadRow.position >= 0), sheet or None)
    yield Step(1, result=asdict(found))


def analyze_data_set(
    database: Database, data_set: str, mapping: Mapping, changed_at: str
) -> Iterator[Step]:
    """`changed_at` keeps the results of earlier coordinates from being shown for these."""
    from app.dashboard.findings import describe
    from models.analysis import analyze_in_stages
    from models.tables import read_table

    measured = _files(database, data_set, UploadRow.position == COORDINATES)
    options = mapping.options()
    if measured:
        options.update(coordinates=measured[0], dims=())
    with _worded_for_the_form():
        table = read_table(_files(database, data_set, UploadRow.position >= 0), **options)
    about = {"statement": table.statement, "notes": [*map(_without_options, table.notes)]}
    for analysis in analyze_in_stages(table):
        findings = describe(analysis, table.measured)
        yield Step(analysis.progress, analysis.step, about | {"findings": findings})


def _files(database: Database, data_set: str, which: ColumnElement[bool]) -> "list[Upload]":
    from models.tables import Upload

    with database.read() as session:
        return [Upload(*file) for file in files_of(session, data_set, which)]


def _without_options(message: str) -> str:
    """The reader's advice names command-line options in brackets; here the form stands for them."""
    return re.sub(r" \(--[^)]*\)", "", message)


@contextmanager
def _worded_for_the_form() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(_without_options(str(error))) from error
