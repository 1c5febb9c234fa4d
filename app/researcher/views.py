"""The list of studies, and deleting one."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.quality.selection import Selection
from app.storage.erasure import erase_deleted
from app.studies.changes import count_runs, delete_study
from app.studies.progress import progress
from app.studies.study import all_studies
from app.web.context import database, load_study
from app.web.live import live_page

blueprint = Blueprint("studies", __name__, url_prefix="/admin")


@blueprint.get("/", strict_slashes=False)
def index() -> str:
    with database().read() as session:
        studies = [(study, progress(session, study, Selection())) for study in all_studies(session)]
    return live_page("admin/studies.html", studies=studies)


@blueprint.get("/studies/<slug>")
def study(slug: str) -> ResponseReturnValue:
    return redirect(url_for(load_study(slug).design.procedure.pages["Results"], slug=slug))


@blueprint.route("/studies/<slug>/delete", methods=["GET", "POST"])
def delete(slug: str) -> ResponseReturnValue:
    study = load_study(slug)
    if request.method == "POST" and request.form.get("name", "").strip() == slug:
        with database().write() as session:
            delete_study(session, study)
        erase_deleted(database())
        flash(f"The study {slug} and its data are deleted.")
        return redirect(url_for(".index"))
    with database().read() as session:
        runs = count_runs(session, study)
    page = render_template("admin/delete.html", study=study, runs=runs)
    return page, 200 if request.method == "GET" else 422
