"""The most that the table readers accept."""

from ..errors import InputError

BYTES = 4_000_000_000  # of all files together, unpacked
WORKBOOK_BYTES = 1_000_000_000  # unpacked; a workbook is held in memory whole
SHEET_CELLS = 100_000_000
FILES = 50_000
ROWS = 30_000_000
COLUMNS = 5_000
CELLS = 50_000_000  # participants x stimuli x (categories + dimensions), or x training trials


def within(amount: int, limit: int, subject: str, unit: str) -> None:
    if amount > limit:
        raise InputError(f"{subject} has {amount:,} {unit}; the limit is {limit:,}.")
