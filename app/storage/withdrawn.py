"""Who has withdrawn. A file repeats the table, so that the list survives a lost database."""

import os
from pathlib import Path

from sqlalchemy import select

from app.storage.database import Database
from app.storage.tables import WithdrawalRow


def withdrawn_labels(database: Database) -> set[str]:
    with database.read() as session:
        return set(session.scalars(select(WithdrawalRow.label))) | listed_labels(database)


def listed_labels(database: Database) -> set[str]:
    file = _file(database)
    return set(file.read_text(encoding="utf-8").split()) if file.exists() else set()


def list_withdrawn(database: Database, labels: set[str]) -> None:
    _file(database).touch(mode=0o600)
    with _file(database).open("a", encoding="utf-8") as file:
        file.writelines(f"{label}\n" for label in sorted(labels))
        file.flush()
        os.fsync(file.fileno())


def _file(database: Database) -> Path:
    return database.settings.data_dir / "withdrawn.txt"
