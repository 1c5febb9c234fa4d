"""CSV and TSV files. Only the top is decoded here; polars then streams the columns asked for."""

import csv
import io
from collections import Counter
from itertools import islice
from pathlib import Path

import chardet
import polars as pl

from ..errors import InputError
from ..spelling import quoted
from .grid import ROW, SAMPLE_ROWS, TOP_ROWS, Grid, find_header
from .sources import File, name_of, open_file

SEPARATORS = "\t;,|"
HEAD_BYTES = 8_000_000
# What spreadsheets and experiment software save. Rarer code pages only attract wrong guesses.
UTF8 = ("ascii", "utf-8", "utf-8-sig")
ENCODINGS = (*UTF8, "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030", "big5")
BEYOND = "beyond the header"


def read_delimited(file: File) -> Grid:
    name = name_of(file)
    with open_file(file) as stream:
        head = stream.read(HEAD_BYTES)
    encoding = chardet.detect(head, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        advice = "Save it as CSV (UTF-8) or as .xlsx"
        raise InputError(f"{name} is not a table that can be read. {advice}.")
    # The top of a file may be plain ASCII where the rest is not.
    encoding = "utf-8-sig" if encoding.lower() in UTF8 else encoding
    text = head[:500_000].decode(encoding, "ignore")
    line_end = "\r" if "\r" in text and "\n" not in text else "\n"
    lines = [line + "\n" for line in text.split(line_end, 4 * TOP_ROWS)[: 4 * TOP_ROWS]]
    present = [separator for separator in SEPARATORS if separator in text] or [","]
    separator, rows, ends = max(
        ((separator, *_parse(lines, separator)) for separator in present),
        key=lambda reading: _regularity(reading[1]),
    )
    header = find_header(rows)
    if header is None:
        raise InputError(f"{name} is empty.")
    width = len(rows[header])

    def load(columns: dict[str, int]) -> pl.DataFrame:
        try:
            frame = (
                pl.scan_csv(
                    _as_utf8(file, encoding),
                    has_header=False,
                    separator=separator,
                    eol_char=line_end,
                    skip_lines=ends[header],
                    schema={str(place): pl.Categorical for place in range(width + 1)},
                    missing_columns="insert",
                    extra_columns="ignore",
                    truncate_ragged_lines=True,
                    raise_if_empty=False,
                    glob=False,
                    row_index_name=ROW,
                    row_index_offset=header + 2,
                )
                .select(
                    ROW,
                    *(pl.col(str(at)).alias(key) for key, at in {**columns, BEYOND: width}.items()),
                )
                .collect(engine="streaming")
            )
        except (pl.exceptions.PolarsError, UnicodeError) as error:
            raise InputError(_diagnosis(file, encoding, separator)) from error
        _refuse_long_rows(frame, name)
        return frame.drop(BEYOND)

    return Grid(name, rows[header : header + SAMPLE_ROWS], load, decimal_comma=separator == ";")


def _as_utf8(file: File, encoding: str) -> Path | bytes:
    if encoding in UTF8:
        return file if isinstance(file, Path) else file.content
    with open_file(file) as stream:
        return stream.read().decode(encoding).encode()


def _parse(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the line on which each ends."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], []
    try:
        for row in islice(reader, TOP_ROWS):
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error:
        pass  # The rows so far are enough to judge the separator by.
    return rows, ends


def _regularity(rows: list[list[str]]) -> int:
    """The number of cells in rows of the most common width. The right separator gives most."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max((width * count for width, count in widths.items()), default=0)


def _refuse_long_rows(frame: pl.DataFrame, name: str) -> None:
    if frame[BEYOND].null_count() == frame.height:
        return
    long = frame.filter(pl.col(BEYOND).cast(pl.String).str.strip_chars() != "")
    if long.height:
        raise InputError(
            f"{name}, row {long[ROW][0]}: {quoted(long[BEYOND][0])} stands beyond the last named "
            "column. Name every column, and put quotes around a value that holds the separator."
        )


def _diagnosis(file: File, encoding: str, separator: str) -> str:
    """Finds the row that polars could not read, since its own message gives a byte offset."""
    where, problem = "", "has a stray quotation mark"
    with io.TextIOWrapper(open_file(file), encoding, errors="replace", newline="") as lines:
        for number, line in enumerate(lines, 1):
            if "\ufffd" in line:
                return f"{name_of(file)}, row {number} mixes encodings. Save it as CSV (UTF-8)."
            if not where and line.count('"') % 2:
                where = f", row {number}"
    return (
        f"{name_of(file)}{where} {problem}. A value that holds one, or a {quoted(separator)}, "
        'goes in quotes with its own quotes doubled: "5"" wide".'
    )
