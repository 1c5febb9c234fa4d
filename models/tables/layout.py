"""How a table is laid out: what the user says, and what its header then means."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ..errors import InputError
from ..spelling import column_key, label, listing, quoted
from .sources import Source
from .text import TextTable

# Each role, and the other column names that are taken for it when its own is absent.
ROLES = {
    "participant": ("participant_id", "subject", "subject_id", "subject_nr", "subj", "ppt"),
    "condition": ("cond",),
    "phase": (),
    "trial": (),
    "stimulus": ("stimulus_id", "stim"),
    "category": (),
    "response": ("resp",),
    "key_group": (),
    "frequency": ("freq",),
}
STATUS = ("kind", "finished", "excluded")

Values = str | Sequence[str]


@dataclass(frozen=True)
class Layout:
    """What a table's header and values do not say by themselves. An export needs none of it."""

    dims: Values = ()  # the columns of coordinates; by default, those named dim_*
    columns: Mapping[str, str] = field(default_factory=dict)  # role -> column, or "" for none
    counts: Mapping[str, str] = field(default_factory=dict)  # category -> column; default n_*
    training: Values = ()  # the phase labels that mean training
    test: Values = ()
    responses: Mapping[str, str] = field(default_factory=dict)  # key or GROUP:key -> category
    where: Mapping[str, Values] = field(default_factory=dict)  # keep only rows with these values
    drop: Mapping[str, Values] = field(default_factory=dict)
    coordinates: Source | None = None  # a table of measured coordinates, by stimulus
    sheet: str | None = None
    unfinished: bool = False  # count these people too
    excluded: bool = False


@dataclass(frozen=True)
class Columns:
    """The keys of the columns in use."""

    roles: dict[str, str]
    dimensions: dict[str, str]
    counts: dict[str, str]  # by category; empty for a table of trials


def several(values: object) -> list[str]:
    """One value or many, as a list."""
    return [*map(str, values)] if isinstance(values, list | tuple | set) else [str(values)]


def find_roles(
    table: TextTable, named: Mapping[str, str], taken: Collection[str] = ()
) -> dict[str, str]:
    """`taken` are columns with another use: a dimension may well be called frequency."""
    if unknown := named.keys() - ROLES.keys():
        raise InputError(f"No column can be the {listing(unknown)}. Roles are {listing(ROLES)}.")
    roles = {role: column_key(column) for role, column in named.items() if column}
    for role, aliases in ROLES.items():
        used = {*roles.values(), *taken}
        free = [key for key in (role, *aliases) if key in table.columns and key not in used]
        if free and role not in named:
            roles[role] = free[0]
    return roles


def find_dimensions(table: TextTable, dims: Values) -> dict[str, str]:
    names = dims.split(",") if isinstance(dims, str) else dims
    keys = [column_key(name) for name in names if name.strip()]
    keys = [f"dim_{key}" if f"dim_{key}" in table.columns else key for key in keys]
    if len(set(keys)) < len(keys):
        raise InputError(f"A dimension is named twice in {listing(names)}.")
    keys = keys or [key for key in table.columns if key.startswith("dim_")]
    return {key.removeprefix("dim_"): key for key in keys}


def find_counts(table: TextTable) -> dict[str, str]:
    return {
        label(re.sub(r"^.[\s_]+", "", header)): key
        for key, header in table.columns.items()
        if key.startswith("n_") and key != "n_"
    }


def find_columns(table: TextTable, layout: Layout) -> Columns:
    dimensions = find_dimensions(table, layout.dims)
    roles = find_roles(table, layout.columns, dimensions.values())
    counts = {label(str(name)): column_key(column) for name, column in layout.counts.items()}
    if not counts and "response" not in roles:
        counts = find_counts(table)
    # Measured coordinates replace the table's own, which are then not read.
    measured = layout.coordinates is not None
    dimensions = {} if measured else dimensions

    def lacks(what: str, advice: str) -> InputError:
        columns = listing(table.columns.values(), 40)
        return InputError(f"{table.name} has no {what}. {advice}. Its columns are {columns}.")

    if not counts and "response" not in roles:
        raise lacks(
            'column "response" (a row per trial) or "n_1", "n_2" (counts per category)',
            "Say which column holds the responses (--column response=NAME)",
        )
    if "category" not in roles:
        advice = "Say which column holds the trained category (--column category=NAME)"
        raise lacks('column "category"', advice)
    if measured and "stimulus" not in roles:
        advice = "Say which column names the stimuli (--column stimulus=NAME)"
        raise lacks('column "stimulus" to match the coordinates to', advice)
    if not measured and not dimensions:
        advice = 'Say which columns are the dimensions (--dims A,B, or dims=["A", "B"] in Python)'
        raise lacks('columns named "dim_..."', advice)
    if "response" in roles and roles["response"] == roles["category"]:
        raise InputError(f"Column {quoted(roles['category'])} cannot be category and response.")
    unused = ("phase", "trial", "response", "key_group") if counts else ("frequency",)
    return Columns({r: key for r, key in roles.items() if r not in unused}, dimensions, counts)
