"""From a file to naming data: an archive's term file, or a color-naming study's trial table."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from ..errors import InputError
from ..spelling import listing
from ..tables import Cells, Source, choose_people, read_text
from ..tables.sources import locate
from .archives import is_term_file, read_archive
from .chart import BEST_EXAMPLE, EXTENT, NAMING, SCREEN
from .collecting import PHASES, collect_trials
from .naming import Naming

CHIP = r"([AJ]0|[B-I]([1-3]?[0-9]|40))"
COLOR = r"#[0-9a-f]{6}"
NEEDED = ("participant", "phase", "stimulus", "shown", "term")
OPTIONAL = ("condition", "selection", "kind", "finished", "excluded")


def read_naming(
    source: Source, language: int | None = None, *, unfinished: bool = False, excluded: bool = False
) -> list[Naming]:
    """One Naming per language of an archive, or per condition of a study.

    `unfinished` and `excluded` count those participants of a study too.
    """
    found = locate(source)
    if isinstance(found, Path) and found.is_dir():
        raise InputError(f"{found} is a folder. Name the file in it, such as term.txt.")
    if isinstance(found, Path) and is_term_file(found):
        namings = read_archive(found, language)
    else:
        cells = _read_trials(found)
        if language is not None:
            raise InputError(f"{cells.name} is a study's trial table, which has no languages.")
        cells, sample = choose_people(cells, unfinished, excluded)
        namings = [
            replace(naming, notes=(sample.statement, *naming.notes))
            for naming in collect_trials(_clean(cells))
        ]
        if not namings:
            raise InputError(f"{cells.name} holds no color names to fit. {sample.statement}")
    return namings


def _read_trials(source: Source) -> Cells:
    table = read_text(source)
    if missing := [key for key in NEEDED if key not in table.columns]:
        raise InputError(
            f"{table.name} is neither an archive's term file (language, speaker, chip and term, "
            f"separated by tabs) nor a color-naming export: it has no column {listing(missing)}."
        )
    return table.read([*NEEDED, *(key for key in OPTIONAL if key in table.columns)])


def _clean(cells: Cells) -> pl.DataFrame:
    phase = cells.text("phase").str.to_lowercase().str.replace(r"[ _]", "-")
    known = phase.is_in([SCREEN, *PHASES]).fill_null(False)
    cells.refuse(~known, "phase", f"is none of {SCREEN}, {', '.join(PHASES)}")
    naming = phase == NAMING
    chip, color = cells.text("stimulus").str.to_uppercase(), cells.text("shown").str.to_lowercase()
    cells.refuse(naming & _unlike(chip, CHIP), "stimulus", "is not a chip such as F17")
    cells.refuse(naming & _unlike(color, COLOR), "shown", "is not a color such as #228b56")
    selection = pl.repeat(None, len(cells), dtype=pl.String, eager=True)
    if "selection" in cells:
        # R writes an empty cell back as NA.
        selection = cells.text("selection").set(cells.is_missing("selection"), None)
        wrong = selection.is_not_null() & _unlike(selection, rf"(?i)({CHIP}={COLOR}(\s+|$))+")
        cells.refuse(wrong, "selection", "is not a list of chips such as F17=#228b56")
    else:
        cells.refuse(phase.is_in([BEST_EXAMPLE, EXTENT]), "phase", 'needs a column "selection"')
    return pl.select(
        participant=cells.labels("participant").cast(pl.String),
        condition=cells.labels("condition").cast(pl.String) if "condition" in cells else None,
        phase=phase,
        term=cells.text("term"),
        picked=pl.when(naming).then(chip + "=" + color).otherwise(selection).str.to_uppercase(),
    )


def _unlike(texts: pl.Series, pattern: str) -> pl.Series:
    return ~texts.str.contains(f"^(?:{pattern})$").fill_null(False)
