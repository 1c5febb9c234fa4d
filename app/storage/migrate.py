"""Bringing a database up to the current format."""

from alembic import command
from alembic.config import Config

from app.settings import ROOT
from app.storage.database import Database


def migrate(database: Database) -> None:
    config = Config()
    config.set_main_option("script_location", str(ROOT / "migrations").replace("%", "%%"))
    with database.write() as session:
        config.attributes["connection"] = session.connection()
        command.upgrade(config, "head")
