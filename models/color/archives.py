"""The World Color Survey and Berlin-Kay archives, as they are downloaded.

The term file and the table of chips are needed. Dictionaries, foci and language names are used
if they lie beside them.
"""

import re
from collections import Counter
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import polars as pl

from ..errors import InputError
from ..spelling import label_key, listing, quoted
from ..tables.limits import within
from .chart import BEST_EXAMPLE, EXTENT, HUES, NAMING, ROWS
from .collecting import MOST_COLORS, collect, usual_spellings
from .naming import Chips, Naming
from .spaces import illuminant_c_lab_to_xyz
from .terms import term_key

CHIP_FILE = "cnum-vhcm-lab-new.txt"
NO_ANSWER = ("*", "?", "")
# The archive numbers these languages, and none of its files names them.
BERLIN_KAY_LANGUAGES = (
    "Arabic", "Indonesian", "Bulgarian", "Cantonese", "Catalan", "English", "Hebrew",
    "Hungarian", "Ibibio", "Japanese", "Korean", "Mandarin", "Spanish", "Pomo", "Swahili",
    "Tagalog", "Thai", "Tzeltal", "Urdu", "Vietnamese",
)  # fmt: skip
MOST_BYTES = 200_000_000
Number, Text = pl.Int64(), pl.String()


def is_term_file(path: Path) -> bool:
    """Whether a file starts like an archive's: language, speaker, chip and term, and no header."""
    with path.open("rb") as file:
        return re.match(rb'(\xef\xbb\xbf)?(#.*)?\s*("?\d+"? *\t *){3}', file.read(1000)) is not None


def read_archive(path: Path, language: int | str | None = None) -> list[Naming]:
    """`language` is a number or a name."""
    folder = path.parent
    chips = _read_chips(folder / CHIP_FILE)
    answers = _table(path, language=Number, participant=Number, chip=Number, term=Text)
    places = {number: place for place, number in enumerate(chips.numbers.tolist())}
    _refuse(path, answers.filter(~pl.col("chip").is_in(places)), "chip", f"is not in {CHIP_FILE}")
    answers = answers.filter(~pl.col("term").is_in(NO_ANSWER)).select(
        "language",
        "participant",
        pl.col("chip").replace_strict(places),
        "term",
        phase=pl.lit(NAMING),
    )
    archive = _berlin_kay if _is_berlin_kay(path, answers) else _world_color_survey
    marks, words, titles = archive(
        folder, answers, {label: i for i, label in enumerate(chips.labels)}
    )
    known = answers["language"].unique().sort().to_list()
    if not known:
        raise InputError(f"{path.name} holds no answers.")
    titles = {number: titles.get(number, f"Language {number}") for number in known}
    chosen = [n for n in known if is_language(language, n, titles[n])]
    if not chosen:
        alike = get_close_matches(str(language).title(), titles.values())
        raise InputError(
            f"{path.name} has no language {language}: its {len(known)} are numbered from "
            f"{known[0]} to {known[-1]}, with names such as {listing(alike or [titles[known[0]]])}."
        )
    rows = pl.concat([answers, marks]).filter(pl.col("language").is_in(chosen))
    languages = rows.cast({"participant": Text}).partition_by("language", as_dict=True)
    return [collect(_spelled(languages[n,], words), chips, titles[n], n) for n in chosen]


def is_language(wanted: int | str | None, number: int | None, title: str) -> bool:
    return wanted is None or label_key(wanted) in (str(number), label_key(title))


Companions = tuple[pl.DataFrame, pl.DataFrame, dict[int, str]]  # further rows, words, titles


def _world_color_survey(folder: Path, answers: pl.DataFrame, places: dict[str, int]) -> Companions:
    path = folder / "foci-exp.txt"
    foci = _table(path, language=Number, participant=Number, focus=Text, term=Text, chip=Text)
    # The chart's top and bottom rows are a single white and a single black chip.
    foci = foci.with_columns(pl.col("chip").str.replace(r"^([AJ])\d+$", "${1}0"))
    words = _table(folder / "dict.txt", language=Number, number=Text, word=Text, term=Text)
    names = _table(folder / "lang.txt", language=Number, name=Text).select("language", "name")
    titles = {number: _unescape(name) for number, name in names.iter_rows()}
    return _best_examples(path, foci, places), words, titles


def _berlin_kay(folder: Path, answers: pl.DataFrame, places: dict[str, int]) -> Companions:
    path = folder / "BK-foci.txt"
    words = _berlin_kay_words(folder)
    foci = _table(path, language=Number, participant=Number, number=Text, chip=Text)
    foci = (
        foci.filter(~pl.col("chip").is_in(NO_ANSWER))
        .join(words.select("language", "number", "term"), on=["language", "number"])
        .with_columns(pl.col("chip").map_elements(chips_in_range, pl.List(Text)))
        .explode("chip")
    )
    # Speakers outlined each term on the whole chart, so an unnamed chip is outside, not unknown.
    extents = answers.with_columns(phase=pl.lit(EXTENT))
    rows = pl.concat([_best_examples(path, foci, places), extents])
    return rows, words, dict(enumerate(BERLIN_KAY_LANGUAGES, 1))


def _berlin_kay_words(folder: Path) -> pl.DataFrame:
    return _table(folder / "BK-dict.txt", language=Number, term=Text, number=Text, word=Text)


def _is_berlin_kay(path: Path, answers: pl.DataFrame) -> bool:
    """The two term files have one layout, so a renamed one is known by its abbreviations."""
    used = answers.select("language", pl.col("term").str.to_uppercase()).unique()
    strangers = used.join(_berlin_kay_words(path.parent), on=["language", "term"], how="anti")
    return path.name.upper().startswith("BK") or strangers.is_empty()


def chips_in_range(text: str) -> list[str]:
    """The labels in "F27..29G1,3". Text that is no such range comes back as it is."""
    if not re.fullmatch(r"([A-J]\d\d?((\.\.|,)\d\d?)*,?)+", text):
        return [text]
    return [
        f"{row}{column}"
        for row, columns in re.findall(r"([A-J])([\d.,]+)", text)
        for span in columns.rstrip(",").split(",")
        for column in range(int(span.split("..")[0]), int(span.split("..")[-1]) + 1)
    ]


def _best_examples(path: Path, foci: pl.DataFrame, places: dict[str, int]) -> pl.DataFrame:
    _refuse(path, foci.filter(~pl.col("chip").is_in(places)), "chip", "is not on the chart")
    chip = pl.col("chip").replace_strict(places, return_dtype=Number)
    return foci.filter(~pl.col("term").is_in(NO_ANSWER)).select(
        "language", "participant", chip, "term", phase=pl.lit(BEST_EXAMPLE)
    )


def _spelled(rows: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Abbreviations replaced by the dictionary's first word for each, without merging any."""
    entries = words.filter(pl.col("language") == rows["language"][0], pl.col("word") != "")
    first = {term_key(term): word for term, word in entries.select("term", "word").rows()[::-1]}
    usual = usual_spellings(rows["term"])
    spelled = {term: _unescape(first.get(term_key(term), term)) for term in usual.values()}
    uses = Counter(spelled.values())
    distinct = {t: word if uses[word] == 1 else f"{word} ({t})" for t, word in spelled.items()}
    terms = {spelling: distinct[term] for spelling, term in usual.items()}
    return rows.with_columns(pl.col("term").replace_strict(terms, default=None)).drop_nulls("term")


def _unescape(text: str) -> str:
    return re.sub(
        r"\{\\x([0-9A-Fa-f]{2})\}", lambda m: bytes.fromhex(m[1]).decode("mac-roman"), text
    )


def _read_chips(path: Path) -> Chips:
    if not path.is_file():
        raise InputError(
            f"{CHIP_FILE}, the archive's table of chips, must lie beside the term file."
        )
    lab = dict.fromkeys(("L*", "a*", "b*"), pl.Float64())
    table = _table(
        path, chip=Number, row=Text, column=Number, chroma=Text, hue=Text, value=Text, **lab
    )
    _refuse(path, table.filter(~pl.col("row").is_in(list(ROWS))), "row", "is not from A to J")
    _refuse(
        path, table.filter(~pl.col("column").is_between(0, HUES)), "column", "is not from 0 to 40"
    )
    within(len(table), MOST_COLORS, path.name, "chips")
    table = table.sort("row", "column")
    rows = np.array([ROWS.index(row) for row in table["row"]])
    xyz = illuminant_c_lab_to_xyz(table.select(list(lab)).to_numpy())
    return Chips(table["chip"].to_numpy(), rows, table["column"].to_numpy(), xyz)


def _table(path: Path, /, **columns: pl.DataType) -> pl.DataFrame:
    """The first columns of a tab-separated file, with line numbers; no rows if it is absent."""
    lines = []
    if path.is_file():
        within(path.stat().st_size, MOST_BYTES, path.name, "bytes")
        lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    fields = pl.col("text").str.split("\t")
    # A spreadsheet's #N/A can start a line of data too, but numbers follow it.
    numbers = pl.col("text").str.contains(r'\t[ "]*\d')
    header = (pl.col("line") == 1) & pl.col("text").str.starts_with("#") & ~numbers
    table = (
        pl.DataFrame({"text": lines}, {"text": Text})
        .with_row_index("line", 1)
        .filter(pl.col("text").str.contains(r"\S") & ~header)
        .select("line", fields.alias("fields"))
        .select(
            "line",
            **{
                name: pl.col("fields").list.get(i, null_on_oob=True).str.strip_chars(' "')
                for i, name in enumerate(columns)
            },
        )
        .fill_null("")
    )
    for name, kind in columns.items():
        if kind != Text:
            readable = pl.col(name).cast(kind, strict=False).is_finite().fill_null(False)
            _refuse(path, table.filter(~readable), name, "is not a number")
    return table.cast(pl.Schema(columns))


def _refuse(path: Path, bad: pl.DataFrame, column: str, problem: str) -> None:
    if len(bad):
        line, value = bad.select("line", column).row(0)
        raise InputError(f"{path.name}, line {line}: {column} {quoted(value)} {problem}.")
