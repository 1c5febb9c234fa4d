"""What views need from the application and the request."""

from collections.abc import Callable
from typing import Any, cast, get_args

from flask import current_app, request

from app.errors import Refusal
from app.jobs.job import Job, read_study
from app.jobs.pool import Jobs, Progress
from app.quality.selection import Selection
from app.storage.database import Database
from app.storage.tables import Kind
from app.studies.changes import count_runs
from app.studies.study import Study
from app.web.live import live_page, patience


def database() -> Database:
    return cast(Database, current_app.extensions["database"])


def jobs() -> Jobs:
    return cast(Jobs, current_app.extensions["jobs"])


def load_study(slug: str) -> Study:
    return read_study(database(), slug)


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
    arguments |= {"slug": study.slug, "selection": chosen}
    return jobs().watch(job, study.id, fingerprint, patience(), **arguments)


def counted_page(template: str, study: Study, watch: Callable[[], Progress], **values: Any) -> str:
    """A page of `templates/dashboard/counting.html`. It starts no job while nobody is counted."""
    with database().read() as session:
        census, runs = selection().census(session, study), count_runs(session, study)
    progress = watch() if census.counted else None
    return live_page(template, study=study, census=census, runs=runs, progress=progress, **values)
