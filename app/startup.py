"""Opening the lab: what the server and every command that needs the database do first."""

from app.settings import Settings
from app.storage.database import Database
from app.storage.migrate import migrate
from app.studies.starters import add_starter_studies


def open_database(settings: Settings | None = None) -> Database:
    database = Database(settings or Settings.from_environment())
    migrate(database)
    with database.write() as session:
        add_starter_studies(session)
    return database
