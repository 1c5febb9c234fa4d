"""What the GCM predicts at values of the researcher's choosing.

One prediction takes well under a millisecond, so the web process makes it, with the same code
that the fits use.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from app.dashboard import grids
from app.dashboard.board import Board
from app.dashboard.rendering import render
from app.dashboard.space import stretched_space
from app.errors import Refusal
from models.counts import Counts, Floats
from models.observed import observe
from models.prediction import predict
from models.results import Fit

# The ends of the slider for c, times the range of the stimuli. A sharper fit extends it.
BLUNT, SHARP = 0.3, 20
LABELS = ("dimensions", "categories", "stimuli")


@dataclass(frozen=True)
class Slider:
    name: str
    field: str  # the name under which the form sends the position
    position: float
    ends: tuple[float, float]
    value: float


def totals_of(counts: Counts, fit: Fit) -> dict[str, Any]:
    """A condition summed over participants, with its best fit, as a job's result."""
    return {
        "condition": counts.condition,
        **{name: getattr(counts, name) for name in LABELS},
        "coordinates": counts.coordinates[0].tolist(),
        "exemplars": counts.exemplars.sum(axis=0).tolist(),
        "responses": counts.responses.sum(axis=0).tolist(),
        "best": fit.parameters,
        "undetermined": fit.undetermined,
    }


def counts_of(totals: Mapping[str, Any]) -> Counts:
    labels = {name: tuple(totals[name]) for name in LABELS}
    arrays = {name: np.array([totals[name]]) for name in ("coordinates", "exemplars", "responses")}
    fields: dict[str, Any] = labels | arrays
    return Counts(condition=totals["condition"], participants=None, **fields)


def what_if(
    board: Board, counts: Counts, totals: Mapping[str, Any], asked: Mapping[str, str]
) -> Markup:
    best = totals["best"]
    span = np.ptp(counts.coordinates[0], axis=0).max() or 1
    ends = (math.log(BLUNT / span), math.log(max(SHARP / span, 1.5 * best["c"])))
    log_c = _position(asked, "log_c", math.log(max(best["c"], 1e-300)), ends)
    sliders = [Slider("c", "log_c", log_c, ends, math.exp(log_c))]
    sliders += _shares([f"w_{name}" for name in board.dimensions], best, asked)
    sliders += _shares([f"b_{name}" for name in board.categories], best, asked)
    values = {slider.name: slider.value for slider in sliders}
    weights = [f"w_{name}" for name in board.dimensions]
    values.setdefault(weights[-1], 1 - sum(values.get(name, 0) for name in weights))
    predicted = predict(counts, values)[0]
    answers = grids.answers_on(board, counts, observe(counts))
    shown = board.by_cell(counts, predicted)
    return render(
        "sliders.html",
        name=counts.condition,
        sliders=sliders,
        undetermined=[s.name for s in sliders if s.name in totals["undetermined"]],
        grid=grids.predicted_grid(board, answers, shown, "at these values"),
        space=stretched_space(board, counts, values),
        loss=_log_likelihood(counts, predict(counts, best)[0]) - _log_likelihood(counts, predicted),
        scaled=max(len(board.dimensions), len(board.categories)) > 2,
    )


def _shares(names: list[str], best: dict[str, float], asked: Mapping[str, str]) -> list[Slider]:
    """Of two shares, one slider sets both."""
    movable = names if len(names) > 2 else names[:-1]
    positions = np.array([_position(asked, name, best[name], (0, 1)) for name in movable])
    values = positions
    if len(names) > 2:
        values = (positions + 1e-12) / (positions + 1e-12).sum()
    return [
        Slider(name, name, position, (0, 1), value)
        for name, position, value in zip(movable, positions.tolist(), values.tolist(), strict=True)
    ]


def _position(asked: Mapping[str, str], name: str, best: float, ends: tuple[float, float]) -> float:
    try:
        position = float(asked.get(name, best))
    except ValueError:
        position = math.nan
    if not math.isfinite(position):
        raise Refusal(f"{name} must be a number.")
    return float(np.clip(position, *ends))


def _log_likelihood(counts: Counts, predicted: Floats) -> float:
    return float((counts.responses[0] * np.log(np.maximum(predicted, 1e-300))).sum())
