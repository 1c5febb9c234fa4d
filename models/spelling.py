"""Users' text: when two spellings mean the same, and how it goes into cells and messages."""

import re
import unicodedata
from collections.abc import Iterable

# How R, pandas, jsPsych, PsychoPy and Excel write a missing value.
MISSING = frozenset({"na", "nan", "<na>", "n/a", "#n/a", "null", "none", "undefined"})

# Text that a spreadsheet would run as a formula. A negative number is none. Text that looks
# guarded already matches too, which makes the guard reversible.
_FORMULA = re.compile(r"'*(?!-[0-9]+(\.[0-9]+)?\Z)([\t\r]|\s*[=+\-@＝＋－＠])")
_WHOLE = re.compile(r"(-?\d+)[.,]0+")


def guarded(text: str) -> str:
    """Text for a CSV file. An apostrophe before a formula makes a spreadsheet show it as text."""
    return f"'{text}" if _FORMULA.match(text) else text


def cell_text(cell: str) -> str | None:
    """A cell without its padding or formula guard; None if nothing is left."""
    text = cell.strip()
    return (text[1:] if text.startswith("'") and _FORMULA.match(text) else text) or None


def label(text: str) -> str:
    """pandas writes category 1 as 1.0 in a column that has gaps."""
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else text


def label_key(text: object) -> str:
    return label(" ".join(unicodedata.normalize("NFKC", str(text)).casefold().split()))


def column_key(header: str) -> str:
    return re.sub(r"[\s_]+", "_", unicodedata.normalize("NFKC", header).casefold().strip())


def natural_order(text: str) -> tuple[list[tuple[int, str]], str]:
    """A sort key that puts "s2" before "s10"."""
    parts = re.split(r"([0-9]+)", text.casefold())
    return [(len(part) if place % 2 else 0, part) for place, part in enumerate(parts)], text


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would take for a command."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def quoted(text: object) -> str:
    """A user's text for a message: short, and on one line."""
    line = printable(str(text)[:61])
    return f'"{line[:57]}..."' if len(line) > 60 else f'"{line}"'


def listing(texts: Iterable[object], most: int = 12) -> str:
    items = list(texts)
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(quoted(text) for text in items[:most]) + rest


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"
