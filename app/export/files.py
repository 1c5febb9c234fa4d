"""Each export as a stream of bytes. The command and the Data page both take them from here."""

from collections.abc import Iterator

from app.errors import NotFound
from app.export.methods import list_left_out
from app.export.psych_ds import archive
from app.export.spreadsheet import spreadsheet, with_constants
from app.export.tables import RECORDS, downloads
from app.quality.selection import Selection
from app.storage.database import Database
from app.studies.study import Study, find_study
from models.spelling import listing, quoted

ARCHIVE = "psych-ds"


def check_table(study: Study, table: str) -> None:
    if table != ARCHIVE and table not in downloads(study):
        raise NotFound(f"There is no table {quoted(table)}, only {listing(downloads(study))}.")


def exported(database: Database, slug: str, selection: Selection, table: str) -> Iterator[bytes]:
    with database.read() as session:
        study = find_study(session, slug)
    if table == ARCHIVE:
        yield from archive(database, study, selection)
        return
    sheet = downloads(study)[table].sheet(database, study, selection)
    if table not in RECORDS:
        with database.read() as session:
            left_out = list_left_out(selection.census(session, study))
        sheet = with_constants(sheet, {"kind": selection.kind, "left_out": left_out})
    yield from spreadsheet(sheet)
