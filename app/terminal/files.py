"""What `fit` writes besides its printed tables."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.export.spreadsheet import sheet_of, spreadsheet
from app.terminal.output import save
from models import records
from models.results import Fits
from models.tables import Table

if TYPE_CHECKING:
    from models.analysis import Analysis


def save_tables(folder: Path, table: Table, fits: Fits, analysis: "Analysis | None") -> list[str]:
    """Writes each table that has rows, and gives the files' names."""
    pooled = [fit for fit in fits if fit.participant is None]
    stimuli = [
        record
        for counts in table
        for record in records.stimulus_records(
            counts, [fit for fit in pooled if fit.condition == counts.condition]
        )
    ]
    tables = {
        "fits.csv": fits.rows(),
        "stimuli.csv": stimuli,
        "populations.csv": records.population_records(fits),
        "differences.csv": records.difference_records(fits),
        "comparison.csv": records.comparison_records(analysis) if analysis else [],
        "suitability.csv": records.suitability_records(analysis) if analysis else [],
    }
    folder.mkdir(exist_ok=True)
    for name, rows in tables.items():
        if rows:
            save(folder / name, spreadsheet(sheet_of(rows)))
    return [name for name, rows in tables.items() if rows]
