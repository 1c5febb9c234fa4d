"""A database's format is the number of the last migration that it has had.

Alembic takes a while to import, so it is left alone unless there is something to migrate.
"""

from sqlalchemy import Connection, Engine, inspect, text

from app.settings import ROOT
from app.storage.database import lock_lab
from models.errors import InputError

MIGRATIONS = ROOT / "migrations"


def known_formats() -> list[str]:
    """Oldest first. A migration's file name starts with its number."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def format_of(connection: Connection) -> str | None:
    """None for an empty database. One from a newer release is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found and found not in known_formats():
        raise InputError(
            f"This database has format {found}, from a newer version of categorylab; this version "
            f"reads formats up to {known_formats()[-1]}. Nothing was changed. Upgrade categorylab."
        )
    return found


def upgrade(engine: Engine, target: str = "head") -> None:
    """All the way or not at all.

    An SQLite engine must have foreign keys off: a table is altered there by dropping and remaking
    it, and the drop would delete every row that refers to it.
    """
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        lock_lab(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, target)
