"""A chart is Plotly's `{"data": traces, "layout": layout}` as JSON-ready data."""

import html
import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from app.charts.palette import COLORS, translucent

Chart = dict[str, Any]
Trace = dict[str, Any]


def chart(traces: Iterable[Trace], *, x: str = "", y: str = "", **layout: Any) -> Chart:
    """`x` and `y` label the axes. Plotly reads tags in text, so all but `Markup` is escaped."""
    for axis, title in (("xaxis", x), ("yaxis", y)):
        if title:
            layout[axis] = {"title": {"text": title}} | layout.get(axis, {})
    defaults = {"height": 320, "colorway": COLORS}
    return {"data": _plain(list(traces)), "layout": _plain(defaults | layout)}


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, color: str, **options: Any) -> Trace:
    """The shaded interval around a line."""
    points = np.array([x, low, high], dtype=float)
    across, lower, upper = points[:, np.isfinite(points).all(axis=0)]
    return {
        "x": [*across, *across[::-1]],
        "y": [*lower, *upper[::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": translucent(color, 0.16),
        "hoverinfo": "skip",
        "showlegend": False,
    } | options


def error_bars(value: ArrayLike, low: ArrayLike, high: ArrayLike, color: str) -> dict[str, Any]:
    """A trace's `error_x` or `error_y`."""
    middle, lower, upper = np.array([value, low, high], dtype=float)
    lengths = {"array": upper - middle, "arrayminus": middle - lower}
    return lengths | {"color": color, "thickness": 1.3, "width": 0}


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    if isinstance(value, str):
        return str(value) if isinstance(value, Markup) else html.escape(value, quote=False)
    if isinstance(value, Mapping):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(entry) for entry in value]
    return value
