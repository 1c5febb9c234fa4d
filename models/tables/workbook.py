"""Excel workbooks."""

import re
from functools import reduce
from zipfile import ZipFile

import fastexcel
import polars as pl

from ..errors import InputError
from ..spelling import label_key, listing, quoted
from . import limits
from .grid import ROW, TOP_ROWS, Grid, find_header
from .sources import File, name_of, open_archive, open_file


def read_workbook(file: File, sheet: str | None) -> Grid:
    """The named sheet, or else the only one that holds a table."""
    name = name_of(file)
    with open_archive(file, limits.WORKBOOK_BYTES) as archive, open_file(file) as stream:
        _check_extents(archive, name)
        content = stream.read()
    try:
        book = fastexcel.read_excel(content)
        titles = [t for t in book.sheet_names if not sheet or label_key(t) == label_key(sheet)]
        grids = {title: _grid(book, title, name) for title in titles}
    except fastexcel.FastExcelError as error:
        raise InputError(f"{name} is not a workbook that can be read. Save it as .xlsx.") from error
    if not titles:
        raise InputError(f"{name} has no sheet {quoted(sheet)}, only {listing(book.sheet_names)}.")
    filled = {title: grid for title, grid in grids.items() if grid}
    if not filled:
        raise InputError(f"{name} is empty.")
    # A sheet of notes has a column or two.
    tables = {title: grid for title, grid in filled.items() if sum(map(bool, grid.top[0])) > 2}
    candidates = tables or filled
    if len(candidates) > 1:
        raise InputError(f"{name} has tables on {listing(candidates)}. Choose a sheet (--sheet).")
    return next(iter(candidates.values()))


def _check_extents(archive: ZipFile, name: str) -> None:
    """A sheet is held as a full rectangle, so one stray cell far away would exhaust memory."""
    for member in archive.namelist():
        with archive.open(member) as part:
            extent = re.search(rb'dimension ref="\w+:([A-Z]{1,3})([0-9]{1,9})"', part.read(4096))
        if extent:
            width = reduce(lambda sum_, letter: 26 * sum_ + letter - ord("A") + 1, extent[1], 0)
            unit = f"cells, up to {extent[1].decode()}{extent[2].decode()}"
            limits.within(width * int(extent[2]), limits.SHEET_CELLS, f"A sheet of {name}", unit)


def _grid(book: fastexcel.ExcelReader, title: str, name: str) -> Grid | None:
    frame = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string").to_polars()
    rows = [[cell or "" for cell in row] for row in frame.head(TOP_ROWS).rows()]
    header = find_header(rows)
    if header is None:
        return None

    def load(columns: dict[str, int]) -> pl.DataFrame:
        chosen = (pl.nth(at).cast(pl.Categorical).alias(key) for key, at in columns.items())
        return frame.select(chosen).with_row_index(ROW, 1).slice(header + 1)

    return Grid(name, rows[header:], load)
