"""The tables of a category-learning study, from the same counts and analysis as its dashboard."""

from typing import TYPE_CHECKING

from app.export.download import Download, TaskExport
from app.export.spreadsheet import Sheet, sheet_of
from app.quality.selection import Selection
from app.storage.database import Database
from app.studies.study import Study

if TYPE_CHECKING:
    from models.counts import Counts


def _conditions(database: Database, study: Study, selection: Selection) -> "list[Counts]":
    from app.dashboard.counted import study_counts

    return study_counts(database, study, selection)


def _counts(database: Database, study: Study, selection: Selection) -> Sheet:
    from models.records import count_records

    conditions = _conditions(database, study, selection)
    first_rows = [next(count_records(counts))[0] for counts in conditions]
    header = sheet_of(first_rows, ["participant", "condition", "stimulus"]).header
    people = (records for counts in conditions for records in count_records(counts))
    return Sheet(header, (rows for records in people for rows in sheet_of(records, header).batches))


def _stimuli(database: Database, study: Study, selection: Selection) -> Sheet:
    from models.analysis import analyze
    from models.records import stimulus_records

    records = []
    for counts in _conditions(database, study, selection):
        (found,) = analyze(counts, "gcm", pooled_only=True).conditions
        records += stimulus_records(counts, found.pooled.values())
    return sheet_of(records, ["condition", "stimulus"])


def _fits(database: Database, study: Study, selection: Selection) -> Sheet:
    """Without the comparison of models, which takes longest and adds no fit to this table."""
    from models.analysis import analyze
    from models.fits import fit

    records = []
    for counts in _conditions(database, study, selection):
        (found,) = analyze(counts, pooled_only=True).conditions
        if found.pooled:
            records += [
                one.row() for one in (*found.pooled.values(), *fit(counts, by="participant"))
            ]
    return sheet_of(records, ["model", "method", "condition", "participant"])


LEARNING = TaskExport(
    command="fit",
    report="dashboard.report",
    tables={
        "counts": Download(
            "Counts",
            "A row per participant and stimulus: how often each category was answered at test.",
            _counts,
        ),
        "stimuli": Download(
            "Stimuli",
            "A row per condition and stimulus: total counts, proportions with their intervals, "
            "and the GCM's prediction.",
            _stimuli,
        ),
        "fits": Download(
            "Fits",
            "Every model's parameters for each condition, and the GCM's for each participant, "
            "with intervals.",
            _fits,
        ),
    },
)
