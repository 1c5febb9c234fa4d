"""What a table for download is, and what a task adds to the exports that every study has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from app.design.design import Design
from app.export.columns import Column
from app.export.spreadsheet import Sheet
from app.quality.selection import Selection
from app.storage.database import Database
from app.studies.study import Study


@dataclass(frozen=True)
class Download:
    title: str
    description: str
    # The web process lists downloads, so this function imports anything heavy inside itself.
    sheet: Callable[[Database, Study, Selection], Sheet]


@dataclass(frozen=True)
class TaskExport:
    tables: Mapping[str, Download]  # of the participants who are counted
    command: str  # the one that analyzes this task's trial table
    report: str | None = None  # the endpoint that gives the results as one file
    trial_columns: Callable[[Design], Sequence[Column]] = lambda _: ()
    events: Mapping[str, str] = field(default_factory=dict)  # described, for the participant table
