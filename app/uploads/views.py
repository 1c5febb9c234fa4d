"""Fit a file: upload a table, say what its columns mean, and see the analysis."""

from typing import Any

from flask import (
    Blueprint,
    Response,
    flash,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from app.errors import Conflict
from app.jobs.pool import Progress
from app.storage.erasure import erase_deleted
from app.uploads import data_sets
from app.uploads.data_sets import DataSet, NamedFile
from app.uploads.mapping import ROLES, UNSAID, Mapping
from app.uploads.reading import analyze_data_set, survey_data_set
from app.web.context import database, jobs
from app.web.live import live_page, patience
from app.web.sizes import accepts
from models.spelling import MISSING, label_key, printable

blueprint = Blueprint("uploads", __name__, url_prefix="/admin/uploads")

MEGABYTES = 50  # storing an upload holds up participants' saves; a zip archive holds ten times more


@blueprint.get("")
def index() -> str:
    with database().read() as session:
        earlier = data_sets.summaries(session)
    return render_template("uploads/index.html", earlier=earlier, megabytes=MEGABYTES)


@blueprint.post("")
@accepts(megabytes=MEGABYTES)
def add() -> ResponseReturnValue:
    files = [_named(file) for file in request.files.getlist("files") if file]
    if not files:
        flash("Choose at least one file.", "problem")
        return redirect(url_for(".index"))
    with database().write() as session:
        return redirect(url_for(".show", data_set=data_sets.add_data_set(session, files)))


@blueprint.get("/<data_set>")
def show(data_set: str) -> str:
    found = _find(data_set)
    return live_page("uploads/data_set.html", **_page_values(found, _analysis(found, patience())))


@blueprint.get("/<data_set>/form")
def form(data_set: str) -> str:
    found = _find(data_set)
    return render_template("uploads/form.html", **_page_values(found, _analysis(found), patience()))


@blueprint.post("/<data_set>")
def remap(data_set: str) -> ResponseReturnValue:
    mapping = Mapping.from_form(request.form)
    upload = request.files.get("coordinates")
    coordinates = _named(upload) if upload else None
    with database().write() as session:
        data_sets.find_data_set(session, data_set)
        data_sets.set_mapping(session, data_set, mapping)
        if coordinates or "own_coordinates" in request.form:
            data_sets.put_file(session, data_set, data_sets.COORDINATES, coordinates)
    return redirect(url_for(".show", data_set=data_set))


@blueprint.get("/<data_set>/report")
def report(data_set: str) -> Response:
    from app.dashboard.report import render_report

    found = _find(data_set)
    progress = _analysis(found)
    if progress.running or progress.error:
        raise Conflict(progress.error or "The analysis is still running. Try again in a moment.")
    page = render_report(title=found.summary.title, **progress.result)
    return Response(page, headers={"Content-Disposition": "attachment; filename=report.html"})


@blueprint.post("/<data_set>/delete")
def delete(data_set: str) -> ResponseReturnValue:
    with database().write() as session:
        found = data_sets.find_data_set(session, data_set)
        data_sets.delete_data_set(session, data_set)
    erase_deleted(database())
    flash(f"Deleted {found.summary.title}.")
    return redirect(url_for(".index"))


def _named(file: FileStorage) -> NamedFile:
    return printable(file.filename or "")[-200:], file.read()


def _find(data_set: str) -> DataSet:
    with database().read() as session:
        return data_sets.find_data_set(session, data_set)


def _page_values(found: DataSet, progress: Progress, patience: float = 0) -> dict[str, Any]:
    """The survey reads every column, so at first it waits for the analysis to show something."""
    survey = None
    if progress.result or not progress.running or found.mapping.columns:
        which = {"data_set": found.summary.id, "sheet": found.mapping.sheet}
        survey = jobs().watch(survey_data_set, None, "once", patience, **which)
    words = {"roles": ROLES, "unsaid": UNSAID, "label_key": label_key, "missing": MISSING}
    return {"data": found, "progress": progress, "survey": survey} | words


def _analysis(found: DataSet, patience: float = 0) -> Progress:
    return jobs().watch(
        analyze_data_set,
        None,
        "once",
        patience,
        data_set=found.summary.id,
        mapping=found.mapping,
        changed_at=found.changed_at.isoformat(),
    )
