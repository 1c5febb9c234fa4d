"""A first look at a table, for a form on which someone says what its columns mean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..spelling import label_key, natural_order
from .layout import find_counts, find_dimensions, find_roles
from .phases import TEST, TRAINING
from .sources import Source, expand
from .text import read_text

MOST_VALUES = 24
MOST_COLUMNS = 300
MOST_FILES = 40
PREVIEW_ROWS = 5


@dataclass(frozen=True)
class Survey:
    files: int
    columns: dict[str, str]  # key -> header
    preview: list[list[str | None]]
    values: dict[str, list[str]]  # the commonest of each column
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
    seen: dict[str, Counter[str]] = {key: Counter() for key in keys}
    preview = []
    for table in tables:
        own = [key for key in keys if key in table.columns]
        cells = table.read(own or keys)
        if table is fullest:
            preview = [
                [row[key] for key in keys] for row in cells.frame.head(PREVIEW_ROWS).to_dicts()
            ]
        for key in own:
            tally = cells.frame[key].drop_nulls().alias("value").value_counts(sort=True)
            seen[key].update(dict(tally.head(MOST_VALUES).rows()))
    values = {key: _commonest(tally) for key, tally in seen.items()}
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


def _commonest(tally: Counter[str]) -> list[str]:
    """A column of keys may also hold every typed answer of a questionnaire."""
    spellings = {label_key(value): value for value, _ in reversed(tally.most_common(MOST_VALUES))}
    return sorted(spellings.values(), key=natural_order)
