"""From stored trials to naming data, through the code that collects a file's rows."""

import polars as pl
from sqlalchemy import case, select

from app.quality.selection import Selection
from app.storage.columns import Columns, read_trials
from app.storage.database import Database
from app.storage.tables import ParticipantRow, TrialRow
from app.studies.study import Study
from models.color.chart import NAMING
from models.color.collecting import PHASES, collect_trials
from models.color.naming import Naming
from models.color.terms import merger
from models.tables.cells import recode

PICKED = case(
    (TrialRow.phase == NAMING, TrialRow.stimulus + "=" + TrialRow.shown), else_=TrialRow.selection
)
COLUMNS: Columns = {
    "phase": (TrialRow.phase, pl.Categorical),
    "spelling": (TrialRow.response, pl.Categorical),
    "picked": (PICKED, pl.String),
}


def study_trials(database: Database, study: Study, selection: Selection) -> pl.DataFrame:
    """What `collect_trials` takes, with each term's `spelling` before the study's merges."""
    people = select(ParticipantRow.id, ParticipantRow.label).where(selection.counted(study))
    with database.read() as session:
        labels = dict(session.execute(people).all())
    answered = TrialRow.phase.in_(PHASES) & TrialRow.response.is_not(None)
    trials = read_trials(database, labels, COLUMNS, answered)
    (condition,) = study.design.procedure.condition_names
    return trials.with_columns(
        condition=pl.lit(condition, pl.Categorical),
        term=recode(trials["spelling"], merger(study.design.analysis.merges)),
    )


def study_naming(database: Database, study: Study, selection: Selection) -> Naming | None:
    """None until somebody has named a chip."""
    return next(iter(collect_trials(study_trials(database, study, selection))), None)
