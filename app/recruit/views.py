"""Opening a study, handing out its link, and listing who is owed credit."""

import csv
import io
from dataclasses import astuple, fields
from typing import Any, cast, get_args

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from app.design.document import problems
from app.errors import NotFound, Refusal
from app.quality.selection import Selection
from app.recruit.credit import Credit, credits
from app.recruit.links import links, short_code
from app.recruit.recruiters import RECRUITERS
from app.storage.tables import Status
from app.studies.changes import revise_part, set_status
from app.studies.progress import progress
from app.studies.study import all_studies, find_study
from app.web.context import database, load_study, selection
from app.web.live import live_page

blueprint = Blueprint("recruit", __name__, url_prefix="/admin/studies/<slug>/recruit")


@blueprint.get("")
def index(slug: str) -> str:
    return _page(slug, request.args.get("service"), {})


@blueprint.post("/status")
def status(slug: str) -> ResponseReturnValue:
    if request.form.get("status") not in get_args(Status):
        raise Refusal(f"status must be one of {', '.join(get_args(Status))}.")
    with database().write() as session:
        set_status(session, find_study(session, slug), cast(Status, request.form["status"]))
    return redirect(url_for(".index", slug=slug))


@blueprint.post("/target")
def target(slug: str) -> ResponseReturnValue:
    return _save(slug, None, target=request.form.get("target", "").strip() or None)


@blueprint.post("/recruiter")
def recruiter(slug: str) -> ResponseReturnValue:
    typed = {name: text for name, text in request.form.items() if text.strip()}
    typed.pop("csrf_token", None)
    service = typed.get("service", "class")
    return _save(slug, service, recruiter=None if service == "class" else typed)


@blueprint.get("/credit.csv")
def credit(slug: str) -> ResponseReturnValue:
    with database().read() as session:
        people = credits(session, find_study(session, slug))
    table = io.StringIO()
    csv.writer(table).writerows([[field.name for field in fields(Credit)], *map(astuple, people)])
    content = io.BytesIO(table.getvalue().encode())
    return send_file(content, as_attachment=True, download_name=f"{slug}-credit.csv")


@blueprint.get("/projector")
def projector(slug: str) -> str:
    with database().read() as session:
        study = find_study(session, slug)
        tally = progress(session, study, selection())
    return live_page("recruit/projector.html", study=study, links=links(study), progress=tally)


def short_link(code: str) -> ResponseReturnValue:
    with database().read() as session:
        for study in all_studies(session):
            if short_code(study) == code.lower():
                return redirect(url_for("participant.page", slug=study.slug))
    raise NotFound("No study has this link. Check it for a typing mistake.", "no_study")


def _save(slug: str, service: str | None, **changes: Any) -> ResponseReturnValue:
    try:
        with database().write() as session:
            revise_part(session, find_study(session, slug), "recruitment", **changes)
    except ValidationError as error:
        mistakes = {field.rpartition(".")[2]: text for field, text in problems(error)}
        return _page(slug, service, mistakes), 422
    flash("Saved.")
    return redirect(url_for(".index", slug=slug))


def _page(slug: str, service: str | None, mistakes: dict[str, str]) -> str:
    study = load_study(slug)
    recruiter = study.design.recruitment.recruiter
    in_use = recruiter.service if recruiter else "class"
    with database().read() as session:
        return render_template(
            "recruit/index.html",
            study=study,
            links=links(study),
            progress=progress(session, study, Selection()),
            credits=credits(session, study),
            recruiters=RECRUITERS,
            service=service if service in ("class", *RECRUITERS) else in_use,
            in_use=in_use,
            mistakes=mistakes,
        )
