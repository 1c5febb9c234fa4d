"""pandas and polars DataFrames, as the same text that a file would give."""

from typing import Any

import polars as pl

from ..errors import InputError
from ..spelling import quoted
from .grid import ROW, TOP_ROWS, Grid


def read_frame(frame: Any, name: str) -> Grid:
    if not isinstance(frame, pl.DataFrame):
        # After groupby or set_index, columns such as `stimulus` are in the index.
        levels = [level for level in frame.index.names if level and level not in frame.columns]
        frame = frame.reset_index(levels) if levels else frame
    header = [str(column) for column in frame.columns]

    def load(columns: dict[str, int]) -> pl.DataFrame:
        loaded = {key: _text(frame, at) for key, at in columns.items()}
        for key, column in loaded.items():
            if column is None:
                raise InputError(f"{name}, column {quoted(key)} holds neither text nor numbers.")
        return pl.DataFrame(loaded).with_row_index(ROW, 1)

    head = frame.head(TOP_ROWS)
    rows = head.rows() if isinstance(head, pl.DataFrame) else head.to_numpy().tolist()
    top = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return Grid(name, [header, *top], load)


def _text(frame: Any, position: int) -> pl.Series | None:
    try:
        if isinstance(frame, pl.DataFrame):
            return frame.to_series(position).cast(pl.String).cast(pl.Categorical)
        codes, values = frame.iloc[:, position].factorize()  # -1, the last place, is missing
        return pl.Series([*map(str, values), None], dtype=pl.Categorical).gather(codes)
    except (TypeError, pl.exceptions.PolarsError):
        return None
