"""Who has withdrawn. A file repeats the table, so that the list survives a lost database."""

import os
from pathlib import Path

from sqlalchemy import select

from app.storage.database import Database
from app.storage.tables import WithdrawalRow


def withdrawn_labels(database: Database) -> set[str]:
    with database.read() as session:
        return set(session.scalars(select(WithdrawalRow.label))) | _listed(database)


def list_withdrawn(database: Database) -> None:
    if missing := withdrawn_labels(database) - _listed(database):
        _file(database).touch(mode=0o600)
        with _file(database).open("a", encoding="ascii") as file:
            file.writelines(f"{label}\n" for label in sorted(missing))
            file.flush()
            os.fsync(file.fileno())


def _file(database: Database) -> Path:
    return database.settings.data_dir / "withdrawn.txt"


def _listed(database: Database) -> set[str]:
    file = _file(database)
    return set(file.read_text(encoding="ascii").split()) if file.exists() else set()
