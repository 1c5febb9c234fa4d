"""From stored trials to counts, through the code that counts a file's rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from sqlalchemy import ColumnElement, select

from app.dashboard.pictures import learning_of
from app.quality.selection import Selection
from app.storage.database import Database
from app.storage.tables import ParticipantRow, TrialRow
from app.studies.study import Study
from models.counts import Counts
from models.tables import count_trials

PEOPLE_AT_ONCE = 50

COLUMNS = {
    "participant_id": pl.Int64,
    "trial": pl.Int16,
    "phase": pl.Categorical,
    "stimulus": pl.Categorical,
    "coordinates": pl.String,
    "category": pl.Categorical,
    "response": pl.Categorical,
    "rt_ms": pl.Float32,
    "interrupted": pl.Boolean,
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
    """What `count_trials` takes, with `rt_ms` and `interrupted`. One table is held at a time."""
    people = select(ParticipantRow.condition, ParticipantRow.id, ParticipantRow.label)
    with database.read() as session:
        everyone = session.execute(people.where(who, ParticipantRow.trials_done > 0)).all()
    for condition in study.design.procedure.condition_names:
        own = [(key, label) for met, key, label in everyone if met == condition]
        batches = [
            _trials(database, study, dict(own[start : start + PEOPLE_AT_ONCE]))
            for start in range(0, len(own), PEOPLE_AT_ONCE)
        ]
        if any(batch.height for batch in batches):
            yield pl.concat(batches).with_columns(condition=pl.lit(condition, pl.Categorical))


def _trials(database: Database, study: Study, labels: dict[int, str]) -> pl.DataFrame:
    query = select(*(getattr(TrialRow, name) for name in COLUMNS))
    with database.read() as session:
        result = session.connection().execute(query.where(TrialRow.participant_id.in_(labels)))
        rows = result.cursor.fetchall()  # The driver's own tuples take less than half the time.
    columns = list(zip(*rows, strict=True)) or [()] * len(COLUMNS)
    trials = pl.DataFrame(
        [
            pl.Series(name, values).cast(COLUMNS[name])
            for name, values in zip(COLUMNS, columns, strict=True)
        ]
    )
    if measured := study.design.analysis.coordinates:
        point = pl.col("stimulus").cast(pl.String).replace_strict(measured)
    else:
        point = pl.col("coordinates").str.split(" ")
    dimensions = enumerate(study.design.procedure.dimensions)
    return trials.with_columns(
        *(point.list.get(axis).cast(pl.Float64).alias(f"dim_{name}") for axis, name in dimensions),
        participant=pl.col("participant_id")
        .replace_strict(labels, return_dtype=pl.String)
        .cast(pl.Categorical),
    ).drop("participant_id", "coordinates")
