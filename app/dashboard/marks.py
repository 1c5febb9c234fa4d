"""Charts with a point for each stimulus."""

from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from app.charts.chart import Chart, Trace, chart, error_bars
from app.charts.palette import FAINT, INK, MUTED, color, translucent
from app.dashboard.board import Board
from app.dashboard.grids import Answers
from models.counts import Floats

# The first model, and the one beside it.
MODEL_MARKERS = (
    {"color": INK, "size": 8},
    {"color": color(2), "size": 8, "symbol": "diamond-open", "line": {"width": 1.5}},
)
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "star", "pentagon")


def stimulus_marks(board: Board, x: Floats, y: Floats, hover: str) -> list[Trace]:
    """A trace for each trained category, and one for the stimuli that are new at test."""
    groups: dict[str | None, tuple[str, Trace]] = {
        name: (f"Category {name}", {"color": color(k), "symbol": SYMBOLS[k % len(SYMBOLS)]})
        for k, name in enumerate(board.categories)
    }
    groups[None] = ("New", {"color": MUTED, "symbol": "circle-open", "line": {"width": 1.5}})
    return [
        {
            "x": x[rows],
            "y": y[rows],
            "text": [board.stimuli[row] for row in rows],
            "name": name,
            "mode": "markers",
            "marker": marker | {"size": 8},
            "hovertemplate": Markup(f"Stimulus %{{text}}: {hover}<extra></extra>"),
        }
        for category, (name, marker) in groups.items()
        if (rows := [row for row, trained in enumerate(board.trained) if trained == category])
    ]


def observed_against(board: Board, answers: Answers, predictions: Mapping[str, Floats]) -> Chart:
    """With two categories a point for each stimulus, and with more one for each category too."""
    cells = np.s_[:, :1] if len(board.categories) == 2 else np.s_[:, :]
    observed, low, high = (
        a[cells].ravel() for a in (answers.proportions, answers.low, answers.high)
    )
    names = [f"{s}, category {k}" for s in board.stimuli for k in board.categories[cells[1]]]
    hover = Markup("Stimulus %{text}<br>observed %{y:.2f}, predicted %{x:.2f}<extra></extra>")
    traces = [
        {"x": predicted[cells].ravel(), "y": observed, "text": names, "name": model}
        | {"mode": "markers", "marker": marker, "hovertemplate": hover}
        for (model, predicted), marker in zip(predictions.items(), MODEL_MARKERS, strict=False)
    ]
    traces[0]["error_y"] = error_bars(observed, low, high, translucent(INK, 0.3))
    what = f"P(category {board.categories[0]})" if len(board.categories) == 2 else "P(category)"
    unit = {"range": [-0.04, 1.04], "dtick": 0.25}
    diagonal = {"type": "line", "x0": 0, "y0": 0, "x1": 1, "y1": 1, "layer": "below"}
    return chart(
        traces,
        x=f"Predicted {what}",
        y=f"Observed {what}",
        xaxis=unit,
        yaxis=unit,
        shapes=[diagonal | {"line": {"color": FAINT, "width": 1.5}}],
        showlegend=True,
        height=330,
    )


def explained(answers: Answers, predicted: Floats) -> float | None:
    """The share of the variance between stimuli that a prediction accounts for."""
    seen = answers.trials > 0
    observed = answers.proportions[seen]
    total = ((observed - observed.mean(axis=0)) ** 2).sum()
    if total < 1e-12:
        return None
    return max(float(1 - ((observed - predicted[seen]) ** 2).sum() / total), 0.0)
