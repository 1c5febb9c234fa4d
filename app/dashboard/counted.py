"""From stored trials to counts, through the code that counts a file's rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from sqlalchemy import ColumnElement, case, select

from app.dashboard.pictures import learning_of
from app.quality.selection import Selection
from app.storage.columns import Columns, read_trials
from app.storage.database import Database
from app.storage.tables import ParticipantRow, TrialRow
from app.studies.study import Study
from models.counts import Counts
from models.tables import count_trials
from models.tables.cells import distinct, translate

COLUMNS: Columns = {
    "trial": (TrialRow.trial, pl.Int16),
    "phase": (TrialRow.phase, pl.Categorical),
    "stimulus": (TrialRow.stimulus, pl.Categorical),
    "coordinates": (TrialRow.coordinates, pl.Categorical),
    "category": (TrialRow.category, pl.Categorical),
    "response": (TrialRow.response, pl.Categorical),
    "rt_ms": (case((~TrialRow.interrupted, TrialRow.rt_ms)), pl.Float32),
}


def study_counts(database: Database, study: Study, selection: Selection) -> list[Counts]:
    """Of each condition that has trials, in the order of the design."""
    tables = trials_by_condition(database, study, selection.counted(study))
    return [count(study, trials) for trials in tables]


def count(study: Study, trials: pl.DataFrame) -> Counts:
    """One condition's counts. In its first few trials, a category may not have come up yet."""
    (counts,) = count_trials(trials)
    designed = learning_of(study).condition(str(counts.condition)).categories
    unmet = tuple(name for name in designed if name not in counts.categories)
    padding = ((0, 0), (0, 0), (0, len(unmet)))
    return replace(
        counts,
        categories=counts.categories + unmet,
        exemplars=np.pad(counts.exemplars, padding),
        responses=np.pad(counts.responses, padding),
    )


def trials_by_condition(
    database: Database, study: Study, who: ColumnElement[bool]
) -> Iterator[pl.DataFrame]:
    """What `count_trials` takes, with `rt_ms` unless interrupted. One table is held at a time."""
    people = select(ParticipantRow.condition, ParticipantRow.id, ParticipantRow.label)
    with database.read() as session:
        everyone = session.execute(people.where(who, ParticipantRow.trials_done > 0)).all()
    for condition in study.design.procedure.condition_names:
        own = {key: label for met, key, label in everyone if met == condition}
        if own and (trials := read_trials(database, own, COLUMNS)).height:
            name = pl.lit(condition, pl.Categorical)
            yield trials.with_columns(*_axes(study, trials), condition=name).drop("coordinates")


def _axes(study: Study, trials: pl.DataFrame) -> Iterator[pl.Series]:
    measured = study.design.analysis.coordinates
    source = trials["stimulus" if measured else "coordinates"]
    points = {text: measured[text] if measured else text.split() for text in distinct(source)}
    for axis, name in enumerate(study.design.procedure.dimensions):
        values = {text: float(point[axis]) for text, point in points.items()}
        yield translate(source, values, pl.Float64).alias(f"dim_{name}")
