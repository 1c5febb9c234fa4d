"""The chart that participants see: 40 Munsell hues by 8 values, and 10 grays in column 0.

scripts/make_color_chart.py writes the table. This module loads without NumPy.
"""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROWS = "ABCDEFGHIJ"  # light to dark
HUES = 40
# The phases of a color-naming study's trial table.
SCREEN, NAMING, BEST_EXAMPLE, EXTENT = "screen", "naming", "best-example", "extent"


@dataclass(frozen=True)
class Chip:
    number: int  # 1-330 in reading order; the World Color Survey numbers its chips differently
    row: int
    column: int
    munsell: str
    color: str  # sRGB, as #rrggbb

    @property
    def label(self) -> str:
        return chip_label(self.row, self.column)


def chip_label(row: int, column: int) -> str:
    """A place on the grid as Berlin and Kay write it, such as F17."""
    return f"{ROWS[row]}{column}"


@cache
def chart() -> tuple[Chip, ...]:
    lines = Path(__file__).with_name("chart.csv").read_text(encoding="ascii").splitlines()
    return tuple(
        Chip(number, ROWS.index(row), int(column), munsell, color)
        for number, (row, column, munsell, color) in enumerate(csv.reader(lines[1:]), 1)
    )


@cache
def chips_by_label() -> dict[str, Chip]:
    return {chip.label: chip for chip in chart()}
