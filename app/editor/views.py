"""The pages that create a study, edit its design and show earlier versions."""

import io
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from jinja2.utils import htmlsafe_json_dumps
from pydantic import ValidationError

from app.design.design import Design
from app.design.document import Document, Name
from app.design.files import read_design, without_recruiter, write_design
from app.design.mistakes import mistakes_in
from app.design.presets import preset, preset_names
from app.design.yaml_text import MAX_MEGABYTES
from app.editor.draft_views import uploaded
from app.editor.history import differences, version_of, versions
from app.editor.merging import save_edit
from app.editor.preview import design_schema, opened, report, texts
from app.editor.slugs import free_slug
from app.errors import Refusal
from app.studies.changes import count_runs, create_study
from app.studies.study import Study, all_studies, find_study
from app.web.context import database, load_study
from app.web.sizes import accepts
from models.errors import InputError

blueprint = Blueprint("editor", __name__, url_prefix="/admin")


class Edit(Document):
    design: dict[str, Any]
    version: Name
    """The one that the edit started from."""
    discard_tryouts: bool = False
    overwrite: bool = False
    as_copy: bool = False


@blueprint.route("/new", methods=["GET", "POST"])
@accepts(megabytes=MAX_MEGABYTES)
def new() -> ResponseReturnValue:
    problem = None
    if request.method == "POST":
        try:
            like, design = _source(request.form.get("source", ""))
            with database().write() as session:
                slug = request.form.get("slug", "").strip() or free_slug(session, like)
                return redirect(_created(create_study(session, slug, design)))
        except InputError as error:
            problem = str(error)
    with database().read() as session:
        studies = all_studies(session)
    presets = {name: preset(name) for name in preset_names()}
    page = render_template("editor/new.html", presets=presets, studies=studies, problem=problem)
    return page, 422 if problem else 200


@blueprint.get("/studies/<slug>/design")
def edit(slug: str) -> str:
    with database().read() as session:
        study = find_study(session, slug)
        real = count_runs(session, study).get("real", 0)
        history = versions(session, study)
    drafts = ("review", "stimuli", "markdown", "image", "table")
    start = opened(study) | {
        "study": study.id,
        "frozen": real > 0,
        "schema": design_schema(),
        "texts": texts(study.design),
        "urls": {name: url_for(f"drafts.{name}") for name in drafts}
        | {"save": url_for(".save", slug=slug), "file": url_for("drafts.file", slug=slug)},
    }
    # The `tojson` filter would sort the keys, and the order of fields and categories matters.
    script = htmlsafe_json_dumps(start)
    return render_template(
        "editor/edit.html", study=study, real=real, history=history, start=script
    )


@blueprint.post("/studies/<slug>/design")
@accepts(megabytes=MAX_MEGABYTES)
def save(slug: str) -> ResponseReturnValue:
    change = Edit.model_validate_json(request.get_data())
    try:
        design = Design.model_validate(change.design)
    except ValidationError as error:
        return report(mistakes_in(error, change.design)), 422
    with database().write() as session:
        if change.as_copy:
            copy = create_study(session, free_slug(session, slug), without_recruiter(design))
            return {"location": _created(copy)}
        study = save_edit(
            session,
            slug,
            change.version,
            design,
            discard_tryouts=change.discard_tryouts,
            overwrite=change.overwrite,
        )
    return opened(study)


@blueprint.get("/studies/<slug>/design.yaml")
def download(slug: str) -> ResponseReturnValue:
    with database().read() as session:
        study = find_study(session, slug)
        design = version_of(session, study, request.args.get("version", study.version_id))
    file = io.BytesIO(write_design(design).encode())
    return send_file(file, "application/yaml", as_attachment=True, download_name=f"{slug}.yaml")


@blueprint.get("/studies/<slug>/versions/<version_id>")
def version(slug: str, version_id: str) -> str:
    with database().read() as session:
        study = find_study(session, slug)
        design = version_of(session, study, version_id)
        shown = next(each for each in versions(session, study) if each.id == version_id)
    changes = differences(design, study.design)
    return render_template(
        "editor/version.html", study=study, design=design, version=shown, changes=changes
    )


def _source(source: str) -> tuple[str, Design]:
    """A name to go by, and the design that the form points at."""
    match source.split(":"):
        case ["preset", name]:
            # Worded so that it stays true in the archive, however far the design moves on.
            origin = f"Adapted from the preset {name}. The original: {preset(name).description}"
            return name, preset(name).model_copy(update={"description": origin})
        case ["copy", slug]:
            return slug, without_recruiter(load_study(slug).design)
        case ["file"]:
            filename, content = uploaded()
            return filename.rpartition(".")[0], read_design(content, filename)
    raise Refusal("Choose a preset, a study to copy or a design file.")


def _created(study: Study) -> str:
    flash(f"{study.slug} is ready to pilot. It takes nobody until you open it under Recruit.")
    return url_for(".edit", slug=study.slug)
