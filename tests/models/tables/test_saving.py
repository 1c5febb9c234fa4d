"""However a table was saved, it gives the counts of the clean file."""

import csv
import io
import re
import zipfile

import openpyxl
import pandas as pd
import polars as pl
import pytest

from models.errors import InputError
from models.tables import delimited, limits, read_table, read_text
from tests.models.tables.examples import (
    COUNTS,
    TRIALS,
    assert_same,
    read,
    rows_of,
    text_of,
    upload,
    without_columns,
)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([float(c) if re.fullmatch(r"[-\d.]+", c) else c or None for c in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_header(text, change):
    header, *rows = rows_of(text)
    return text_of([map(change, header), *rows])


def with_missing(text, word):
    return text_of([[cell or word for cell in row] for row in rows_of(text)])


WAYS = {
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda text: text_of(
        [cell.replace(".", ",") for cell in row] for row in rows_of(text)
    ),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "all quoted": lambda text: text_of(rows_of(text), quoting=csv.QUOTE_ALL),
    "spaces": lambda text: text.replace(",", " , "),
    "header in words": lambda text: with_header(text, lambda h: h.replace("_", " ").title()),
    "one label in capitals": lambda text: "RULE".join(text.rsplit("rule", 1)),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n", 2) + ",,,,,,\n  \n",
    "title": lambda text: 'Experiment 2, "final"\nSaved:,today\n\n' + text,
    "padded title": lambda text: "Experiment 2,,,,,,\n,,,,,,\n" + text,
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "trailing separator": lambda text: text.replace("\n", ",\n"),
    "header again": lambda text: text + text.splitlines()[0],
    "R": lambda text: text_of(
        [number or "", *row] for number, row in enumerate(rows_of(with_missing(text, "NA")))
    ),
    "jsPsych": lambda text: with_missing(text, "null"),
    "pandas": lambda text: pd.read_csv(io.StringIO(text)).to_csv(),
    "minus sign": lambda text: text.replace("-", "−"),
    "workbook": lambda text: workbook(Data=rows_of(text)),
    "workbook with notes and a margin": lambda text: workbook(
        Notes=[["Run by", "A. B."]], Data=[[], ["", "Title"], *(["", *r] for r in rows_of(text))]
    ),
}


@pytest.mark.parametrize("clean", [TRIALS, COUNTS], ids=["trials", "counts"])
@pytest.mark.parametrize("way", WAYS)
def test_a_file_reads_as_the_clean_one(way, clean, tmp_path):
    saved = upload(WAYS[way](clean))
    (tmp_path / "data [1].csv").write_bytes(saved.content)
    assert_same(read_table(saved), read(clean))
    assert_same(read_table(tmp_path / "data [1].csv"), read(clean))


@pytest.mark.parametrize("clean", [TRIALS, COUNTS], ids=["trials", "counts"])
def test_data_frames_read_as_the_file(clean):
    frame = pd.read_csv(io.StringIO(clean))
    frames = [frame, frame.convert_dtypes(), frame.set_index("stimulus")]
    for source in [*frames, frame.astype("category"), pl.read_csv(clean.encode())]:
        assert_same(read_table(source), read(clean))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Faë Göfô", "utf-8"), ("㎡ µ №", "utf-8"), ("grün", "cp1252"), ("размер", "cp1251")],
)
def test_names_keep_their_letters(name, encoding):
    assert read(COUNTS.replace("rule", name).encode(encoding))[0].condition == name


def test_a_long_file_is_judged_by_its_top(monkeypatch):
    text = TRIALS.replace("rule", "règle 🙂")
    for size in range(300, 340, 2):  # so that the cut falls inside a character
        monkeypatch.setattr(delimited, "HEAD_BYTES", size)
        assert read(text)[0].condition == read(text.encode("utf-16"))[0].condition == "règle 🙂"
    with pytest.raises(InputError, match="row 13 mixes encodings"):
        read(text.encode() + "p2,règle,test,5,2,1.5,-1,,1\n".encode("cp1252"))


def test_a_file_per_person_in_a_list_a_folder_or_an_archive(tmp_path):
    header, *rows = rows_of(TRIALS)
    for person in ("p1", "p2"):
        own = without_columns(
            text_of([header, *(r for r in rows if r[0] == person)]), "participant"
        )
        (tmp_path / f"{person}.csv").write_text(own if person == "p1" else WAYS["tabs"](own))
    for litter in ("._p1.csv", "~$p1.xlsx", "p1.log"):
        (tmp_path / litter).write_text("not a table")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for file in tmp_path.glob("*.csv"):
            archive.write(file, f"data/{file.name}")
    for source in (tmp_path, [tmp_path / "p2.csv", str(tmp_path / "p1.csv")], tmp_path / "all.zip"):
        assert_same(read_table(source), read(TRIALS))


def test_files_of_one_name_are_different_people():
    files = [upload(COUNTS, "a/data.csv"), upload(COUNTS, "b/data.csv")]
    assert read_table(files)[0].participants == ("1: a/data.csv", "2: b/data.csv")


def test_two_sheets_with_tables_need_a_choice():
    book = workbook(First=rows_of(TRIALS), Second=rows_of(COUNTS))
    with pytest.raises(InputError, match='has tables on "First", "Second"'):
        read(book)
    with pytest.raises(InputError, match='has no sheet "Third"'):
        read(book, sheet="Third")
    assert_same(read(book, sheet="second"), read(COUNTS))


@pytest.mark.parametrize("save", [str, lambda text: workbook(Data=rows_of(text))])
def test_rows_are_numbered_as_a_spreadsheet_shows_them(save):
    text = "\nTitle\n\n" + COUNTS.replace("rule,3,1.5", "\nrule,3,big")
    with pytest.raises(InputError, match='row 8, column "dim_size": "big" is not a number'):
        read(save(text))


def test_text_stays_text():
    cells = read_text(upload("term,n\nNA,1\n'=1+1,2\n007,3\n1.0,4\n'tis,5\n,6\n")).read()
    assert cells.text("term").to_list() == ["NA", "=1+1", "007", "1.0", "'tis", None]


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("BYTES", 100, "bytes; the limit is 100"),
        ("ROWS", 10, "11 rows; the limit is 10"),
        ("COLUMNS", 8, "9 columns; the limit is 8"),
        ("CELLS", 23, "24 cells"),
        ("FILES", 0, "1 files; the limit is 0"),
    ],
)
def test_input_past_a_limit_is_refused(monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        read(TRIALS)


def test_an_archive_is_measured_before_it_is_unpacked(monkeypatch):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.csv", "0" * 100_000)
    monkeypatch.setattr(limits, "BYTES", 10_000)
    with pytest.raises(InputError, match="100,000 bytes when unpacked"):
        read_table(upload(file.getvalue(), "data.zip"))


def test_a_stray_cell_in_the_far_corner_is_refused():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD90000"] = "x"
    book.save(file)
    with pytest.raises(InputError, match="cells, up to XFD90000"):
        read(file.getvalue())
