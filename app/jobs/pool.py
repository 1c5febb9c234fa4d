"""Asking for a job's result from a page: never waits, and starts the job if its data changed."""

import hashlib
import json
import logging
import multiprocessing
import os
import secrets
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from pebble import ProcessPool

from app.jobs.job import Job, record, run_job
from app.storage.database import Database
from app.storage.tables import ResultRow, now

WORKERS = 2
TIME_LIMIT = timedelta(minutes=15)
RETRY_AFTER = timedelta(seconds=30)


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
        self.pool = ProcessPool(
            WORKERS, context=multiprocessing.get_context("spawn"), initializer=_give_way
        )

    def watch(self, job: Job, study_id: int | None, fingerprint: str, **arguments: Any) -> Progress:
        """Results are cached per job and arguments (by their `repr`) while `fingerprint` holds."""
        call = f"{job.__module__}.{job.__name__} {study_id} {sorted(arguments.items())}"
        key = hashlib.sha256(call.encode()).hexdigest()
        with self.database.read() as session:
            row = session.get(ResultRow, key)
        if row is None or _is_due(row, fingerprint):
            row = self._start(key, job, study_id, fingerprint, arguments)
        result = json.loads(row.payload) if row.payload else None
        return Progress(result, row.running, row.fraction, row.note, row.error)

    def close(self) -> None:
        self.pool.stop()  # type: ignore[no-untyped-call]
        self.pool.join()

    def _start(
        self, key: str, job: Job, study_id: int | None, fingerprint: str, arguments: dict[str, Any]
    ) -> ResultRow:
        with self.database.write() as session:
            row = session.get(ResultRow, key, with_for_update=True)
            if row and not _is_due(row, fingerprint):
                return row
            row = row or ResultRow(key=key, study_id=study_id)
            row.ticket, row.fingerprint, row.updated_at = secrets.token_hex(8), fingerprint, now()
            row.running, row.fraction, row.note, row.error = True, 0, "", None
            session.add(row)
        future = self.pool.schedule(
            run_job,
            [self.database.settings, row.ticket, job, arguments, row.payload is None],
            timeout=TIME_LIMIT.total_seconds(),
        )
        future.add_done_callback(partial(self._note_failure, row.ticket))
        return row

    def _note_failure(self, ticket: str, future: Future[None]) -> None:
        if not future.cancelled() and future.exception():
            logging.getLogger(__name__).error("A job failed", exc_info=future.exception())
            error = "The analysis stopped unexpectedly, and will be tried again. No data were lost."
            record(self.database, ticket, running=False, error=error, fingerprint="")


def _is_due(row: ResultRow, fingerprint: str) -> bool:
    idle = now() - row.updated_at
    if row.running:
        return idle > TIME_LIMIT
    return row.fingerprint != fingerprint and (row.fingerprint != "" or idle > RETRY_AFTER)


def _give_way() -> None:
    """Participants' saves come first."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)
