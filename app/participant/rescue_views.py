"""The researcher's page for importing files that participants saved."""

from flask import Blueprint, render_template, request

from app.errors import Refusal
from app.participant.rescue import MAX_FILE_BYTES, rescue
from app.web.context import database, load_study
from app.web.sizes import accepts

blueprint = Blueprint("rescue", __name__, url_prefix="/admin/studies/<slug>")


@blueprint.route("/rescue", methods=["GET", "POST"])
@accepts(megabytes=50)
def index(slug: str) -> tuple[str, int]:
    study = load_study(slug)
    imported, refused = [], []
    for file in request.files.getlist("files"):
        try:
            imported.append((file.filename, rescue(database(), file.read(MAX_FILE_BYTES + 1))))
        except Refusal as refusal:
            refused.append((file.filename, refusal))
    page = render_template("rescue/index.html", study=study, imported=imported, refused=refused)
    return page, 422 if refused else 200
