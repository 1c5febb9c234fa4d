"""Rows of text that know where they came from, read as labels, numbers or flags.

A column has few distinct values however long it is, so each is interpreted once, in Python.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Self

import polars as pl

from ..errors import InputError
from ..spelling import MISSING, label, label_key, quoted
from .grid import FILE, ROW
from .numbers import doubtful, to_number

FLAGS = dict.fromkeys(("true", "t", "yes", "y", "1", "wahr", "vrai"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "falsch", "faux"), False
)


def distinct(column: pl.Series) -> list[Any]:
    """A column's values in order of first appearance, without null."""
    return column.unique(maintain_order=True).drop_nulls().to_list()


def repeats(frame: pl.DataFrame) -> pl.Series:
    """Whether each row equals an earlier one."""
    return ~frame.select(pl.struct(pl.all()).is_first_distinct()).to_series()


def translate(column: pl.Series, meanings: dict[str, Any], dtype: Any) -> pl.Series:
    """Looks each value up in `meanings`, which holds them all."""
    codes = column.cast(pl.Enum([*meanings])).to_physical()
    return pl.Series(column.name, list(meanings.values()), dtype).gather(codes)


def recode(column: pl.Series, change: Callable[[str], str | None]) -> pl.Series:
    """A column of text with each value changed, as an Enum."""
    meanings = {text: change(text) for text in distinct(column)}
    texts = dict.fromkeys(filter(None, meanings.values()))
    return translate(column, meanings, pl.Enum([*texts]))


def among(column: pl.Series, values: Collection[object]) -> pl.Series:
    """Whether each cell is one of `values`, in any spelling. "" stands for an empty cell."""
    keys = {label_key(value) for value in values}
    meanings = {text: label_key(text) in keys for text in distinct(column)}
    return translate(column, meanings, pl.Boolean).fill_null("" in keys)


@dataclass(frozen=True)
class Cells:
    frame: pl.DataFrame  # a column of text per key, with ROW and FILE
    files: tuple[str, ...]
    headers: dict[str, str]
    decimal_comma: bool

    def __len__(self) -> int:
        return self.frame.height

    def __contains__(self, key: object) -> bool:
        return key in self.headers

    @property
    def name(self) -> str:
        return self.files[0] if len(self.files) == 1 else f"The set of {len(self.files):,} files"

    def filter(self, keep: pl.Series) -> Self:
        return self if keep.all() else replace(self, frame=self.frame.filter(keep))

    def place(self, index: int) -> str:
        return f"{self.files[self.frame[FILE][index]]}, row {self.frame[ROW][index]}"

    def refuse(self, wrong: pl.Series, key: str, problem: str) -> None:
        """Raises at the first wrong row. `problem` goes on from the cell: "is not a number"."""
        if wrong.any():
            index = wrong.arg_true()[0]
            value = self.frame[key][index]
            raise InputError(
                f"{self.place(index)}, column {quoted(self.headers[key])}: "
                f"{'an empty cell' if value is None else quoted(value)} {problem}."
            )

    def text(self, key: str) -> pl.Series:
        return self.frame[key].cast(pl.String)

    def is_missing(self, key: str) -> pl.Series:
        return among(self.frame[key], MISSING | {""})

    def labels(self, key: str, missing: bool = False) -> pl.Series:
        """Spellings that differ in case or spacing all take the first one's."""
        spellings: dict[str, str | None] = dict.fromkeys(MISSING) if missing else {}
        column = self.frame[key]
        # Where labels count up past 999, a spreadsheet's 1,000 is not another spelling of 1.
        texts = distinct(column)
        thousands = set(doubtful(texts, "")) if "999" in texts else set()

        def spelled(text: str) -> str | None:
            return text if text in thousands else spellings.setdefault(label_key(text), label(text))

        return recode(column, spelled)

    def numbers(self, key: str, required: bool = True, whole: bool = False) -> pl.Series:
        column = self.frame[key]
        texts = distinct(column)
        numbers = translate(column, {text: to_number(text) for text in texts}, pl.Float64)
        wrong = numbers.is_null() if required else numbers.is_null() & ~self.is_missing(key)
        self.refuse(wrong, key, "is not a number")
        if unclear := doubtful(texts, "" if whole else ".," if self.decimal_comma else "."):
            problem = "could be a decimal or thousands. Write numbers like 1234 or 1.2340"
            self.refuse(column.is_in(unclear), key, problem)
        if whole:
            self.refuse(numbers != numbers.floor(), key, "is not a whole number")
        return numbers

    def flags(self, key: str) -> pl.Series:
        column = self.frame[key]
        meanings = {text: FLAGS.get(label_key(text)) for text in distinct(column)}
        flags = translate(column, meanings, pl.Boolean)
        self.refuse(flags.is_null() & ~self.is_missing(key), key, "is neither true nor false")
        return flags
