"""Whom an analysis counts: people of one kind who finished and were not excluded."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from ..spelling import counted, listing
from .cells import Cells, distinct

KINDS = {"real", "pilot", "simulated"}


@dataclass(frozen=True)
class Sample:
    statement: str
    left_out: dict[str, str]  # participant -> "unfinished" or "excluded"
    kind: str | None


def choose_people(
    cells: Cells, unfinished: bool = False, excluded: bool = False, key: str | None = "participant"
) -> tuple[Cells, Sample]:
    """`key` is the participant column, and `unfinished` and `excluded` count those people too."""
    kind = _only_kind(cells)
    reasons = {}
    if "finished" in cells and not unfinished:
        reasons["unfinished"] = ~cells.flags("finished").fill_null(True)
    if "excluded" in cells and not excluded:
        reasons["excluded"] = cells.flags("excluded").fill_null(False)

    if key is None or key not in cells:
        statement = "Counted all responses together, since the table names no participants."
        if reasons and (out := pl.select(pl.any_horizontal(*reasons.values())).to_series()).any():
            statement += f" Left out {counted(int(out.sum()), 'unfinished or excluded row')}."
            cells = cells.filter(~out)
        return cells, Sample(statement, {}, kind)

    people = cells.labels(key)
    cells.refuse(people.is_null(), key, "names no participant")
    left_out: dict[str, str] = {}
    for reason, rows in reasons.items():
        if marked := distinct(people.filter(rows)):
            column = reason.removeprefix("un")
            problem = (
                "differs from another row of this participant. If the column is about trials, "
                f"count everyone and filter the rows (--include {reason} --drop {column}=VALUE)"
            )
            cells.refuse(people.is_in(marked) & ~rows & ~cells.is_missing(column), column, problem)
            left_out |= dict.fromkeys(marked, reason)
    everyone = counted(people.n_unique(), f"{kind} participant" if kind else "participant")
    if not left_out:
        return cells, Sample(f"Counted {everyone}.", {}, kind)
    why = " and ".join(f"{n:,} {reason}" for reason, n in Counter(left_out.values()).items())
    statement = f"Counted {people.n_unique() - len(left_out):,} of {everyone}; left out {why}."
    return cells.filter(~people.is_in(list(left_out))), Sample(statement, left_out, kind)


def _only_kind(cells: Cells) -> str | None:
    """Other people's tables may use a column `kind` for something else, which is let be."""
    if "kind" not in cells:
        return None
    column = cells.labels("kind")
    kinds = [kind for kind in distinct(column) if kind.lower() in KINDS]
    if len(kinds) > 1:
        problem = f"mixes with other kinds of participant: {listing(kinds)}"
        cells.refuse(column == kinds[1], "kind", f"{problem}. Choose one (--where kind=real)")
    return kinds[0].lower() if kinds else None
