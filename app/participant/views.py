"""The participant's page, and the JSON interface behind it. The token is a bearer token."""

from typing import Any, cast

from flask import Blueprint, Flask, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask_login import current_user
from pydantic import Field, Json

from app.design.document import NO_NUL, Document
from app.errors import Unauthorized
from app.participant.ending import end_run
from app.participant.enrollment import enroll, resume_with_code
from app.participant.express import with_express_lane
from app.participant.origin import Origin, was_deleted
from app.participant.responses import save
from app.participant.run import Run, find_run
from app.participant.state import run_state, welcome
from app.participant.withdrawal import withdraw, withdraw_lost
from app.storage.tables import Kind, Outcome
from app.studies.study import find_study
from app.tasks.messages import Batch
from app.web.context import database
from app.web.rates import CODE_GUESSES, NEW_PARTICIPANTS, spend
from app.web.sizes import body

blueprint = Blueprint("participant", __name__, url_prefix="/s/<slug>")


class Consent(Document):
    version: str | None = Field(None, max_length=64, pattern=NO_NUL)
    kind: Kind = "real"
    recruiter_id: str | None = Field(None, max_length=200)


class Code(Document):
    code: str = Field(max_length=100)


class Inquiry(Document):
    origin: Json[Origin]


class Ending(Document):
    outcome: Outcome = "completed"


@blueprint.record_once
def add_express_lane(state: BlueprintSetupState) -> None:
    app = cast(Flask, state.app)
    app.wsgi_app = with_express_lane(app.wsgi_app, app.extensions["database"])  # type: ignore[method-assign,assignment]


@blueprint.get("")
def page(slug: str) -> str:
    with database().read() as session:
        study = find_study(session, slug)
        recruiter = study.design.recruitment.recruiter
        given_id = request.args.get(recruiter.parameter) if recruiter else None
        config = welcome(session, study, _kind("real"), given_id)
    views = ("run", "responses", "end", "resume", "fate")
    config["urls"] = {name: url_for(f".{name}", slug=slug) for name in views}
    return render_template("participant/run.html", design=study.design, welcome=config)


@blueprint.post("/run")
def start(slug: str) -> dict[str, Any]:
    consent = Consent.model_validate_json(body())
    kind = _kind(consent.kind)
    if kind == "real":
        spend(NEW_PARTICIPANTS)
    with database().write() as session:
        study = find_study(session, slug)
        run = enroll(session, study, bearer_token(), kind, consent.recruiter_id, consent.version)
    return _state(slug, run)


@blueprint.get("/run")
def run(slug: str) -> dict[str, Any]:
    return _state(slug, _run(slug))


@blueprint.post("/run/responses")
def responses(slug: str) -> dict[str, Any]:
    batch = Batch.model_validate_json(body())
    return save(database(), slug, bearer_token(), batch).for_browser()


@blueprint.post("/run/end")
def end(slug: str) -> dict[str, Any]:
    run = _run(slug)
    ending = Ending.model_validate_json(body())
    with database().write() as session:
        end_run(session, run, ending.outcome)
    return _state(slug, run)


@blueprint.post("/run/resume")
def resume(slug: str) -> dict[str, Any]:
    code = Code.model_validate_json(body()).code
    spend(CODE_GUESSES)
    with database().write() as session:
        run = resume_with_code(session, find_study(session, slug), bearer_token(), code)
    return _state(slug, run)


@blueprint.post("/run/fate")
def fate(slug: str) -> dict[str, Any]:
    """A browser whose run is unknown forgets its responses only if someone meant them to go."""
    origin = Inquiry.model_validate_json(body()).origin
    return {"deleted": was_deleted(database(), slug, origin)}


@blueprint.delete("/run")
def leave(slug: str) -> dict[str, Any]:
    try:
        run = _run(slug)
    except Unauthorized:
        spend(CODE_GUESSES)
        withdraw_lost(database(), bearer_token())
    else:
        withdraw(database(), run)
    return {}


def bearer_token() -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _run(slug: str) -> Run:
    with database().read() as session:
        return find_run(session, slug, bearer_token())


def _state(slug: str, run: Run) -> dict[str, Any]:
    with database().read() as session:
        return run_state(session, slug, run)


def _kind(asked: Kind) -> Kind:
    """A researcher's own run is never real, and nobody else's is anything but."""
    if current_user.is_authenticated:
        return "pilot" if asked == "real" else asked
    if asked != "real":
        raise Unauthorized(f"Only a researcher can start a {asked} run. Log in.", "needs_login")
    return asked
