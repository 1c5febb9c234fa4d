"""Where each row's stimulus lies: by the table's own columns, or by measured coordinates."""

import polars as pl

from ..errors import InputError
from ..spelling import label_key
from .cells import Cells, distinct, recode, repeats
from .layout import Columns, Layout, Values, find_dimensions, find_roles
from .sources import Source
from .text import read_text

IDENTITY = ("condition", "participant", "stimulus")


def read_coordinates(source: Source, dims: Values = ()) -> pl.DataFrame:
    """A table of `stimulus` and a number per dimension; `participant` and `condition` may vary it.

    The dimensions are `dims`, or else the columns named dim_*, or else the others with numbers.
    """
    table = read_text(source)
    roles = {role: key for role, key in find_roles(table, {}).items() if role in IDENTITY}
    roles.setdefault("stimulus", "stimulus")
    taken = {*roles.values(), "category"}
    others = {key: key for key in table.columns if key not in taken and table.holds_numbers(key)}
    dimensions = find_dimensions(table, dims) or others
    cells = table.read([*roles.values(), *dimensions.values()])
    if not dimensions or not len(cells):
        raise InputError(f"{table.name} needs a row per stimulus and a column per dimension.")
    for key in roles.values():
        cells.refuse(cells.frame[key].is_null(), key, "needs a name")
    names = pl.DataFrame({role: cells.labels(key).cast(pl.String) for role, key in roles.items()})
    cells.refuse(repeats(names), roles["stimulus"], "is listed twice")
    return names.with_columns(_numbers(cells, dimensions))


def place_stimuli(
    cells: Cells, names: pl.DataFrame, columns: Columns, layout: Layout
) -> pl.DataFrame:
    """Adds a column dim_NAME per dimension to `names`, and `stimulus` if it has none."""
    if layout.coordinates is not None:
        measured = read_coordinates(layout.coordinates, layout.dims)
        return _look_up(cells, names, measured, columns.roles["stimulus"])
    points = pl.DataFrame(_numbers(cells, columns.dimensions))
    if "stimulus" not in names.columns:
        return names.with_columns(_named_by_position(points), *points)
    frame = names.with_columns(*points)
    identity = [role for role in IDENTITY if role in names.columns]
    if frame.select(*identity, *points.columns).n_unique() > frame.n_unique(identity):
        moved = repeats(frame.select(identity)) & ~repeats(frame.select(*identity, *points))
        cells.refuse(
            moved,
            columns.roles["stimulus"],
            "has other coordinates in an earlier row. If this column does not identify stimuli, "
            "leave it out (--column stimulus=); if conditions differ, name their column "
            "(--column condition=NAME)",
        )
    return frame


def _numbers(cells: Cells, dimensions: dict[str, str]) -> list[pl.Series]:
    return [cells.numbers(key).alias(f"dim_{name}") for name, key in dimensions.items()]


def _named_by_position(points: pl.DataFrame) -> pl.Series:
    places = points.unique()
    names = [", ".join(str(x + 0.0).removesuffix(".0") for x in row) for row in places.iter_rows()]
    places = places.with_columns(stimulus=pl.Series(names, dtype=pl.Enum(names)))
    return points.join(places, on=points.columns, how="left", maintain_order="left")["stimulus"]


def _look_up(cells: Cells, names: pl.DataFrame, measured: pl.DataFrame, key: str) -> pl.DataFrame:
    identity = [role for role in IDENTITY if role in measured.columns]
    for role in identity:
        if role not in names.columns:
            raise InputError(f"The coordinates are given by {role}, but {cells.name} has none.")
        measured = measured.with_columns(_spelled_as(measured[role], names[role]))
    frame = names.join(measured, on=identity, how="left", maintain_order="left")
    cells.refuse(frame.to_series(-1).is_null(), key, "is not in the table of coordinates")
    return frame


def _spelled_as(column: pl.Series, model: pl.Series) -> pl.Series:
    """Null for the names that `model` lacks."""
    spellings = {label_key(name): name for name in distinct(model)}
    respelled = recode(column, lambda name: spellings.get(label_key(name)))
    return respelled.cast(pl.String).cast(model.dtype)
