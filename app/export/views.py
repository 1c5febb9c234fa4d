"""A study's Data page, and its downloads."""

from flask import Blueprint, Response, render_template
from sqlalchemy import func, select

from app.export.files import ARCHIVE, check_table, exported
from app.export.methods import describe_study
from app.export.registry import TASK_EXPORTS
from app.export.tables import RECORDS, columns_of_participants, columns_of_trials
from app.storage.tables import ParticipantRow
from app.web.context import database, jobs, load_study, selection

blueprint = Blueprint("export", __name__, url_prefix="/admin/studies/<slug>/data")

EXCEL_ROWS = 1_048_576


@blueprint.get("")
def index(slug: str) -> str:
    study, chosen = load_study(slug), selection()
    columns = {
        "Trials": columns_of_trials(study),
        "Participants": columns_of_participants(database(), study),
    }
    with database().read() as session:
        stored = select(func.count(), func.coalesce(func.sum(ParticipantRow.trials_done), 0))
        people, trials = session.execute(stored.where(chosen.everyone(study))).one()
        return render_template(
            "export/index.html",
            study=study,
            people=people,
            trials=trials,
            too_long_for_excel=trials >= EXCEL_ROWS,
            census=chosen.census(session, study),
            records=RECORDS,
            task=TASK_EXPORTS[study.design.procedure.task],
            methods=describe_study(session, study, chosen),
            columns=columns,
        )


@blueprint.get("/<table>")
def download(slug: str, table: str) -> Response:
    study, chosen = load_study(slug), selection()
    check_table(study, table)
    suffix, mimetype = ("zip", "application/zip") if table == ARCHIVE else ("csv", "text/csv")
    body = jobs().stream(exported, slug=slug, selection=chosen, table=table)
    response = Response(body, mimetype=mimetype)
    name = f"{slug}-{chosen.kind}-{table}.{suffix}"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
