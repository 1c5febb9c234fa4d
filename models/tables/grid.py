"""A rectangle of text, as each file format delivers it, and where its header is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

# Bookkeeping columns. No column key can equal them, since keys hold no spaces.
ROW = "row number"
FILE = "file number"
TOP_ROWS = 60  # searched for the header
SAMPLE_ROWS = 30  # kept of them


@dataclass(frozen=True)
class Grid:
    name: str
    top: Sequence[Sequence[str]]  # the header, then the first rows below it
    # Takes {key: position}, and gives those columns as Categorical text, with ROW.
    load: Callable[[dict[str, int]], pl.DataFrame]
    decimal_comma: bool = False


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row that is about as full as the fullest; titles and notes above it are not.

    The first column is not counted: titles stand in it, and R and pandas leave it unnamed.
    """
    filled = [bytes(map(bool, map(str.strip, row))) for row in rows]
    first = min((row.index(1) for row in filled if 1 in row), default=None)
    if first is None:
        return None
    widths = [row.count(1, first + 1) for row in filled]
    enough = 0.7 * max(widths)
    return next(at for at, width in enumerate(widths) if 1 in filled[at] and width >= enough)
