"""A rectangle of text, as each file format delivers it, and where its header is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

# Bookkeeping columns. No column key can equal them, since keys hold no spaces.
ROW = "row number"
FILE = "file number"
TOP_ROWS = 60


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
    filled = [[place for place, cell in enumerate(row) if cell.strip()] for row in rows]
    if not any(filled):
        return None
    first = min(places[0] for places in filled if places)
    widths = [len(places) - (first in places) for places in filled]
    enough = 0.7 * max(widths)
    return next(index for index, width in enumerate(widths) if filled[index] and width >= enough)
