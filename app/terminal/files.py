"""What `fit` writes besides its printed tables."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.export import results
from app.export.spreadsheet import sheet_of, spreadsheet
from app.terminal.output import save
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
        for record in results.stimulus_records(
            counts, [fit for fit in pooled if fit.condition == counts.condition]
        )
    ]
    tables = {
        "fits.csv": fits.rows(),
        "stimuli.csv": stimuli,
        "populations.csv": results.population_records(fits),
        "differences.csv": results.difference_records(fits),
        "comparison.csv": results.comparison_records(analysis) if analysis else [],
        "suitability.csv": results.suitability_records(analysis) if analysis else [],
    }
    folder.mkdir(exist_ok=True)
    for name, records in tables.items():
        if records:
            save(folder / name, spreadsheet(sheet_of(records)))
    return [name for name, records in tables.items() if records]
