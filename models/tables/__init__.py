"""Tables as people save them, read into response counts.

The steps are: `sources` (files) -> `text` (a grid of text) -> `cells` (labels and numbers) ->
`trials` or `totals` (a clean frame) -> `tally` (arrays). `reading` runs them in turn.
"""

from ..spelling import column_key
from .cells import Cells
from .coordinates import read_coordinates
from .layout import Layout
from .people import choose_people
from .reading import Table, read_table
from .sources import Source, Upload
from .tally import count_trials
from .text import TextTable, read_text

__all__ = [
    "Cells",
    "Layout",
    "Source",
    "Table",
    "TextTable",
    "Upload",
    "choose_people",
    "column_key",
    "count_trials",
    "read_coordinates",
    "read_table",
    "read_text",
]
