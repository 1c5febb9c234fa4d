"""Backups. Each is one SQLite file, whichever database it was taken from."""

import os
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Connection, MetaData, column, delete, select, table, text

from app.storage.database import Database
from app.storage.engines import file_engine, make_private_folder
from app.storage.formats import format_of, upgrade
from app.storage.tables import now
from app.storage.withdrawn import withdrawn_labels
from models.errors import InputError

AUTOMATIC_KEPT = timedelta(days=30)
ABANDONED_AFTER = timedelta(hours=1)
ROWS_AT_ONCE = 2000

# Named here without `tables`, because a backup may be of an older format.
PARTICIPANTS = table("participants", column("label"))
TRANSIENT = ("results", "logins")


def backup_folder(database: Database) -> Path:
    return database.settings.data_dir / "backups"


def backup_path(database: Database, occasion: str) -> Path:
    """Backups whose occasion starts with `before-` are automatic, and expire."""
    make_private_folder(backup_folder(database))
    return backup_folder(database) / f"{occasion}-{now():%Y%m%d-%H%M%S-%f}.sqlite3"


def back_up(database: Database, target: Path) -> None:
    """One moment's state, taken while others write. The file appears only when it is whole."""
    if target.exists():
        raise InputError(f"{target} already exists. Choose another name.")
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent}.")
    with scratch_file(target.parent) as partial:
        (_copy_sqlite if database.is_sqlite else _copy_postgresql)(database, partial)
        with file_engine(partial).begin() as copy:
            for name in TRANSIENT:
                copy.execute(delete(table(name)))
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    # Someone may have withdrawn while the copy was being made.
    remove_people(target, withdrawn_labels(database))


def remove_people(file: Path, labels: Collection[str]) -> None:
    """Leave no byte of these participants' data in a backup, and keep its date."""
    status = file.stat()
    with file_engine(file).connect() as connection:
        found = set(connection.scalars(select(PARTICIPANTS.c.label))).intersection(labels)
        for label in found:
            connection.execute(delete(PARTICIPANTS).where(PARTICIPANTS.c.label == label))
        connection.commit()
        if found:
            connection.exec_driver_sql("VACUUM")
            os.utime(file, (status.st_atime, status.st_mtime))


def expire_backups(database: Database) -> None:
    for pattern, kept in (("before-*", AUTOMATIC_KEPT), ("*.partial*", ABANDONED_AFTER)):
        for file in backup_folder(database).glob(pattern):
            if time.time() - file.stat().st_mtime > kept.total_seconds():
                file.unlink(missing_ok=True)


def copy_rows(source: Connection, target: Connection, leave_out: Collection[str]) -> None:
    """Between two databases of the same format, in bounded memory."""
    sources, targets = MetaData(), MetaData()
    sources.reflect(source)
    targets.reflect(target)
    for destination in targets.sorted_tables:
        if destination.name in sources.tables and destination.name not in leave_out:
            # A design with its images, or an upload, is megabytes in one row.
            size = 1 if destination.name in ("versions", "uploads") else ROWS_AT_ONCE
            everything = select(sources.tables[destination.name]).execution_options(yield_per=size)
            for rows in source.execute(everything).mappings().partitions():
                target.execute(destination.insert(), [dict(row) for row in rows])


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read."""
    handle, name = tempfile.mkstemp(".partial", dir=folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _copy_sqlite(database: Database, file: Path) -> None:
    with database.engine.connect() as connection:
        connection.execute(text("VACUUM INTO :file"), {"file": str(file)})


def _copy_postgresql(database: Database, file: Path) -> None:
    with database.engine.connect().execution_options(isolation_level="REPEATABLE READ") as source:
        upgrade(file_engine(file, foreign_keys=False), format_of(source) or "head")
        with file_engine(file).begin() as target:
            copy_rows(source, target, leave_out=("alembic_version", *TRANSIENT))
