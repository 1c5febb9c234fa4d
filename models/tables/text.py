"""From any one source to a table of text with named columns."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import polars as pl

from ..errors import InputError
from ..spelling import cell_text, column_key, listing, quoted
from . import limits
from .cells import Cells, recode
from .delimited import read_delimited
from .frames import read_frame
from .grid import FILE, Grid
from .sources import File, Source, locate, name_of, open_file, size_of
from .workbook import read_workbook


class TextTable:
    """A table whose header has been found. Its rows are loaded by `read`."""

    def __init__(self, grid: Grid) -> None:
        limits.within(len(grid.top[0]), limits.COLUMNS, grid.name, "columns")
        self.name = grid.name
        self.grid = grid
        self._headers = [cell_text(cell) or "" for cell in grid.top[0]]
        self._keys = [column_key(header) for header in self._headers]

    @cached_property
    def columns(self) -> dict[str, str]:
        """Each column's key, with its header as written."""
        return {key: header for key, header in zip(self._keys, self._headers, strict=True) if key}

    def is_repeated(self, key: str) -> bool:
        return self._keys.count(key) > 1

    def position(self, key: str) -> int:
        if key not in self.columns:
            raise InputError(
                f"{self.name} has no column {quoted(key)}. "
                f"Its columns are {listing(self.columns.values(), 40)}."
            )
        if self.is_repeated(key):
            raise InputError(f"{self.name} has more than one column {quoted(self.columns[key])}.")
        return self._keys.index(key)

    def first_values(self, key: str) -> list[str]:
        """The distinct values in a column's first rows."""
        at = self._keys.index(key)
        cells = (cell_text(row[at]) for row in self.grid.top[1:] if at < len(row))
        return list(dict.fromkeys(filter(None, cells)))

    def holds_numbers(self, key: str) -> bool:
        """Whether a column's first rows have a digit, as a column of remarks mostly has not."""
        return any(map(str.isdigit, "".join(self.first_values(key))))

    def read(self, columns: Iterable[str] | None = None) -> Cells:
        return read_together([self], self.columns if columns is None else columns)


def read_text(source: Source, sheet: str | None = None) -> TextTable:
    """Finds the encoding, separator and header of a CSV, TSV or .xlsx file, or takes a frame."""
    found = locate(source)
    if not isinstance(found, File):
        return TextTable(read_frame(found, "DataFrame"))
    limits.within(size_of(found), limits.BYTES, name_of(found), "bytes")
    with open_file(found) as stream:
        zipped = stream.read(4) == b"PK\x03\x04"
    return TextTable(read_workbook(found, sheet) if zipped else read_delimited(found))


def read_together(tables: Sequence[TextTable], columns: Iterable[str]) -> Cells:
    """The rows of all the tables, one below the other. Each must have all the columns."""
    keys = list(dict.fromkeys(columns))
    parts, rows = [], 0
    for table in tables:
        parts.append(table.grid.load({key: table.position(key) for key in keys}))
        rows += parts[-1].height
        limits.within(rows, limits.ROWS, "The input", "rows")
    files = pl.int_range(len(parts), dtype=pl.UInt16, eager=True).alias(FILE)
    frame = pl.concat(parts, rechunk=len(parts) > 1).with_columns(
        files.repeat_by(pl.Series([part.height for part in parts])).explode().drop_nulls()
    )
    frame = frame.with_columns(recode(frame[key], cell_text) for key in keys)
    headers = {key: tables[0].columns[key] for key in keys}
    blank = pl.all_horizontal(frame[key].is_null() for key in keys)
    # Files joined end to end repeat their header.
    repeated = pl.all_horizontal(frame[key].eq_missing(headers[key]) for key in keys)
    cells = Cells(
        frame,
        tuple(table.name for table in tables),
        headers,
        decimal_comma=all(table.grid.decimal_comma for table in tables),
    )
    return cells.filter(~frame.select(blank | repeated).to_series())
