"""A Psych-DS archive: the trial table, its description and codebook, and a README."""

import io
import json
import re
import time
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from app.export.columns import Column
from app.export.methods import describe_study
from app.export.registry import TASK_EXPORTS
from app.export.spreadsheet import csv_lines
from app.export.tables import columns_of_trials, trials
from app.quality.selection import Selection
from app.storage.database import Database
from app.studies.study import Study

README = """\
# {name}

{description}

## Methods

{methods}

## Data

`{path}` has a row per trial for every {kind} participant who did not withdraw.
Those who did not finish or were excluded are in it too: see the columns `finished` and `excluded`.
To analyze it: `categorylab {command} {path}`.

An empty cell is a missing value, and `NA` is text. Text that a spreadsheet would run as a formula
has an apostrophe before it.

{codebook}
"""


class _Pipe(io.RawIOBase):
    """What `zipfile` has written since it was last emptied."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: Any) -> int:
        self.held += data
        return len(data)

    def empty(self) -> bytes:
        data, self.held = bytes(self.held), bytearray()
        return data


def archive(database: Database, study: Study, selection: Selection) -> Iterator[bytes]:
    path = f"data/study-{re.sub('[^A-Za-z0-9]', '', study.slug)}_data.csv"
    columns = columns_of_trials(study)
    label = "" if selection.kind == "real" else f" ({selection.kind} participants)"
    name = study.design.title + label
    description = study.design.description or f"The trials of the study {study.slug}."
    with database.read() as session:
        methods = describe_study(session, study, selection)
    readme = README.format(
        name=name,
        description=description,
        methods=methods,
        path=path,
        kind=selection.kind,
        command=TASK_EXPORTS[study.design.procedure.task].command,
        codebook=markdown_codebook(columns),
    )
    metadata = {
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "name": name,
        "description": description,
        "measurementTechnique": methods,
        "variableMeasured": [
            {"@type": "PropertyValue", "name": column.name, "description": column.description}
            | ({"unitText": column.unit} if column.unit else {})
            for column in columns
        ],
    }
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as files:
        files.writestr(_member("dataset_description.json"), json.dumps(metadata, indent=2) + "\n")
        files.writestr(_member("README.md"), readme)
        with files.open(_member(path), "w", force_zip64=True) as data:
            for chunk in csv_lines(trials(database, study, selection)):
                data.write(chunk)
                yield pipe.empty()
    yield pipe.empty()


def _member(path: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(path, time.localtime()[:6])
    member.compress_type = zipfile.ZIP_DEFLATED
    member.external_attr = 0o644 << 16
    return member


def markdown_codebook(columns: Sequence[Column]) -> str:
    rows = (f"| `{column.name}` | {column.description} |" for column in columns)
    return "\n".join(["| Column | Holds |", "|---|---|", *rows])
