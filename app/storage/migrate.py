"""Bringing the lab's database up to the current format, after a backup."""

from app.storage.backups import back_up, backup_path
from app.storage.database import Database
from app.storage.engines import DATABASE_FILE, file_engine
from app.storage.formats import format_of, known_formats, upgrade


def migrate(database: Database) -> None:
    with database.engine.connect() as connection:
        found = format_of(connection)
        if database.is_sqlite:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    if found == known_formats()[-1]:
        return
    if found:
        back_up(database, backup_path(database, "before-migration"))
    file = database.settings.data_dir / DATABASE_FILE
    upgrade(file_engine(file, foreign_keys=False) if database.is_sqlite else database.engine)
