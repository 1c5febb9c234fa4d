"""CSV that Excel, R and pandas all read as meant."""

import codecs
import csv
import io
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from models.spelling import guarded


@dataclass(frozen=True)
class Sheet:
    """A table that is produced a batch of rows at a time. The rows hold `cell`s."""

    header: Sequence[str]
    batches: Iterable[Iterable[Sequence[str]]]


def cell(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return guarded(value)
        case bool():
            return "TRUE" if value else "FALSE"  # R takes the lower case for text
        case float():
            return "" if math.isnan(value) else str(value).removesuffix(".0")
        case datetime():
            return value.isoformat(timespec="seconds") + "Z"
        case _:
            return str(value)


def sheet_of(records: Sequence[Mapping[str, object]], header: Iterable[str] = ()) -> Sheet:
    """A column for each name in `header` or in any record."""
    names = [*dict.fromkeys([*header, *(name for record in records for name in record)])]
    return Sheet(names, [([cell(record.get(name)) for name in names] for record in records)])


def with_constants(sheet: Sheet, values: Mapping[str, object]) -> Sheet:
    """Adds columns that are the same in every row."""
    cells = [cell(value) for value in values.values()]
    batches = (([*row, *cells] for row in batch) for batch in sheet.batches)
    return Sheet([*sheet.header, *values], batches)


def csv_lines(sheet: Sheet) -> Iterator[bytes]:
    """UTF-8, with each line break before its row, so that the last line is never blank."""
    yield _lines([[guarded(name) for name in sheet.header]])
    for batch in sheet.batches:
        if lines := _lines(batch):
            yield b"\r\n" + lines


def spreadsheet(sheet: Sheet) -> Iterator[bytes]:
    """With the byte-order mark by which Excel knows UTF-8."""
    yield codecs.BOM_UTF8
    yield from csv_lines(sheet)
    yield b"\r\n"


def _lines(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().removesuffix("\r\n").encode()
