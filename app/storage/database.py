"""The connection to the database, and the one way to write to it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from app.settings import Settings
from app.storage.engines import lab_engine
from app.storage.group_commit import GroupCommit
from app.storage.tables import Base

LAB_LOCK = 0x63617467  # any number that other users of a PostgreSQL database will not pick


class Database:
    def __init__(self, settings: Settings, patience: float = 60) -> None:
        """`patience` is how many seconds a write waits for a lock that another process holds."""
        self.settings = settings
        self.engine = lab_engine(settings, patience)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.sqlite_writer = GroupCommit(self.engine)

    def read(self) -> Session:
        return Session(self.engine)

    def transaction(self) -> AbstractContextManager[Connection]:
        """A short transaction. When the block ends, all of it is on disk, or it raises."""
        return self.sqlite_writer.transaction() if self.is_sqlite else self.engine.begin()

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A `transaction` for mapped rows."""
        with (
            self.transaction() as connection,
            Session(
                connection, expire_on_commit=False, join_transaction_mode="create_savepoint"
            ) as session,
            session.begin(),
        ):
            yield session

    def close(self) -> None:
        self.sqlite_writer.close()
        self.engine.dispose()


def lock_lab(connection: Connection) -> None:
    """Other processes that call this wait until this transaction ends (SQLite's already do)."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(LAB_LOCK)))


def insert_new(connection: Connection, table: type[Base], rows: list[dict[str, Any]]) -> int:
    """Insert and count the rows whose key is not there yet, which makes a write safe to repeat."""
    if not rows:
        return 0
    return connection.execute(_insert_new(connection.dialect.name, table), rows).rowcount


@cache
def _insert_new(dialect: str, table: type[Base]) -> Insert:
    insert = sqlite.insert if dialect == "sqlite" else postgresql.insert
    statement = insert(Base.metadata.tables[table.__tablename__]).on_conflict_do_nothing()
    return statement.execution_options(preserve_rowcount=True)
