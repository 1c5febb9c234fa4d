"""A first look at a table, for a form on which someone says what its columns mean."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..spelling import label_key
from .cells import distinct
from .layout import find_counts, find_dimensions, find_roles
from .phases import TEST, TRAINING
from .sources import Source, expand
from .text import read_text

MOST_VALUES = 40
MOST_COLUMNS = 300
MOST_FILES = 40
PREVIEW_ROWS = 5


@dataclass(frozen=True)
class Survey:
    files: int
    columns: dict[str, str]  # key -> header
    preview: list[list[str | None]]
    values: dict[str, list[str]]  # of the columns that have few
    # What the reader takes things for unless it is told otherwise.
    roles: dict[str, str]
    dims: list[str]
    counts: dict[str, str]
    phases: dict[str, str]


def survey(source: Source | Sequence[Source], sheet: str | None = None) -> Survey:
    """Values are gathered from files spread over the set, since people differ in condition."""
    sources = expand(source)
    tables = [read_text(one, sheet) for one in sources[:: 1 + len(sources) // MOST_FILES]]
    fullest = max(tables, key=lambda table: len(table.columns))
    keys = [key for key in fullest.columns if not fullest.is_repeated(key)][:MOST_COLUMNS]
    if not keys:
        raise InputError(f"{fullest.name} has no column with a name of its own.")
    seen: dict[str, dict[str, str]] = {key: {} for key in keys}
    preview = []
    for table in tables:
        own = [key for key in keys if key in table.columns]
        cells = table.read(own or keys)
        if table is fullest:
            preview = [
                [row[key] for key in keys] for row in cells.frame.head(PREVIEW_ROWS).to_dicts()
            ]
        for key in own:
            for value in distinct(cells.frame[key])[: 2 * MOST_VALUES]:
                seen[key].setdefault(label_key(value), value)
    values = {key: [*found.values()] for key, found in seen.items() if len(found) <= MOST_VALUES}
    meanings = dict.fromkeys(TRAINING, "training") | dict.fromkeys(TEST, "test")
    return Survey(
        files=len(sources),
        columns={key: fullest.columns[key] for key in keys},
        preview=preview,
        values=values,
        roles=find_roles(fullest, {}),
        dims=[*find_dimensions(fullest, ()).values()],
        counts=find_counts(fullest),
        phases=meanings,
    )
