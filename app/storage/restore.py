"""Putting a backup's contents in place of the lab's, in one transaction, while servers run."""

import shutil
from pathlib import Path

from sqlalchemy import Connection, delete, func, select, text
from sqlalchemy.exc import DatabaseError

from app.storage.backups import (
    TRANSIENT,
    back_up,
    backup_folder,
    backup_path,
    copy_rows,
    remove_people,
    scratch_file,
)
from app.storage.database import Database, insert_new
from app.storage.engines import file_engine
from app.storage.erasure import erase_deleted
from app.storage.formats import format_of, upgrade
from app.storage.tables import (
    Base,
    ParticipantRow,
    ResultRow,
    SettingRow,
    StudyRow,
    WithdrawalRow,
)
from app.storage.withdrawn import withdrawn_labels
from models.errors import InputError


def restore(database: Database, backup: Path) -> Path:
    """Returns a backup of what was replaced. The password stays, and so do withdrawals."""
    replaced = backup_path(database, "before-restore")
    with scratch_file(backup_folder(database)) as copy:
        shutil.copyfile(backup, copy)
        _require_whole(copy, backup)
        upgrade(file_engine(copy, foreign_keys=False))
        with database.transaction() as target:
            # From here on nothing else is saved, so no trial falls between backup and restore.
            _stop_other_writers(target)
            back_up(database, replaced)
            remove_people(copy, withdrawn_labels(database))
            with file_engine(copy).connect() as source:
                _replace_rows(source, target)
    erase_deleted(database)
    return replaced


def _require_whole(copy: Path, original: Path) -> None:
    try:
        with file_engine(copy).connect() as connection:
            whole = format_of(connection) and connection.scalar(text("PRAGMA quick_check")) == "ok"
    except DatabaseError:
        whole = False
    if not whole:
        raise InputError(f"{original} is not a categorylab backup, or it is damaged.")


def _stop_other_writers(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        names = ", ".join(table.name for table in Base.metadata.sorted_tables)
        connection.execute(text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))


def _replace_rows(source: Connection, target: Connection) -> None:
    withdrawals = target.execute(
        select(WithdrawalRow.label, WithdrawalRow.kind, StudyRow.slug).outerjoin(StudyRow)
    ).all()
    for table in (ResultRow, WithdrawalRow):
        target.execute(delete(table))
    kept = ("alembic_version", SettingRow.__tablename__, *TRANSIENT)
    for stale in reversed(Base.metadata.sorted_tables):
        if stale.name not in kept:
            target.execute(delete(stale))
    copy_rows(source, target, leave_out=kept)
    settings = source.execute(select(SettingRow.name, SettingRow.value)).mappings()
    insert_new(target, SettingRow, [dict(row) for row in settings])
    study_ids = dict(target.execute(select(StudyRow.slug, StudyRow.id)).all())
    insert_new(
        target,
        WithdrawalRow,
        [
            {"label": label, "kind": kind, "study_id": study_ids.get(slug)}
            for label, kind, slug in withdrawals
        ],
    )
    _continue_numbering(target)


def _continue_numbering(connection: Connection) -> None:
    """PostgreSQL does not notice ids that it did not hand out itself."""
    if connection.dialect.name == "postgresql":
        for table in (StudyRow, ParticipantRow):
            sequence = func.pg_get_serial_sequence(table.__tablename__, "id")
            highest = func.greatest(func.max(table.id), func.nextval(sequence))
            connection.execute(select(func.setval(sequence, highest)))
