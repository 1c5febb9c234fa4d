"""`read_table`: from files or frames to the counts of each condition."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import polars as pl

from ..counts import Counts
from ..errors import InputError
from ..spelling import column_key, counted, label_key, listing, quoted
from .cells import Cells, among, distinct
from .coordinates import IDENTITY, place_stimuli
from .grid import FILE
from .layout import STATUS, Columns, Layout, find_columns, several
from .people import Sample, choose_people
from .phases import keep_trials, refuse_overlooked_phases
from .sources import Source, expand
from .text import read_text, read_together
from .totals import read_totals, without_sums
from .trials import read_trials

OPTIONAL = ("participant", "condition", "stimulus", "trial", "frequency")


class Table(list[Counts]):
    """The counts of each condition, with whom they include and what was assumed."""

    def __init__(
        self, conditions: Iterable[Counts], sample: Sample, notes: list[str], measured: bool
    ) -> None:
        super().__init__(conditions)
        self.statement = sample.statement
        self.left_out = sample.left_out
        self.kind = sample.kind
        self.notes = notes
        self.measured = measured

    def __repr__(self) -> str:
        lines = [
            f"{counts.condition or 'All data'}: {int(counts.responses.sum()):,} test responses to "
            f"{len(counts.stimuli)} stimuli; dimensions {', '.join(counts.dimensions)}; "
            f"categories {', '.join(counts.categories)}"
            for counts in self
        ]
        return "\n".join([*lines, self.statement, *self.notes])


def read_table(
    source: Source | Sequence[Source], layout: Layout | None = None, **options: Any
) -> Table:
    """Reads a table of trials or of counts, from files, a folder, a zip archive or DataFrames.

    `options` are the fields of `Layout`, such as `dims=["size", "angle"]`.
    """
    layout = replace(layout or Layout(), **options)
    notes: list[str] = []
    cells, columns, measured = _load(source, layout, notes)
    cells = _filtered(cells, layout, notes)
    if columns.counts:
        cells = without_sums(cells, columns, notes)
    else:
        cells = keep_trials(cells, columns, layout, notes)
    cells, columns = _settle_optional_columns(cells, columns, layout, notes)
    person = columns.roles.get("participant")
    cells, sample = choose_people(cells, layout.unfinished, layout.excluded, person)
    if not len(cells):
        advice = " They can be counted (--include unfinished, --include excluded)."
        why = f" {sample.statement}{advice}" if sample.left_out else ""
        raise InputError(" ".join([f"{cells.name} has no rows left to fit.{why}", *notes]))

    frame = place_stimuli(cells, _names(cells, columns), columns, layout)
    if columns.counts:
        conditions = read_totals(cells, frame, columns)
    else:
        conditions = read_trials(cells, frame, columns, layout, notes)
    for counts in conditions:
        _check_structure(counts, cells.name, notes)
    return Table(conditions, sample, notes, measured)


def _load(
    source: Source | Sequence[Source], layout: Layout, notes: list[str]
) -> tuple[Cells, Columns, bool]:
    """The columns in use, and whether the coordinates are known to be measured."""
    tables = [read_text(found, layout.sheet) for found in expand(source)]
    fullest = max(tables, key=lambda table: len(table.columns))
    columns = find_columns(fullest, layout)
    refuse_overlooked_phases(fullest, columns, layout)
    keys = [*columns.roles.values(), *columns.dimensions.values(), *columns.counts.values()]
    keys += [column_key(name) for name in (*layout.where, *layout.drop)]
    cells = read_together(tables, keys + [key for key in STATUS if key in fullest.columns])
    if not len(cells):
        raise InputError(f"{cells.name} has a header but no rows.")
    for role, key in columns.roles.items():
        if key != role and role not in layout.columns:
            notes.append(f"Took column {quoted(cells.headers[key])} as the {role}.")
    # An export keeps the levels under another name when measured coordinates took their place.
    replaced = all(f"level_{name}" in fullest.columns for name in columns.dimensions)
    return cells, columns, layout.coordinates is not None or replaced


def _filtered(cells: Cells, layout: Layout, notes: list[str]) -> Cells:
    keep = pl.repeat(True, len(cells), eager=True)
    for wanted, filters in ((True, layout.where), (False, layout.drop)):
        for name, values in filters.items():
            column = cells.frame[column_key(name)]
            for value in several(values):
                # A misspelled value would silently keep or drop the wrong rows.
                if not among(column, [value]).any():
                    raise InputError(
                        f"No row has {quoted(value)} in column {quoted(name)}, "
                        f"which holds {listing(distinct(column)) or 'nothing'}."
                    )
            keep &= among(column, several(values)) == wanted
    if not keep.all():
        notes.append(f"The filters left out {counted(int((~keep).sum()), 'row')}.")
    return cells.filter(keep)


def _settle_optional_columns(
    cells: Cells, columns: Columns, layout: Layout, notes: list[str]
) -> tuple[Cells, Columns]:
    """An empty column is no column. Without participants, each of several files is one."""
    needed = () if layout.coordinates is None else ("stimulus",)
    roles = {
        role: key
        for role, key in columns.roles.items()
        if role not in OPTIONAL or role in needed or not cells.is_missing(key).all()
    }
    if "participant" not in roles and "participant" not in layout.columns and len(cells.files) > 1:
        people = [PurePath(name).stem for name in cells.files]
        if len({label_key(person) for person in people}) < len(people):
            people = [f"{number}: {name}" for number, name in enumerate(cells.files, 1)]
        column = pl.Series("file name", people, pl.Enum(people)).gather(cells.frame[FILE])
        headers = cells.headers | {column.name: column.name}
        cells = replace(cells, frame=cells.frame.with_columns(column), headers=headers)
        roles["participant"] = column.name
        notes.append("Each file counts as one participant, named after the file.")
    return cells, replace(columns, roles=roles)


def _names(cells: Cells, columns: Columns) -> pl.DataFrame:
    roles = columns.roles
    names = {role: cells.labels(roles[role]) for role in IDENTITY if role in roles}
    for role, column in names.items():
        cells.refuse(column.is_null(), roles[role], f"names no {role}")
    return pl.DataFrame({**names, "category": cells.labels(roles["category"], missing=True)})


def _check_structure(counts: Counts, name: str, notes: list[str]) -> None:
    where = name if counts.condition is None else f"{name}, condition {quoted(counts.condition)},"
    if counts.exemplars.any(axis=(0, 1)).sum() < 2:
        raise InputError(f"{where} needs trained stimuli in at least two categories.")
    trained = counts.exemplars > 0
    if (trained.any(axis=0).sum(axis=-1) > trained.sum(axis=-1).max(axis=0)).any():
        notes.append(
            f"In {where} people learned different categories for the same stimulus, and each is "
            "fitted with their own. If these are conditions, name their column "
            "(--column condition=NAME)."
        )
