"""Numbers as people write them."""

import math
import re
import unicodedata
from collections.abc import Collection

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_ONE_MARK = re.compile(r"[-+]?[0-9]*([.,])[0-9]+([eE][-+]?[0-9]+)?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([., ])[0-9]{3}(\1[0-9]{3})*([.,][0-9]+)?")
_EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def to_number(text: str) -> float | None:
    """A single point or comma is the decimal mark; see `doubtful` for when that is unsafe."""
    text = _plain(text)
    if not _ONE_MARK.fullmatch(text) and (grouped := _GROUPED.fullmatch(text)):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) and math.isfinite(float(text)) else None


def doubtful(texts: Collection[str], decimal_marks: str) -> list[str]:
    """Those like 1,234, unless their mark is known to be the decimal mark.

    The other numbers of the column say which it is; failing that, `decimal_marks` does.
    """
    plain = {text: _plain(text) for text in texts}
    either = {text: match[1] for text in texts if (match := _EITHER.fullmatch(plain[text]))}
    shown = {_decimal_mark(plain[text]) for text in texts if text not in either} - {None}
    return [text for text, mark in either.items() if mark not in (shown or decimal_marks)]


def _decimal_mark(text: str) -> str | None:
    """The last mark, unless it is there twice: in 1,200,000 the comma sets off thousands."""
    marks = re.findall("[.,]", text)
    if not marks:
        return None
    return str(marks[-1]) if marks.count(marks[-1]) == 1 else ".,".replace(marks[-1], "")
