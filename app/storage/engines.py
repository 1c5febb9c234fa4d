"""How each kind of database is opened."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.settings import Settings
from models.errors import InputError

DATABASE_FILE = "categorylab.sqlite3"
BAD_ADDRESS = "CATEGORYLAB_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE."
DURABLE = ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON", "journal_size_limit=16000000")


def lab_engine(settings: Settings, patience: float) -> Engine:
    make_private_folder(settings.data_dir)
    if settings.database_url:
        return _postgresql_engine(settings.database_url, patience)
    file = settings.data_dir / DATABASE_FILE
    if not file.exists():
        file.touch(mode=0o600)  # SQLite gives its log the same mode
    return _sqlite_engine(file, patience, ("foreign_keys=ON",), pool_size=8, max_overflow=-1)


def file_engine(file: Path, *, foreign_keys: bool = True) -> Engine:
    """For a backup or a migration. It holds the file open only while a connection is in use."""
    return _sqlite_engine(file, 60, (f"foreign_keys={foreign_keys}",), poolclass=NullPool)


def make_private_folder(folder: Path) -> None:
    """A folder that already holds other things keeps its mode. Our files are private anyway."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        folder.chmod(0o700)


def _sqlite_engine(file: Path, patience: float, pragmas: tuple[str, ...], **pool: object) -> Engine:
    # Parameters stay out of error messages, since they hold responses and recruiter IDs.
    url = URL.create("sqlite", database=str(file))
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": patience}, **pool)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in DURABLE + pragmas:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql_engine(address: str, patience: float) -> Engine:
    if not address.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        raise InputError(BAD_ADDRESS)
    options = f"-c lock_timeout={patience * 1000:.0f} -c synchronous_commit=on"
    try:
        return create_engine(
            make_url(address).set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_size=16,
            max_overflow=8,
            connect_args={"options": options, "connect_timeout": 10},
        )
    except (ArgumentError, ValueError):
        raise InputError(BAD_ADDRESS) from None  # the error would show the password
    except ImportError as error:
        raise InputError('PostgreSQL needs its driver: pip install "psycopg[binary]"') from error
