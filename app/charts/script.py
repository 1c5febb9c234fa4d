"""Plotly's script, found in the installed package without importing it."""

from importlib.metadata import distribution
from pathlib import Path

_PLOTLY = distribution("plotly")

VERSION = _PLOTLY.version
SCRIPT = Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js")))
