"""The grid of stimuli, colored by what people answered, what a model predicts, or the gap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from app.charts.palette import color
from app.dashboard.board import Board
from app.dashboard.rendering import render
from models.counts import Counts, Floats
from models.observed import Observed

UNANSWERED = "#f5f6f8"
# Any stronger, and the text and the picture on a tile would be hard to make out.
STRONGEST_TINT = 0.5
LARGE_RESIDUAL = 0.25


@dataclass(frozen=True)
class Tile:
    fill: str = UNANSWERED
    value: str = ""
    detail: str = ""
    hint: str = ""
    shares: Sequence[float] = ()  # drawn as a bar where there are more than two categories


@dataclass(frozen=True)
class Key:
    title: str
    swatches: Sequence[str] = ()
    ends: tuple[str, str] = ("", "")


@dataclass(frozen=True, eq=False)
class Answers:
    """`Observed` in the order of a board. NaN marks a stimulus without responses."""

    proportions: Floats  # (S, K)
    low: Floats
    high: Floats
    trials: Floats  # (S,)
    participants: Floats

    @property
    def focus(self) -> list[int]:
        """The category whose number each tile shows: the first of two, else the most chosen."""
        if self.proportions.shape[1] == 2:
            return [0] * len(self.trials)
        return list(np.nan_to_num(self.proportions).argmax(axis=1))


def answers_on(board: Board, counts: Counts, observed: Observed) -> Answers:
    cells = (observed.proportions, observed.low, observed.high)
    totals = (observed.trials, observed.participants)
    return Answers(
        *(board.by_cell(counts, values) for values in cells),
        *(np.nan_to_num(board.by_stimulus(counts, values.astype(float))) for values in totals),
    )


def design_grid(board: Board) -> Markup:
    tiles = [
        Tile(_tint(board.color(category), 0.3)) if category else Tile()
        for category in board.trained
    ]
    return _draw(
        replace(board, tiled=True), tiles, Key(""), "The stimuli and their trained categories"
    )


def observed_grid(board: Board, answers: Answers, details: bool = True) -> Markup:
    tiles = []
    for row, (shares, k) in enumerate(zip(answers.proportions, answers.focus, strict=True)):
        trials = f"{answers.trials[row]:,.0f}"
        interval = f"{_short(answers.low[row, k])}–{_short(answers.high[row, k])}"
        detail = f"{interval}\N{EN SPACE}n={trials}"
        if not board.detailed:
            detail = f"n={trials}"
        hint = f", 95% interval {interval}, from {trials} responses"
        tiles.append(_probability_tile(board, shares, k, detail if details else "", hint))
    return _draw(board, tiles, _key(board, "observed"), "Observed proportions", answers)


def predicted_grid(board: Board, answers: Answers, predicted: Floats, model: str) -> Markup:
    tiles = [
        _probability_tile(board, shares, k)
        for shares, k in zip(predicted, answers.focus, strict=True)
    ]
    return _draw(board, tiles, _key(board, model), f"Predictions: {model}", answers)


def residual_grid(board: Board, answers: Answers, predicted: Floats) -> Markup:
    def fill(gap: float) -> str:
        return _tint(color(0 if gap > 0 else 1), min(abs(gap) / LARGE_RESIDUAL, 1))

    tiles = []
    for row, (k, missed) in enumerate(zip(answers.focus, misses(answers, predicted), strict=True)):
        gap = answers.proportions[row, k] - predicted[row, k]
        value = f"{gap:+z.2f}".replace("0.", ".").replace("-", "−").replace("+.00", ".00")
        hint = f"observed {answers.proportions[row, k]:.2f}, predicted {predicted[row, k]:.2f}"
        detail = f"category {board.categories[k]}" if len(board.categories) > 2 else ""
        tiles.append(
            Tile() if np.isnan(gap) else Tile(fill(gap), value + "*" * missed, detail, hint)
        )
    swatches = [fill(gap) for gap in np.linspace(-LARGE_RESIDUAL, LARGE_RESIDUAL, 9)]
    key = Key("observed − predicted", swatches, ("−.25", "+.25"))
    return _draw(board, tiles, key, "Residuals", answers)


def misses(answers: Answers, predicted: Floats) -> list[bool]:
    """Whether each stimulus's prediction lies outside its observed interval, to two decimals."""
    outside = (predicted < answers.low - 0.005) | (predicted > answers.high + 0.005)
    return [bool(outside[row, k]) for row, k in enumerate(answers.focus)]


def _probability_tile(
    board: Board, shares: Floats, k: int, detail: str = "", hint: str = ""
) -> Tile:
    if np.isnan(shares).any():
        return Tile(hint="no test responses")
    hint = f"P(category {board.categories[k]}) = {shares[k]:.2f}{hint}"
    return Tile(_fill(shares), _short(shares[k]), detail, hint, shares.tolist())


def _key(board: Board, source: str) -> Key:
    if len(board.categories) > 2:
        return Key(f"P(most chosen category), {source}")
    swatches = [_fill(np.array([p, 1 - p])) for p in np.linspace(0, 1, 9)]
    return Key(f"P(category {board.categories[0]}), {source}", swatches, ("0", "1"))


def _fill(shares: Floats) -> str:
    chance = 1 / len(shares)
    return _tint(color(int(shares.argmax())), (shares.max() - chance) / (1 - chance))


def _tint(hex_color: str, strength: float) -> str:
    channels = bytes.fromhex(hex_color[1:])
    return "#" + bytes(round(255 - (255 - c) * strength * STRONGEST_TINT) for c in channels).hex()


def _short(probability: float) -> str:
    return f"{probability:.2f}".removeprefix("0")


def _draw(
    board: Board, tiles: Sequence[Tile], key: Key, label: str, answers: Answers | None = None
) -> Markup:
    values = {"board": board, "tiles": tiles, "key": key, "label": label}
    if answers and board.dotted:
        return render("points.html", trials=answers.trials, **values)
    return render("grid.html", **values)
