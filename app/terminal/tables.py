"""Tables, sentences and progress in a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from rich import box
from rich.console import Console
from rich.measure import Measurement
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from models import text
from models.spelling import printable

MOST_STYLED_ROWS = 200  # Rich takes a millisecond a row
WIDEST = 10_000

# A text, or a text with a detail that goes below it.
Cell = str | tuple[str, str]


def say(sentence: str = "", style: str = "") -> None:
    console = Console()
    console.print(Text(printable(sentence), style), soft_wrap=not console.is_terminal)


def show_table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]], labels: int
) -> None:
    """The first `labels` columns hold names, the others numbers. Empty columns are left out."""
    say(title, "bold")
    if len(rows) > MOST_STYLED_ROWS:
        lines = [[printable(c if isinstance(c, str) else " ".join(c)) for c in row] for row in rows]
        print(text.table([*map(printable, header)], lines))
        return
    table = _table(header, rows, labels)
    # Wider than the window if need be: a number cut short would be a wrong number.
    Console(width=_width(table)).print(table)


def is_too_wide(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bool:
    return _width(_table(header, rows, 0)) > Console().width


def _table(header: Sequence[str], rows: Sequence[Sequence[Cell]], labels: int) -> Table:
    used = [place for place in range(len(header)) if any(row[place] for row in rows)]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place in used:
        table.add_column(_styled(header[place]), justify="left" if place < labels else "right")
    for row in rows:
        table.add_row(*(_styled(row[place]) for place in used))
    return table


def _width(table: Table) -> int:
    console = Console(width=WIDEST)
    return Measurement.get(console, console.options, table).maximum


def _styled(cell: Cell) -> Text:
    if isinstance(cell, str):
        return Text(printable(cell))
    return Text.assemble(printable(cell[0]), (f"\n{printable(cell[1])}", "dim"))


@contextmanager
def progress() -> Iterator[Callable[[str, float | None], None]]:
    """Gives a function that shows a step, and how far the work is if that is known."""
    if not sys.stderr.isatty():
        once = cache(lambda step: print(f"{step}...", file=sys.stderr))
        yield lambda step, _: once(step)
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda step, fraction: bar.update(
            task, description=step, completed=fraction, total=None if fraction is None else 1
        )
