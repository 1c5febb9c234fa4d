"""From clean rows to naming data: the step that the dashboard and every file reader share."""

from dataclasses import replace

import numpy as np
import polars as pl

from ..tables.cells import recode, translate
from ..tables.limits import within
from .chart import BEST_EXAMPLE, EXTENT, NAMING, chart, chips_by_label
from .naming import Chips, Choices, Naming
from .spaces import css_to_xyz
from .terms import term_key, tidy_term

PHASES = NAMING, BEST_EXAMPLE, EXTENT
MOST_TERMS = 5000
MOST_COLORS = 1000
ROWS_AT_ONCE = 20_000


def collect_trials(trials: pl.DataFrame) -> list[Naming]:
    """One Naming per condition that has naming answers.

    Columns of text: participant, condition, phase, term, and `picked`, which lists chips with
    their displayed colors: "F17=#228b56 F18=#3b8767".
    """
    trials = trials.cast(
        dict.fromkeys(("participant", "condition", "phase", "term"), pl.Categorical)
    )
    used = trials["phase"].is_in(PHASES) & trials["term"].is_not_null()
    terms = recode(
        trials["term"].set(~used, None), usual_spellings(trials["term"].filter(used)).get
    )
    trials, namings = trials.with_columns(terms), []
    for condition in trials["condition"].unique().sort():
        own = pl.col("condition").eq_missing(condition) & pl.col("term").is_not_null()
        rows = pl.concat(_spread(part.filter(own)) for part in trials.iter_slices(ROWS_AT_ONCE))
        if (rows["phase"] == NAMING).any():
            chips, places = _displayed_chips(rows)
            rows = rows.with_columns(chip=translate(rows["picked"], places, pl.UInt16))
            namings.append(collect(rows, chips, str(condition or "Color naming")))
    return namings


def usual_spellings(typed: pl.Series) -> dict[str, str]:
    """Each spelling, mapped to the most frequent one that differs only in case and spacing."""
    uses = sorted(typed.value_counts().iter_rows(), key=lambda use: (-use[1], use[0].swapcase()))
    usual: dict[str, str] = {}
    return {
        spelling: usual.setdefault(key, tidy_term(spelling))
        for spelling, _ in uses
        if (key := term_key(spelling))
    }


def collect(rows: pl.DataFrame, chips: Chips, title: str, language: int | None = None) -> Naming:
    """Rows of participant, phase, chip (an index into `chips`) and term. Their order is lost.

    Terms come out by falling frequency. One that names no chip is dropped, with a note.
    """
    uses = rows["term"].filter(rows["phase"] == NAMING).value_counts().cast({"term": pl.String})
    terms = uses.sort("count", "term", descending=[True, False])["term"]
    within(len(terms), MOST_TERMS, title, "terms")
    participants = rows["participant"].unique().cast(pl.String).sort()
    person = pl.col("participant").cast(pl.Enum(participants)).to_physical().cast(pl.Int64)
    term = pl.col("term").cast(pl.Enum(terms), strict=False).to_physical()
    # As one number, a choice is sorted in a fraction of the time and memory.
    cell = (person * len(chips) + pl.col("chip")) * len(terms) + term

    def choices(phase: str) -> Choices:
        parts = (part.filter(phase=phase) for part in rows.iter_slices(10 * ROWS_AT_ONCE))
        cells = np.concatenate([part.select(cell.drop_nulls()).to_series() for part in parts])
        cells.sort()
        once = cells if phase == NAMING else cells[np.diff(cells, prepend=-1) > 0]
        return Choices(*np.unravel_index(once, (len(participants), len(chips), len(terms))))

    given, best, extents = map(choices, PHASES)
    naming = Naming(title, language, chips, tuple(participants), tuple(terms), given, best, extents)
    if unused := sorted(set(rows["term"].unique()) - set(terms)):
        note = (
            f"Left out best examples and extents of terms that name no chip: {', '.join(unused)}."
        )
        return replace(naming, notes=(note,))
    return naming


def _spread(trials: pl.DataFrame) -> pl.DataFrame:
    """A row for each chip picked. Extents make many, so that only a few are text at a time."""
    picks = trials.select("participant", "phase", "term", pl.col("picked").str.extract_all(r"\S+"))
    return picks.explode("picked").drop_nulls().cast({"picked": pl.Categorical})


def _displayed_chips(rows: pl.DataFrame) -> tuple[Chips, dict[str, int]]:
    """The chart in its displayed colors, and the index in it of each "F17=#228b56".

    A chip that was shown in several colors stands again, after the chart, for each further one.
    """
    uses = rows["picked"].value_counts().cast({"picked": pl.String})
    shown = uses.sort("count", "picked", descending=True)["picked"]
    within(len(shown), MOST_COLORS, "The input", "displayed colors")
    chips, places = list(chart()), {}
    unseen = {chip.label: place for place, chip in enumerate(chips)}
    for picked in shown:
        label, color = picked.split("=")
        place = places[picked] = unseen.pop(label, len(chips))
        chips[place : place + 1] = [replace(chips_by_label()[label], color=color)]
    numbers, grid_rows, columns = np.array([(c.number, c.row, c.column) for c in chips]).T
    return Chips(numbers, grid_rows, columns, css_to_xyz(chip.color for chip in chips)), places
