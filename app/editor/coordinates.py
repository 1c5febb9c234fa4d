"""A table that gives each stimulus its coordinates, and perhaps its category."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from app.stimuli.family import MAX_STIMULI
from app.storage.database import Database
from models.errors import InputError
from models.spelling import column_key, label_key, listing, natural_order

NAME_COLUMNS = ("stimulus", "image", "file", "filename", "file_name", "picture", "name")
IMAGE_SUFFIX = re.compile(r"\.(png|jpe?g|gif|webp|bmp|tiff?|avif)$", re.IGNORECASE)


@dataclass(frozen=True)
class Placed:
    dimensions: list[str]
    coordinates: dict[str, list[float]]
    categories: dict[str, list[str]]  # empty without a column `category`
    unused: list[str]  # the other columns, as they are headed


def stimulus_name(filename: str) -> str:
    """A file's name without its folder and its suffix."""
    return IMAGE_SUFFIX.sub("", re.split(r"[/\\]", filename)[-1]).strip()


def place(
    filename: str, content: bytes, stimuli: Sequence[str], dimensions: Sequence[str] = ()
) -> Placed:
    """Without `dimensions`, they are the columns named dim_*, or else all that hold numbers."""
    from models.tables import Upload, read_text

    table = read_text(Upload(filename, content))
    key = next((key for key in NAME_COLUMNS if key in table.columns), None)
    if key is None:
        raise InputError(
            f'{filename} needs a column "stimulus" or "image" with the names. '
            f"Its columns are {listing(table.columns.values())}."
        )
    others = [other for other in table.columns if other not in (*NAME_COLUMNS, "category")]
    marked = [other for other in others if other.startswith("dim_")]
    asked = [f"dim_{name}" if f"dim_{name}" in marked else column_key(name) for name in dimensions]
    numeric = [other for other in others if table.holds_numbers(other)]
    columns = asked or marked or numeric
    if not columns:
        raise InputError(f"{filename} needs a column of numbers for each dimension.")
    cells = table.read([key, *columns, *table.columns.keys() & {"category"}])
    if len(cells) > MAX_STIMULI:
        raise InputError(f"{filename} has {len(cells):,} rows. The limit is {MAX_STIMULI} stimuli.")
    spelled = _spellings(stimuli)
    written = cells.text(key)
    names = written.replace_strict(
        {text: spelled.get(_key(text)) for text in written.drop_nulls()},
        default=None,
        return_dtype=written.dtype,
    )
    cells.refuse(names.is_null(), key, f"is none of the stimuli, which are {listing(stimuli, 6)}")
    cells.refuse(~names.is_first_distinct(), key, "is listed twice")
    if missing := [name for name in stimuli if name not in names]:
        raise InputError(f"{filename} has no row for {listing(missing)}.")
    points = zip(names, *map(cells.numbers, columns), strict=True)
    labels = cells.labels("category", missing=True).to_list() if "category" in cells else []
    return Placed(
        dimensions=[*map(_dimension_name, columns)],
        coordinates={name: point for name, *point in points},
        categories={
            label: [name for name, own in zip(names, labels, strict=True) if own == label]
            for label in sorted(set(filter(None, labels)), key=natural_order)
        },
        unused=[table.columns[other] for other in others if other not in columns],
    )


def place_as_json(
    _: Database, filename: str, content: bytes, stimuli: list[str], dimensions: list[str]
) -> Iterator[bytes]:
    """For `Jobs.stream`: the table reader is too heavy for the process that takes responses."""
    yield json.dumps(asdict(place(filename, content, stimuli, dimensions))).encode()


def _dimension_name(column: str) -> str:
    """The header "Wing span (cm)" gives wing_span_cm."""
    letters = (c if f"_{c}".isidentifier() else " " for c in column.removeprefix("dim_"))
    return column_key("".join(letters))


def _key(name: str) -> str:
    return label_key(stimulus_name(name))


def _spellings(stimuli: Sequence[str]) -> dict[str, str]:
    """A spreadsheet saves 010 as 10, which is taken for it unless another stimulus is meant."""
    bare = [(_key(name).lstrip("0") or "0", name) for name in stimuli if name.isdecimal()]
    unique = dict(bare) if len(dict(bare)) == len(bare) else {}
    return unique | {_key(name): name for name in stimuli}
