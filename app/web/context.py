"""What views need from the application and the request."""

from typing import Any, cast, get_args

from flask import current_app, request

from app.errors import Refusal
from app.jobs.job import Job
from app.jobs.pool import Jobs, Progress
from app.quality.selection import Selection
from app.storage.database import Database
from app.storage.tables import Kind
from app.studies.study import Study, find_study


def database() -> Database:
    return cast(Database, current_app.extensions["database"])


def jobs() -> Jobs:
    return cast(Jobs, current_app.extensions["jobs"])


def load_study(slug: str) -> Study:
    with database().read() as session:
        return find_study(session, slug)


def selection() -> Selection:
    """Whom the address asks for: `?kind=pilot&unfinished=1&learners=1`."""
    kind = request.args.get("kind", "real")
    if kind not in get_args(Kind):
        raise Refusal(f"kind must be one of {', '.join(get_args(Kind))}.")
    unfinished, learners = (request.args.get(name) == "1" for name in ("unfinished", "learners"))
    return Selection(cast(Kind, kind), unfinished, learners)


def analyze(job: Job, study: Study, **arguments: Any) -> Progress:
    """Watch `job(database, slug=..., selection=..., **arguments)` on the selected participants."""
    chosen = selection()
    with database().read() as session:
        fingerprint = chosen.fingerprint(session, study)
    return jobs().watch(job, study.id, fingerprint, slug=study.slug, selection=chosen, **arguments)
