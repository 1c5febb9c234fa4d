"""The list of studies."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from app.studies.study import all_studies
from app.web.context import database, load_study

blueprint = Blueprint("studies", __name__, url_prefix="/admin")


@blueprint.get("/", strict_slashes=False)
def index() -> str:
    with database().read() as session:
        return render_template("admin/studies.html", studies=all_studies(session))


@blueprint.get("/studies/<slug>")
def study(slug: str) -> ResponseReturnValue:
    return redirect(url_for(load_study(slug).design.procedure.pages["Results"], slug=slug))
