"""Opening the lab: what the server and every command that needs the database do first."""

from contextlib import ExitStack

from sqlalchemy.exc import DatabaseError

from app.settings import Settings
from app.storage.backups import expire_backups
from app.storage.database import Database, lock_lab
from app.storage.migrate import migrate
from app.studies.starters import add_starter_studies
from models.errors import InputError


def open_database(settings: Settings | None = None) -> Database:
    database = Database(settings or Settings.from_environment())
    with ExitStack() as on_failure:
        on_failure.callback(database.close)
        try:
            migrate(database)
            with database.write() as session:
                lock_lab(session.connection())
                add_starter_studies(session)
        except DatabaseError as error:
            place = database.engine.url.database
            raise InputError(f"The database {place} cannot be used: {error.orig}") from error
        expire_backups(database)
        on_failure.pop_all()
    return database
