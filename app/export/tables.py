"""The tables of a study, read a batch of participants at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Select, select

from app.export.columns import Column, cells_of
from app.export.download import Download
from app.export.participants import participant_columns
from app.export.registry import TASK_EXPORTS
from app.export.spreadsheet import Sheet, sheet_of
from app.export.trials import trial_columns
from app.quality.selection import Selection
from app.storage.database import Database
from app.storage.tables import ParticipantRow, TrialRow, VersionRow
from app.studies.study import Study, design_of

BATCH_TRIALS = 1500
BATCH_PEOPLE = 200


def columns_of_trials(study: Study) -> list[Column]:
    own = TASK_EXPORTS[study.design.procedure.task].trial_columns(study.design)
    return [*trial_columns(study.design), *own]


def columns_of_participants(database: Database, study: Study) -> list[Column]:
    seen = select(ParticipantRow.version_id).where(ParticipantRow.study_id == study.id)
    versions = select(VersionRow.id).where(VersionRow.id.in_(seen)).order_by(VersionRow.created_at)
    with database.read() as session:
        designs = (design_of(session, version) for version in session.scalars(versions).all())
        return participant_columns(
            [*designs, study.design], TASK_EXPORTS[study.design.procedure.task].events
        )


def trials(database: Database, study: Study, selection: Selection) -> Sheet:
    query = select().join_from(ParticipantRow, TrialRow).order_by(ParticipantRow.id, TrialRow.trial)
    return _sheet(database, study, selection, columns_of_trials(study), query)


def participants(database: Database, study: Study, selection: Selection) -> Sheet:
    query = select().select_from(ParticipantRow).order_by(ParticipantRow.id)
    return _sheet(database, study, selection, columns_of_participants(database, study), query)


def codebook(database: Database, study: Study, _: Selection) -> Sheet:
    described = {
        "trials": columns_of_trials(study),
        "participants": columns_of_participants(database, study),
    }
    return sheet_of(
        [
            {"table": table, "column": c.name, "description": c.description, "unit": c.unit}
            for table, columns in described.items()
            for c in columns
        ]
    )


# These hold everyone of one kind, and say in columns who finished and who is excluded.
RECORDS = {
    "trials": Download("Trials", "A row per trial: what was shown, answered and timed.", trials),
    "participants": Download(
        "Participants", "A row per person: progress, flags, keys and answers.", participants
    ),
    "codebook": Download("Codebook", "What each column of these two tables holds.", codebook),
}


def downloads(study: Study) -> dict[str, Download]:
    return {**RECORDS, **TASK_EXPORTS[study.design.procedure.task].tables}


def _sheet(
    database: Database,
    study: Study,
    selection: Selection,
    columns: list[Column],
    query: Select[Any],
) -> Sheet:
    query = query.add_columns(*(column.source.label(None) for column in columns))

    def batches() -> Iterator[Sequence[Sequence[str]]]:
        # No transaction stays open while the reader is slow: a withdrawal would wait for it.
        for people in _groups(database, study, selection):
            with database.read() as session:
                rows = (
                    session.connection().execute(query.where(ParticipantRow.id.in_(people))).all()
                )
            yield cells_of(columns, rows)

    return Sheet([column.name for column in columns], batches())


def _groups(database: Database, study: Study, selection: Selection) -> Iterator[list[int]]:
    """Condition by condition in the design's order, which `fit` then shares with the dashboard."""
    person = ParticipantRow
    everyone = select(person.id, person.condition, person.trials_done).order_by(person.id)
    with database.read() as session:
        people = session.execute(everyone.where(selection.everyone(study))).all()
    conditions: dict[str, list[list[int]]] = {c: [] for c in study.design.procedure.condition_names}
    sizes: Counter[str] = Counter()
    for number, condition, trials_done in people:
        groups = conditions.setdefault(condition, [])
        if not groups or sizes[condition] >= BATCH_TRIALS or len(groups[-1]) >= BATCH_PEOPLE:
            groups.append([])
            sizes[condition] = 0
        groups[-1].append(number)
        sizes[condition] += trials_done
    return chain.from_iterable(conditions.values())
