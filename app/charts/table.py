"""A table under a figure, which also downloads as CSV."""

import base64
import math
from collections.abc import Sequence
from dataclasses import dataclass

from app.export.spreadsheet import Sheet, cell, spreadsheet


@dataclass(frozen=True)
class Table:
    """Cells are text, Python numbers or None. The page rounds numbers; the file keeps them."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    @property
    def csv_url(self) -> str:
        """The file itself as an address, so that it downloads from a report too."""
        sheet = Sheet(self.columns, [([cell(value) for value in row] for row in self.rows)])
        return f"data:text/csv;base64,{base64.b64encode(b''.join(spreadsheet(sheet))).decode()}"

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], int | float) for row in self.rows)

    @staticmethod
    def shown(value: object) -> str:
        match value:
            case None:
                return ""
            case bool():
                return "yes" if value else "no"
            case int():
                return f"{value:,}"
            case float():
                return number(value, 3)
            case _:
                return str(value)


def number(value: float, decimals: int = 2) -> str:
    """Fewer decimals for large values, and more for those that would read as 0."""
    size = abs(value)
    if math.isnan(value):
        return ""
    if size >= 100:
        decimals = 1 if size < 10_000 else 0
    elif 1e-6 < size < 10**-decimals / 2:
        decimals = 1 - math.floor(math.log10(size))
    return f"{value:z,.{decimals}f}".replace("-", "−")
