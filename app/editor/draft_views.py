"""What the editor asks about a draft. Nothing here stores anything."""

import json
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response, request
from pydantic import JsonValue

from app.design.document import Document, Prose
from app.design.files import imported_over, read_design
from app.design.texts import render_markdown
from app.design.yaml_text import MAX_MEGABYTES
from app.editor import preview
from app.editor.coordinates import place_as_json, stimulus_name
from app.errors import Refusal
from app.stimuli.pictures import encode_picture
from app.storage.database import Database
from app.web.context import jobs, load_study
from app.web.sizes import accepts

MAX_IMAGE_MEGABYTES = 30

blueprint = Blueprint("drafts", __name__, url_prefix="/admin/drafts")


class Draft(Document):
    draft: JsonValue


class Page(Document):
    markdown: Prose


@blueprint.post("/review")
@accepts(megabytes=MAX_MEGABYTES)
def review() -> dict[str, Any]:
    return preview.review(Draft.model_validate_json(request.get_data()).draft)


@blueprint.post("/stimuli")
@accepts(megabytes=MAX_MEGABYTES)
def stimuli() -> dict[str, Any]:
    return preview.drawn(Draft.model_validate_json(request.get_data()).draft)


@blueprint.post("/markdown")
def markdown() -> dict[str, str]:
    return {"html": render_markdown(Page.model_validate_json(request.get_data()).markdown)}


@blueprint.post("/image")
@accepts(megabytes=MAX_IMAGE_MEGABYTES)
def image() -> Response:
    filename, content = uploaded()
    reply = jobs().stream(image_as_json, filename=filename, content=content)
    return Response(reply, mimetype="application/json")


@blueprint.post("/table")
def table() -> Response:
    filename, content = uploaded()
    asked = {name: request.form.getlist(name) for name in ("stimuli", "dimensions")}
    reply = jobs().stream(place_as_json, filename=filename, content=content, **asked)
    return Response(reply, mimetype="application/json")


@blueprint.post("/file/<slug>")
@accepts(megabytes=MAX_MEGABYTES)
def file(slug: str) -> dict[str, Any]:
    study = load_study(slug)
    filename, content = uploaded()
    design = imported_over(study.design, read_design(content, filename))
    if design.procedure.task != study.design.procedure.task:
        raise Refusal(f"{filename} is another task. Import it as a new study.")
    return preview.opened(study) | {"design": design.model_dump(mode="json")}


def uploaded() -> tuple[str, bytes]:
    upload = request.files.get("file")
    if upload is None or not upload.filename:
        raise Refusal("Choose a file first.")
    return upload.filename, upload.read()


def image_as_json(_: Database, filename: str, content: bytes) -> Iterator[bytes]:
    picture, pixels = encode_picture(filename, content)
    reply = {"name": stimulus_name(filename), "picture": picture, "pixels": pixels}
    yield json.dumps(reply).encode()
