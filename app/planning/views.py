"""A study's Plan page. The address holds the whole question, so a plan can be linked to."""

from flask import Blueprint, request

from app.dashboard.pictures import learning_of
from app.dashboard.titles import parameter_title
from app.errors import Refusal
from app.jobs.pool import Progress
from app.planning import figures
from app.planning.advice import Advice
from app.planning.job import plan_study
from app.planning.outlook import Outlook
from app.planning.premises import parameters_of
from app.planning.question import Scenario, read_question
from app.quality.selection import Selection
from app.studies.changes import count_runs
from app.studies.study import Study, all_studies, find_study
from app.web.context import database, jobs, load_study
from app.web.live import live_page

blueprint = Blueprint("planning", __name__, url_prefix="/admin/studies/<slug>")

SPREADS = ("c_spread", "w_spread", "b_spread")


@blueprint.get("/plan")
def index(slug: str) -> str:
    study = load_study(slug)
    parameters = parameters_of(study.design, learning_of(study))
    conditions = study.design.open_conditions
    # The assumptions are a table of fields named ROW.COLUMN. Its first row is for all conditions.
    rows, columns = ["", *conditions], [*parameters, *SPREADS]
    assumed = {
        (row, column): f"{condition}{':' if condition else ''}{name}={value}"
        for row, condition in enumerate(rows)
        for column, name in enumerate(columns)
        if (value := request.args.get(f"{row}.{column}", "").strip())
    }
    like, _, like_kind = request.args.get("like", "").partition(" ")
    # Named as the form names them, so that a change of aim alone finds the cached simulation.
    fields: dict[str, object] = {"first": conditions[0], "second": conditions[:2][-1]}
    fields |= request.args.to_dict() | {
        "assume": [*assumed.values()],
        "like": like,
        "like_kind": like_kind,
    }
    advice = None
    try:
        scenario, aim = read_question(fields)
        progress = _watch(study, scenario)
        advice = Advice(Outlook.model_validate(progress.result), aim) if progress.result else None
    except Refusal as refusal:
        # On the page, so that what was typed stays in the form.
        progress = Progress(None, False, 0, "", str(refusal))
    return live_page(
        "planning/index.html",
        study=study,
        progress=progress,
        advice=None if progress.running else advice,
        charts=figures,
        parameters=parameters,
        parameter_title=parameter_title,
        fields=fields,
        rows=rows,
        changed_rows={row for row, _ in assumed},
        columns=columns,
        earlier=lambda: _earlier_studies(study),
    )


def _watch(study: Study, scenario: Scenario) -> Progress:
    fingerprint = study.version_id
    if scenario.like:
        with database().read() as session:
            like = find_study(session, scenario.like)
            fingerprint += Selection(scenario.like_kind).fingerprint(session, like)
    return jobs().watch(plan_study, study.id, fingerprint, slug=study.slug, scenario=scenario)


def _earlier_studies(study: Study) -> list[tuple[str, str, int]]:
    """Name, kind and number of participants, of those with the same dimensions."""
    with database().read() as session:
        return [
            (other.slug, kind, count)
            for other in all_studies(session)
            if other.design.procedure.dimensions == study.design.procedure.dimensions
            for kind, count in count_runs(session, other).items()
        ]
