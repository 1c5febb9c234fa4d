"""After a deletion, removing the copies that files still hold.

SQLite zeroes a deleted row, but not its versions in the log, nor the copies that it left behind
in pages that have since been split. Only rewriting the file removes those.
"""

import logging
import shutil
import threading
import time
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, exists, select
from sqlalchemy.exc import DatabaseError, SQLAlchemyError

from app.storage.backups import backup_folder, remove_people
from app.storage.database import Database, insert_new
from app.storage.engines import DATABASE_FILE
from app.storage.tables import Base, ErasureRow, ParticipantRow, now
from app.storage.withdrawn import list_withdrawn, listed_labels, withdrawn_labels

# Rewriting a larger file would hold up saves noticeably, so it waits for a quiet moment.
REWRITTEN_AT_ONCE_BYTES = 30_000_000
QUIET = timedelta(minutes=1)
LONGEST_DELAY = timedelta(hours=1)
READERS_AWAITED_SECONDS = 2

_erasing = threading.Lock()


def request_erasure(connection: Connection) -> None:
    """In the transaction that deletes, so that a crash cannot make us forget."""
    insert_new(connection, ErasureRow, [{"requested_at": now()}])


def erase_deleted(database: Database) -> None:
    """Call this after a deletion has been committed."""
    with database.transaction() as connection:
        request_erasure(connection)
    finish_erasing(database)


def finish_erasing(database: Database) -> None:
    """Do what can be done now. The server's upkeep calls this again until nothing is left."""
    if not _erasing.acquire(timeout=READERS_AWAITED_SECONDS):
        return
    try:
        # Whichever server took the withdrawal, each has its own list and backups to see to.
        if unlisted := withdrawn_labels(database) - listed_labels(database):
            _clean_backups(database)
            list_withdrawn(database, unlisted)
        with database.read() as session:
            requests = session.scalars(select(ErasureRow.requested_at)).all()
        if not requests:
            return
        if _rewrite(database, min(requests)) if database.is_sqlite else _vacuum(database):
            with database.transaction() as connection:
                connection.execute(delete(ErasureRow).where(ErasureRow.requested_at.in_(requests)))
    except (SQLAlchemyError, OSError) as error:
        logging.getLogger(__name__).error("Erasing will be tried again: %s", error)
    finally:
        _erasing.release()


def _clean_backups(database: Database) -> None:
    labels = withdrawn_labels(database)
    for file in backup_folder(database).glob("*.sqlite3"):
        try:
            remove_people(file, labels)
        except DatabaseError as error:
            logging.getLogger(__name__).error("Cannot clean %s. Delete it: %s", file, error.orig)


def _rewrite(database: Database, requested_at: datetime) -> bool:
    if not _empty_log(database):
        return False
    size = (database.settings.data_dir / DATABASE_FILE).stat().st_size
    if shutil.disk_usage(database.settings.data_dir).free < 3 * size:
        raise OSError("The disk has no room to rewrite the database.")
    if size > REWRITTEN_AT_ONCE_BYTES and now() - requested_at < LONGEST_DELAY:
        with database.read() as session:
            if session.scalar(select(exists().where(ParticipantRow.last_seen_at > now() - QUIET))):
                return False
    with database.sqlite_writer.alone() as connection:
        connection.exec_driver_sql("VACUUM")
    return _empty_log(database)


def _empty_log(database: Database) -> bool:
    """Fails while someone reads an older state. Saves get their turn between the attempts."""
    deadline = time.monotonic() + READERS_AWAITED_SECONDS
    while time.monotonic() < deadline:
        with database.sqlite_writer.alone() as connection:
            connection.detach()  # so that its short patience does not go back into the pool
            connection.exec_driver_sql("PRAGMA busy_timeout=20")
            if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                return True
        time.sleep(0.1)
    return False


def _vacuum(database: Database) -> bool:
    """PostgreSQL's files and log are its administrator's. This frees the rows for overwriting."""
    with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(f"VACUUM {', '.join(Base.metadata.tables)}")
    return True
