"""A table with a row per stimulus and a column of counts per category."""

import polars as pl

from ..counts import Counts
from ..errors import InputError
from ..spelling import counted, label_key, listing
from .cells import Cells, among, distinct, repeats
from .coordinates import IDENTITY
from .layout import Columns
from .tally import count_totals

MOST = 10**12  # sums of counts stay exact in floating point


def without_sums(cells: Cells, columns: Columns, notes: list[str]) -> Cells:
    """Drops the rows in which a spreadsheet adds up the counts above."""
    keys = [columns.roles[role] for role in IDENTITY if role in columns.roles]
    if not keys:
        return cells
    named = pl.any_horizontal(among(cells.frame[key], ("total", "totals", "sum")) for key in keys)
    sums = pl.select(named).to_series()
    if sums.any():
        notes.append(f"Skipped {counted(int(sums.sum()), 'row')} of totals.")
    return cells.filter(~sums)


def read_totals(cells: Cells, frame: pl.DataFrame, columns: Columns) -> list[Counts]:
    """`frame` holds what both kinds of table have: names, coordinates and the category."""
    roles, category = columns.roles, frame["category"]
    identity = [role for role in IDENTITY if role in frame.columns]
    cells.refuse(
        repeats(frame.select(*identity, "category")),
        roles.get("stimulus") or next(iter(columns.dimensions.values())),
        "is the stimulus of an earlier row again. If the rows belong to different conditions or "
        "people, name that column (--column condition=NAME, --column participant=NAME)",
    )
    keys = {label_key(name): key for name, key in columns.counts.items()}
    if len(keys) < len(columns.counts):
        raise InputError(f"{cells.name} has two columns of counts for one category.")
    for name in distinct(category):
        if label_key(name) not in keys:
            problem = f"has no column of counts; there are counts for {listing(columns.counts)}"
            cells.refuse(category == name, roles["category"], problem)

    frequency = _frequency(cells, category, roles.get("frequency"))
    frame = frame.with_columns(frequency=frequency)
    spellings = {label_key(name): name for name in distinct(category)}
    for name, key in keys.items():
        # A condition with fewer categories than others leaves the spare columns empty.
        is_exemplar = (pl.col("category") == spellings[name]) if name in spellings else False
        trained = (is_exemplar & (pl.col("frequency") > 0)).any()
        by_condition = trained.over("condition") if "condition" in identity else trained
        in_use = frame.with_columns(in_use=by_condition)["in_use"]
        counts = cells.numbers(key, required=False, whole=True)
        cells.refuse(in_use & counts.is_null(), key, "is not a count; write 0 for none")
        cells.refuse(~counts.is_between(0, MOST), key, "is not a possible count")
        cells.refuse(
            ~in_use & (counts > 0),
            key,
            "counts answers in a category that no stimulus of this condition was trained in. If "
            "this column is no category, name those that are (--count CATEGORY=COLUMN)",
        )
        if name in spellings:
            frame = frame.with_columns(counts.fill_null(0).alias(f"n_{spellings[name]}"))
    return count_totals(frame)


def _frequency(cells: Cells, category: pl.Series, key: str | None) -> pl.Series:
    if key is None:
        return pl.repeat(1.0, len(cells), eager=True)
    frequency = cells.numbers(key, required=False)
    trained = category.is_not_null()
    cells.refuse(trained & frequency.is_null(), key, "gives no frequency for a trained stimulus")
    cells.refuse(~frequency.is_between(0, MOST), key, "is not a possible frequency")
    cells.refuse(~trained & (frequency > 0), key, "is the frequency of a stimulus with no category")
    return frequency.fill_null(0)
