"""The participants of a study: their progress, their flags, and who is left out."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter
from sqlalchemy import select

from app.design.document import Line
from app.errors import NotFound
from app.quality.exclusions import decide
from app.quality.flags import FLAGS
from app.quality.roster import SHOWN, flag_counts, roster
from app.storage.tables import ParticipantRow
from app.studies.changes import revise_part
from app.studies.progress import progress
from app.studies.study import find_study
from app.web.context import database, selection
from app.web.live import live_page

blueprint = Blueprint("participants", __name__, url_prefix="/admin/studies/<slug>/participants")


@blueprint.get("")
def index(slug: str) -> str:
    chosen = selection()
    show = request.args.get("show", "everyone")
    with database().read() as session:
        study = find_study(session, slug)
        return live_page(
            "participants/index.html",
            study=study,
            progress=progress(session, study, chosen),
            roster=roster(session, study, chosen, show, request.args.get("page", 1, type=int)),
            flagged=flag_counts(session, study, chosen),
            flags=FLAGS,
            show=show,
            shown=SHOWN,
        )


@blueprint.post("/rules")
def rules(slug: str) -> ResponseReturnValue:
    with database().write() as session:
        study = find_study(session, slug)
        revise_part(session, study, "analysis", exclude=request.form.getlist("exclude"))
    flash("The rules are saved. They apply to everyone so far, and to those who finish later.")
    return _back(slug)


@blueprint.post("/exclude")
def exclude(slug: str) -> ResponseReturnValue:
    return _decide(slug, TypeAdapter(Line).validate_python(request.form.get("reason", "")))


@blueprint.post("/include")
def include(slug: str) -> ResponseReturnValue:
    return _decide(slug, None)


def _decide(slug: str, reason: str | None) -> ResponseReturnValue:
    label = request.form.get("participant", "")
    with database().write() as session:
        study = find_study(session, slug)
        participant = session.scalar(
            select(ParticipantRow).filter_by(study_id=study.id, label=label).with_for_update()
        )
        if participant is None:
            raise NotFound(f"This study has no participant {label!r}.")
        decide(session, participant, reason, study.design.analysis.exclude)
    flash(f"{label} is {'excluded' if reason else 'included again'}.")
    return _back(slug)


def _back(slug: str) -> ResponseReturnValue:
    show, page = request.args.get("show"), request.args.get("page")
    return redirect(url_for(".index", slug=slug, show=show, page=page))
