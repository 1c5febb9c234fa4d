"""What a job is."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from app.storage.database import Database
from app.studies.study import Study, find_study


@dataclass(frozen=True)
class Step:
    """How far a job has come, with all that it has found so far as JSON-ready data."""

    fraction: float
    note: str = ""
    result: Any = None  # None leaves the last step's result standing


# A module-level generator function of a database and keyword arguments. Its module is imported
# by the web process too, so it imports anything heavy inside the function.
Job = Callable[..., Iterator[Step]]


def read_study(database: Database, slug: str) -> Study:
    with database.read() as session:
        return find_study(session, slug)


def encoded_steps(database: Database, job: Job, arguments: Mapping[str, Any]) -> Iterator[Step]:
    """Runs in the worker, so that the web process gets each result as finished text."""
    for step in job(database, **arguments):
        yield Step(
            float(step.fraction),
            step.note,
            None if step.result is None else json.dumps(step.result),
        )
