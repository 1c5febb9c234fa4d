"""The main results of a condition: what people answered, beside what two models predict."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from app.charts.table import Table
from app.dashboard import grids
from app.dashboard.condition import Condition
from app.dashboard.learning import learning_curve
from app.dashboard.marks import explained, observed_against
from app.dashboard.rendering import render
from app.dashboard.space import HALVING, stretched_space
from app.dashboard.titles import model_title
from models.results import Fit


def results_card(condition: Condition, pending: bool) -> Markup:
    """`pending` holds a place for the fits that are still to come. ALCOVE has its own card."""
    figures = figures_of(replace(condition, alcove=None))
    return render("results_card.html", pending=pending, **figures)


def figures_of(condition: Condition) -> dict[str, Any]:
    board, answers, main = condition.board, condition.answers, condition.main
    predictions = {model_title(f.model): condition.predicted(f) for f in condition.side_by_side}
    times = condition.times
    return {
        "condition": condition,
        "tiles": board.dotted
        and board.pictures
        and grids.observed_grid(replace(board, tiled=True), answers),
        "predictions": [
            (fit, title, grids.predicted_grid(board, answers, p, title), explained(answers, p))
            for fit, (title, p) in zip(condition.side_by_side, predictions.items(), strict=True)
        ],
        "scatter": observed_against(board, answers, predictions) if main else None,
        "misses": sum(grids.misses(answers, condition.predicted(main))) if main else 0,
        "space": main and _space(condition, main),
        "halving": _halving(main, condition) if main else {},
        "curve": learning_curve(condition.counts, board.block, condition.alcove),
        "by_agreement": times.by_agreement(board, answers) if times and times.by_stimulus else None,
        "stimulus_table": stimulus_table(condition),
        "parameter_table": parameter_table(
            [*condition.side_by_side, *filter(None, [condition.alcove])]
        ),
    }


def stimulus_table(condition: Condition) -> Table:
    board, answers = condition.board, condition.answers
    columns: dict[str, list[Any]] = {
        "stimulus": list(board.stimuli),
        "trained as": list(board.trained),
        "participants": answers.participants.astype(int).tolist(),
        "responses": answers.trials.astype(int).tolist(),
    }
    if condition.people is None:
        del columns["participants"]
    predictions = {model_title(f.model): condition.predicted(f) for f in condition.side_by_side}
    for k, category in enumerate(board.categories[: 1 if len(board.categories) == 2 else None]):
        values = {"observed": answers.proportions, "low": answers.low, "high": answers.high}
        for name, cells in (values | predictions).items():
            columns[f"P({category}) {name}"] = cells[:, k].tolist()
    if condition.times:
        columns["median ms"] = [condition.times.by_stimulus.get(name) for name in board.stimuli]
    return Table(list(columns), list(zip(*columns.values(), strict=True)))


def parameter_table(fits: list[Fit]) -> Table:
    rows = [
        [model_title(fit.model), name, *estimate_cells(fit, name), _standing(fit, name)]
        for fit in fits
        for name in fit.parameters
    ]
    return Table(["model", "parameter", "estimate", "low", "high", "note"], rows)


def estimate_cells(fit: Fit, name: str) -> list[object]:
    """The estimate and its limits. No number stands where the data give none."""
    if name in fit.undetermined:
        return ["undetermined", None, None]
    return [fit.parameters[name], *fit.intervals.get(name, (None, None))]


def _standing(fit: Fit, name: str) -> str:
    return "fixed" if name in fit.fixed else "on its bound" if name in fit.at_bound else ""


def _has_space(fit: Fit) -> bool:
    return fit.model == "gcm" and not any(name.startswith("w_") for name in fit.undetermined)


def _space(condition: Condition, fit: Fit) -> Markup | None:
    if not _has_space(fit) or len(condition.board.dimensions) == 1:
        return None
    to_scale = "c" not in fit.undetermined
    return stretched_space(condition.board, condition.counts, fit.parameters, to_scale)


def _halving(fit: Fit, condition: Condition) -> dict[str, float]:
    """The distance that halves similarity, on each dimension whose stimuli lie that far apart."""
    if not _has_space(fit):
        return {}
    names, spans = condition.counts.dimensions, np.ptp(condition.counts.coordinates, axis=(0, 1))
    scales = [fit.parameters["c"] * math.sqrt(fit.parameters[f"w_{name}"]) for name in names]
    return {
        name: HALVING / scale
        for name, scale, span in zip(names, scales, spans, strict=True)
        if scale * span >= HALVING
    }
