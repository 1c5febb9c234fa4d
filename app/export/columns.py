"""A column of an export: its name, what the codebook says of it, and where its values are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, SQLColumnExpression

from app.export.spreadsheet import cell


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    description: str
    source: SQLColumnExpression[Any]
    convert: Callable[[Any], object] | None = None  # never given an empty value
    unit: str | None = None

    def cells(self, stored: Sequence[Any]) -> list[str]:
        """Most columns have a few values many times, so each is formatted once."""
        convert = self.convert
        texts = {
            value: cell(convert(value) if convert and value is not None else value)
            for value in set(stored)
        }
        return [texts[value] for value in stored]


def cells_of(columns: Sequence[Column], rows: Sequence[Row[Any]]) -> list[tuple[str, ...]]:
    """`rows` were selected by the columns' sources, in order."""
    stored = zip(*rows, strict=True)
    return list(zip(*map(Column.cells, columns, stored), strict=True))
