"""Each export as a stream of bytes. The command and the Data page both take them from here."""

from collections.abc import Iterator

from app.errors import NotFound
from app.export.psych_ds import archive
from app.export.spreadsheet import spreadsheet
from app.export.tables import downloads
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
    else:
        yield from spreadsheet(downloads(study)[table].sheet(database, study, selection))
