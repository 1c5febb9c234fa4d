"""The buttons that add and remove simulated participants."""

import secrets

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Refusal
from app.simulation.adding import remove_simulated, top_up
from app.studies.changes import count_runs
from app.studies.study import Study
from app.web.context import database, jobs, load_study

blueprint = Blueprint("simulation", __name__, url_prefix="/admin/studies/<slug>/simulated")

PER_CONDITION = 20
FEWEST, MOST = 30, 120
MAX_ADDED = 1000


@blueprint.app_template_global()
def simulated_at_once(study: Study) -> int:
    return min(max(PER_CONDITION * len(study.design.open_conditions), FEWEST), MOST)


@blueprint.app_template_global()
def simulated_so_far(study: Study) -> int:
    with database().read() as session:
        return count_runs(session, study).get("simulated", 0)


@blueprint.post("")
def add(slug: str) -> ResponseReturnValue:
    """The form names the `total` to reach, so that a double click asks for the same thing twice."""
    study = load_study(slug)
    total = request.form.get("total", simulated_at_once(study), type=int)
    missing = total - simulated_so_far(study)
    if missing > MAX_ADDED:
        raise Refusal(f"A page adds up to {MAX_ADDED:,} at once. For more, run `simulate`.")
    if missing > 0:
        jobs().watch(top_up, study.id, secrets.token_hex(8), slug=study.slug, total=total)
    return _results(study, "simulated")


@blueprint.post("/remove")
def remove(slug: str) -> ResponseReturnValue:
    study = load_study(slug)
    if removed := remove_simulated(database(), study):
        flash(f"Removed {removed:,} simulated participants.")
    return _results(study, "real")


def _results(study: Study, kind: str) -> ResponseReturnValue:
    results, *_ = study.design.procedure.pages.values()
    return redirect(url_for(results, slug=study.slug, kind=kind), 303)
