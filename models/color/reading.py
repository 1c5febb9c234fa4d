"""From a file to naming data: an archive's term file, or a color-naming study's trial table."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from ..errors import InputError
from ..spelling import listing
from ..tables import Cells, Source, choose_people, read_text
from ..tables.cells import among, recode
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
    source: Source,
    language: int | str | None = None,
    *,
    unfinished: bool = False,
    excluded: bool = False,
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
    phase = recode(cells.frame["phase"], lambda text: re.sub("[ _]", "-", text.lower()))
    unknown = ~among(phase, [SCREEN, *PHASES])
    cells.refuse(unknown, "phase", f"is none of {SCREEN}, {', '.join(PHASES)}")
    naming = among(phase, [NAMING])
    chip, color = _matching(cells, "stimulus", CHIP), _matching(cells, "shown", COLOR)
    cells.refuse(naming & chip.is_null(), "stimulus", "is not a chip such as F17")
    cells.refuse(naming & color.is_null(), "shown", "is not a color such as #228b56")
    selection = pl.repeat(None, len(cells), dtype=pl.String, eager=True)
    if "selection" in cells:
        selection = _matching(cells, "selection", rf"({CHIP}={COLOR}(\s+|$))+")
        # R writes an empty cell back as NA.
        wrong = selection.is_null() & ~cells.is_missing("selection")
        cells.refuse(wrong, "selection", "is not a list of chips such as F17=#228b56")
    else:
        cells.refuse(among(phase, [BEST_EXAMPLE, EXTENT]), "phase", 'needs a column "selection"')
    return pl.select(
        participant=cells.labels("participant"),
        condition=cells.labels("condition") if "condition" in cells else None,
        phase=phase,
        term=cells.frame["term"],
        picked=pl.when(naming).then(chip + "=" + color).otherwise(selection),
    )


def _matching(cells: Cells, key: str, pattern: str) -> pl.Series:
    """A column in capitals, with null for each cell that the pattern does not describe."""
    text = pl.lit(cells.text(key))
    matches = text.str.contains(f"(?i)^(?:{pattern})$")
    return pl.select(pl.when(matches).then(text.str.to_uppercase())).to_series()
