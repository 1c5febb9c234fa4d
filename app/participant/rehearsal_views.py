"""What `simulate --url` must know, and a browser need not, to answer as a learner would."""

from typing import Any

from flask import Blueprint, Response

from app.participant.run import find_run
from app.participant.views import bearer_token
from app.storage.tables import ParticipantRow
from app.web.context import database, load_study

blueprint = Blueprint("rehearsal", __name__, url_prefix="/admin/studies/<slug>/rehearsal")


@blueprint.get("/design")
def design(slug: str) -> Response:
    return Response(load_study(slug).design.model_dump_json(), mimetype="application/json")


@blueprint.get("/plan")
def plan(slug: str) -> dict[str, Any]:
    with database().read() as session:
        run = find_run(session, slug, bearer_token())
        condition = session.get_one(ParticipantRow, run.participant_id).condition
    return {"label": run.label, "condition": condition, "plan": run.plan.model_dump()}
