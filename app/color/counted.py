"""From stored trials to naming data, through the code that collects a file's rows."""

import polars as pl
from sqlalchemy import case, select

from app.quality.selection import Selection
from app.storage.database import Database
from app.storage.tables import ParticipantRow, TrialRow
from app.studies.study import Study
from models.color.chart import NAMING
from models.color.collecting import PHASES, collect_trials
from models.color.naming import Naming
from models.color.terms import merger

PEOPLE_AT_ONCE = 100
PICKED = case(
    (TrialRow.phase == NAMING, TrialRow.stimulus + "=" + TrialRow.shown), else_=TrialRow.selection
)
COLUMNS = {
    "participant": ParticipantRow.label,
    "condition": ParticipantRow.condition,
    "phase": TrialRow.phase,
    "spelling": TrialRow.response,
    "picked": PICKED,
}


def study_trials(database: Database, study: Study, selection: Selection) -> pl.DataFrame:
    """What `collect_trials` takes, with each term's `spelling` before the study's merges."""
    schema = dict.fromkeys(COLUMNS, pl.String)
    query = select(*COLUMNS.values()).select_from(TrialRow).join(ParticipantRow)
    query = query.where(TrialRow.phase.in_(PHASES), TrialRow.response.is_not(None))
    with database.read() as session:
        people = session.scalars(select(ParticipantRow.id).where(selection.counted(study))).all()
    batches = [pl.DataFrame(schema=schema)]
    for start in range(0, len(people), PEOPLE_AT_ONCE):
        some = TrialRow.participant_id.in_(people[start : start + PEOPLE_AT_ONCE])
        with database.read() as session:
            rows = session.connection().execute(query.where(some)).all()
        batches.append(pl.DataFrame(list(zip(*rows, strict=True)) or None, schema, orient="col"))
    trials, merged = pl.concat(batches), merger(study.design.analysis.merges)
    terms = {spelling: merged(spelling) for spelling in trials["spelling"].unique()}
    return trials.with_columns(term=pl.col("spelling").replace(terms))


def study_naming(database: Database, study: Study, selection: Selection) -> Naming | None:
    """None until somebody has named a chip."""
    return next(iter(collect_trials(study_trials(database, study, selection))), None)
