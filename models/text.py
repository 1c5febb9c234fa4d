"""Results as plain text, for a terminal or a notebook."""

import textwrap
from collections.abc import Sequence
from html import escape


class Readable:
    """A notebook shows `repr`, which should explain a result as well as `print` does."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return preformatted(str(self))


def preformatted(text: str) -> str:
    """HTML in which sentences break between words, and tables scroll instead of breaking."""

    def wrapped(line: str) -> str:
        indent = line.removesuffix(line.lstrip())
        return line if "  " in line.strip() else textwrap.fill(line, 96, subsequent_indent=indent)

    lines = "\n".join(map(wrapped, text.splitlines()))
    return f'<pre style="white-space: pre; overflow-x: auto">{escape(lines)}</pre>'


def number(value: float) -> str:
    return f"{value:.3f}" if value == 0 or 0.001 <= abs(value) < 1e5 else f"{value:.2e}"


def interval(low: float, high: float) -> str:
    return f"[{number(low)}, {number(high)}]"


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Indented columns, without those that are empty."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    lines = ("  ".join(map(str.ljust, row, widths)) for row in zip(*columns, strict=True))
    return "\n".join(f"  {line}".rstrip() for line in lines)


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
