"""What a job is, and how a worker process runs one."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import update

from app.settings import Settings
from app.storage.database import Database
from app.storage.tables import ResultRow, now
from models.errors import InputError


@dataclass(frozen=True)
class Step:
    """How far a job has come, with all that it has found so far as JSON-ready data."""

    fraction: float
    note: str = ""
    result: Any = None  # None leaves the last step's result standing


# A module-level generator function of a database and keyword arguments. Its module is imported
# by the web process too, so it imports anything heavy inside the function.
Job = Callable[..., Iterator[Step]]


def run_job(
    settings: Settings, ticket: str, job: Job, arguments: Mapping[str, Any], first_time: bool
) -> None:
    """Partial results are shown only the first time: later, the old result is the better sight."""
    database = _database(settings)
    if not record(database, ticket):
        return
    result = None
    try:
        for step in job(database, **arguments):
            result = result if step.result is None else step.result
            partial = _payload(step.result) if first_time and step.result is not None else {}
            if not record(database, ticket, fraction=step.fraction, note=step.note, **partial):
                return
    except InputError as error:
        record(database, ticket, running=False, error=str(error), payload=None)
    else:
        record(database, ticket, running=False, fraction=1, note="", **_payload(result))


def record(database: Database, ticket: str, **values: Any) -> bool:
    """False if this run is no longer wanted, as after a withdrawal."""
    with database.write() as session:
        own = update(ResultRow).where(ResultRow.ticket == ticket)
        return bool(session.connection().execute(own.values(updated_at=now(), **values)).rowcount)


def _payload(result: Any) -> dict[str, str]:
    return {"payload": json.dumps(result)}


@cache
def _database(settings: Settings) -> Database:
    return Database(settings)
