"""Asking for slow work from a page: a cached result, or a streamed download."""

import hashlib
import json
import logging
import secrets
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from typing import Any

from sqlalchemy import update
from sqlalchemy.exc import OperationalError
from werkzeug.wsgi import ClosingIterator

from app.errors import TooMany
from app.jobs.job import Job, encoded_steps
from app.jobs.workers import SILENCE_LIMIT_SECONDS, WarmUp, Workers
from app.storage.database import Database, insert_new
from app.storage.tables import ResultRow, now
from models.errors import InputError

JOBS_AT_ONCE = 3  # so that two long ones do not keep a page from its first figures
DOWNLOADS_AT_ONCE = 4
RETRY_AFTER = timedelta(seconds=30)
STOPPED = "The analysis stopped unexpectedly, and will be tried again. No data were lost."


@dataclass(frozen=True)
class Progress:
    result: Any  # None until the first step with one; while running, partial or out of date
    running: bool
    fraction: float
    note: str
    error: str | None


class Jobs:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._workers = Workers(database.settings)
        self._threads = ThreadPoolExecutor(JOBS_AT_ONCE, "job")
        self._downloads = threading.BoundedSemaphore(DOWNLOADS_AT_ONCE)
        # Tickets start with this, which tells our runs from those of other server processes.
        self._name = secrets.token_hex(4)
        self._under_way: set[str] = set()
        # By ticket, for the runs that have no result to show yet. Set once they have, or end.
        self._awaited: dict[str, threading.Event] = {}

    def watch(
        self,
        job: Job,
        study_id: int | None,
        fingerprint: str,
        patience: float = 0,
        **arguments: Any,
    ) -> Progress:
        """Results are cached per job and arguments (by their `repr`) while `fingerprint` holds.

        With nothing to show yet, it waits up to `patience` seconds for the first result.
        """
        call = f"{job.__module__}.{job.__name__} {study_id} {sorted(arguments.items())}"
        key = hashlib.sha256(call.encode()).hexdigest()
        row = self._find(key)
        if row is None or self._is_due(row, fingerprint):
            row = self._start(key, job, study_id, fingerprint, arguments)
        if patience and row.running and row.payload is None:
            if first := self._awaited.get(row.ticket):
                first.wait(patience)
            row = self._find(key) or row
        result = json.loads(row.payload) if row.payload else None
        return Progress(result, row.running, row.fraction, row.note, row.error)

    def stream(self, generate: Callable[..., Iterator[bytes]], **arguments: Any) -> Iterator[bytes]:
        """A response body from `generate(database, **arguments)`, run in another process.

        The first chunk is awaited here, so that a refusal can still become an error page.
        """
        chunks = self._download(generate, arguments)
        first = next(chunks, b"")
        return ClosingIterator(chain([first], chunks), chunks.close)

    def keep_spare(self, warm_up: WarmUp) -> None:
        """Ready a worker for the next job, unless that would slow a page that is still empty."""
        if not self._awaited:
            self._workers.keep_spare(warm_up)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
        self._threads.shutdown()

    def _download(
        self, generate: Callable[..., Iterator[bytes]], arguments: dict[str, Any]
    ) -> Generator[bytes, None, None]:
        if not self._downloads.acquire(blocking=False):
            raise TooMany(f"{DOWNLOADS_AT_ONCE} downloads are under way. Let one of them finish.")
        try:
            yield from self._workers.run(generate, arguments)
        finally:
            self._downloads.release()

    def _find(self, key: str) -> ResultRow | None:
        with self.database.read() as session:
            return session.get(ResultRow, key)

    def _is_due(self, row: ResultRow, fingerprint: str) -> bool:
        idle = now() - row.updated_at
        if not row.running:
            return row.fingerprint != fingerprint and (row.error != STOPPED or idle > RETRY_AFTER)
        if row.ticket.startswith(self._name):
            return row.ticket not in self._under_way and idle > RETRY_AFTER
        return idle.total_seconds() > SILENCE_LIMIT_SECONDS

    def _start(
        self, key: str, job: Job, study_id: int | None, fingerprint: str, arguments: dict[str, Any]
    ) -> ResultRow:
        ticket = self._name + secrets.token_hex(8)
        fresh = {"ticket": ticket, "fingerprint": fingerprint, "updated_at": now()}
        fresh |= {"running": True, "fraction": 0, "note": "", "error": None}
        with self.database.write() as session:
            insert_new(
                session.connection(), ResultRow, [{"key": key, "study_id": study_id} | fresh]
            )
            row = session.get_one(ResultRow, key, with_for_update=True)
            if row.ticket != ticket:
                if not self._is_due(row, fingerprint):
                    return row
                session.execute(update(ResultRow).where(ResultRow.key == key).values(fresh))
        self._under_way.add(ticket)
        if row.payload is None:
            self._awaited[ticket] = threading.Event()
        self._threads.submit(self._run, ticket, job, arguments, row.payload is None)
        return row

    def _run(self, ticket: str, job: Job, arguments: dict[str, Any], first_time: bool) -> None:
        try:
            self._follow(ticket, job, arguments, first_time)
        except Exception:
            logging.getLogger(__name__).exception("The job %s failed", job.__name__)
            with suppress(OperationalError):
                self._record(ticket, running=False, error=STOPPED, fingerprint="")
        finally:
            self._under_way.remove(ticket)
            self._announce(ticket)

    def _follow(self, ticket: str, job: Job, arguments: dict[str, Any], first_time: bool) -> None:
        """Partial results are shown only the first time: later, the old one is the better sight."""
        if not self._record(ticket):
            return
        payload = None
        try:
            steps = self._workers.run(encoded_steps, {"job": job, "arguments": arguments})
            with closing(steps):
                for step in steps:
                    payload = step.result or payload
                    partial = {"payload": payload} if first_time and step.result else {}
                    if not self._record(ticket, fraction=step.fraction, note=step.note, **partial):
                        return
                    if partial:
                        self._announce(ticket)
        except InputError as error:
            self._record(ticket, running=False, error=str(error), payload=None)
        else:
            self._record(ticket, running=False, fraction=1, note="", payload=payload)

    def _announce(self, ticket: str) -> None:
        if first := self._awaited.pop(ticket, None):
            first.set()

    def _record(self, ticket: str, **values: Any) -> bool:
        """False if this run is no longer wanted, as after a withdrawal."""
        own = update(ResultRow).where(ResultRow.ticket == ticket)
        with self.database.transaction() as connection:
            return bool(connection.execute(own.values(updated_at=now(), **values)).rowcount)
