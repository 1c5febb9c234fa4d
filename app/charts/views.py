"""Serves Plotly's script. Its address holds the version, so browsers may keep it for good."""

from flask import Blueprint, Response, send_file

from app.charts.script import SCRIPT, VERSION

blueprint = Blueprint("charts", __name__, url_prefix="/admin")


@blueprint.get(f"/plotly-{VERSION}.js")
def plotly() -> Response:
    response = send_file(SCRIPT, mimetype="text/javascript")
    response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    return response
