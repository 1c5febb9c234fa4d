"""Rewrites the column tables of the manual from the lists that the exports use.

Run it after changing a column: python -m scripts.update_data_formats
"""

import re

from app.design.presets import preset
from app.export.participants import participant_columns
from app.export.psych_ds import markdown_codebook
from app.export.trials import trial_columns
from app.settings import ROOT

PAGE = "docs/data-formats.md"


def updated(page: str) -> str:
    design = preset("semicircles")
    tables = {"trials": trial_columns(design), "participants": participant_columns([design], {})}
    return re.sub(
        r"(<!-- columns of (\w+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n{markdown_codebook(tables[found[2]])}\n\n{found[3]}",
        page,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    path = ROOT / PAGE
    path.write_text(updated(path.read_text(encoding="utf-8")), encoding="utf-8")
