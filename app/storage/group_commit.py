"""SQLite's one writer. Threads that write at the same time share one commit, and so one sync.

On a disk that takes 10 ms to sync, a commit per save would allow only 100 saves a second.
"""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cached_property

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError


class GroupCommit:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # Threads queue here, where they wake at once, not in SQLite's sleep-and-retry loop.
        self._turn = threading.Lock()
        self._queued: set[int] = set()
        self._commit: Future[None] | None = None  # of the transaction that is open
        self._last_failure: DBAPIError | None = None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Returns once the block's changes are on disk. If it raises, only they are undone."""
        earlier_failure = self._last_failure
        with self._my_turn():
            # Behind a locked database, the whole queue gives up together instead of one by one.
            if self._last_failure and self._last_failure is not earlier_failure:
                raise self._last_failure
            commit = self._commit or self._begin()
            self._run("SAVEPOINT member")
            try:
                yield self._connection
            except BaseException:
                self._undo_member()
                raise
            self._run("RELEASE member")
        commit.result()

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """For what cannot run in a transaction. This process's other writes wait."""
        with self._my_turn():
            self._finish()
            with self._engine.connect() as connection:
                yield connection

    def close(self) -> None:
        with self._my_turn():
            self._finish()
            if connection := self.__dict__.pop("_connection", None):
                connection.close()

    @cached_property
    def _connection(self) -> Connection:
        return self._engine.connect()

    @contextmanager
    def _my_turn(self) -> Iterator[None]:
        """The last in the queue commits for everyone."""
        self._queued.add(threading.get_ident())
        with self._turn:
            self._queued.remove(threading.get_ident())
            try:
                yield
            finally:
                if not self._queued:
                    self._finish()

    def _begin(self) -> Future[None]:
        self._run("BEGIN IMMEDIATE")
        self._commit = Future()
        return self._commit

    def _finish(self) -> None:
        if self._commit:
            try:
                self._connection.commit()
            except DBAPIError as error:
                self._abandon(error)
            else:
                self._commit.set_result(None)
                self._commit = None

    def _undo_member(self) -> None:
        # On a full disk SQLite has rolled back the whole group, and then this fails it too.
        with suppress(DBAPIError):
            self._run("ROLLBACK TO member")
            self._run("RELEASE member")

    def _run(self, statement: str) -> None:
        try:
            self._connection.exec_driver_sql(statement)
        except DBAPIError as error:
            self._abandon(error)
            raise

    def _abandon(self, error: DBAPIError) -> None:
        self._last_failure = error
        if self._commit:
            self._commit.set_exception(error)
            self._commit = None
        if connection := self.__dict__.pop("_connection", None):
            connection.invalidate()
            connection.close()
