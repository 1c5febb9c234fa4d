"""Many trials at once, as a table for analysis. It loads Polars, so only workers import it."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import polars as pl
from sqlalchemy import ColumnElement, SQLColumnExpression, Text, cast, func, select

from app.storage.database import Database
from app.storage.tables import TrialRow

PEOPLE_AT_ONCE = 100

# By name: what to select, and the type that it gets.
Columns = Mapping[str, tuple[SQLColumnExpression[Any], type[pl.DataType]]]


def read_trials(
    database: Database, labels: Mapping[int, str], columns: Columns, *only: ColumnElement[bool]
) -> pl.DataFrame:
    """`participant` and `columns`, for the people whose `labels` are given by id."""
    columns = {"participant": (TrialRow.participant_id, pl.Int64), **columns}
    schema = {name: dtype for name, (_, dtype) in columns.items()}
    # A column arrives three times as fast in one JSON array as it does in a tuple for each row.
    as_array = func.json_group_array if database.is_sqlite else func.json_agg
    query = select(*(cast(as_array(column), Text) for column, _ in columns.values())).where(*only)
    batches, people = [pl.DataFrame(schema=schema)], iter(labels)
    while some := list(islice(people, PEOPLE_AT_ONCE)):
        with database.read() as session:
            arrays = session.execute(query.where(TrialRow.participant_id.in_(some))).one()
        batches.append(pl.DataFrame(map(_decoded, schema, schema.values(), arrays)))
    named = pl.col("participant").replace_strict(labels, default=None, return_dtype=pl.Categorical)
    return pl.concat(batches).with_columns(named)


def _decoded(name: str, dtype: type[pl.DataType], array: str | None) -> pl.Series:
    values = pl.Series(name, [array], pl.String).str.json_decode(pl.List(dtype))
    return values.explode(empty_as_null=False, keep_nulls=False)
