"""The stimuli as a fitted GCM sees them: each dimension stretched by the attention that it gets."""

import math
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from app.dashboard.board import Board
from app.dashboard.rendering import render
from models.counts import Counts, Floats

WIDTH, HEIGHT, MARGIN = 440, 400, 34
# The first dimension runs up and the second across, as on the grid. The next two recede.
DIRECTIONS = np.array([[0, -1], [1, 0], [0.42, -0.3], [-0.2, -0.24]])
MOST_JOINED = 100
HALVING = math.sqrt(math.log(2))  # c times the distance at which similarity is 1/2


@dataclass(frozen=True)
class Arrow:
    label: str
    direction: list[float]


def stretched_space(
    board: Board, counts: Counts, parameters: dict[str, float], to_scale: bool = True
) -> Markup:
    """For Euclidean distance and Gaussian similarity, where dimension m scales by √w_m.

    `to_scale` adds a bar that shows c.
    """
    weights = np.array([parameters[f"w_{name}"] for name in board.dimensions])
    drawn = np.sort(np.argsort(-weights, kind="stable")[: len(DIRECTIONS)])
    directions = DIRECTIONS[: len(drawn)] if len(drawn) > 1 else DIRECTIONS[1:2]
    located = board.by_stimulus(counts, counts.coordinates.mean(axis=0))
    rows = np.flatnonzero(~np.isnan(located[:, 0])).tolist()
    if board.efficient:
        rows = [row for row in rows if board.trained[row]]
    centered = located[rows] - (located[rows].min(axis=0) + located[rows].max(axis=0)) / 2
    points = (centered * np.sqrt(weights))[:, drawn] @ directions
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    room = np.array([WIDTH, HEIGHT]) - 2 * MARGIN
    scale = 1 / max((np.ptp(points, axis=0) / room).max(), 1e-12)
    points = points * scale + np.array([WIDTH, HEIGHT]) / 2
    order = sorted(range(len(rows)), key=lambda at: board.trained[rows[at]] is not None)
    halving = scale * HALVING / max(parameters["c"], 1e-12)
    return render(
        "space.html",
        board=board,
        size=(WIDTH, HEIGHT),
        radius=_radius(points, 29 if board.pictures else 16),
        discs=[(rows[at], *points[at]) for at in order],
        edges=[(*points[a], *points[b]) for a, b in _neighbors(board.coordinates[rows])],
        arrows=[
            Arrow(f"{board.dimensions[m]}, w = {weights[m]:.2f}", (way / np.hypot(*way)).tolist())
            for m, way in zip(drawn, directions, strict=True)
        ],
        halving=halving if to_scale and halving < WIDTH / 2 else None,
    )


def _radius(points: Floats, largest: float) -> float:
    """Discs shrink to keep clear of each other, but not so far that a picture is lost."""
    largest = float(np.clip(112 / math.sqrt(len(points)), 7, largest))
    if len(points) > MOST_JOINED:
        return largest
    gaps = np.hypot(*(points[:, None] - points).T)[np.triu_indices(len(points), 1)]
    return float(np.clip(gaps.min(initial=np.inf) / 2 - 2, 0.65 * largest, largest))


def _neighbors(coordinates: Floats) -> list[list[int]]:
    """Pairs that are one level apart on one dimension, and alike on all the others."""
    if len(coordinates) > MOST_JOINED:
        return []
    ranks = np.column_stack([np.unique(axis, return_inverse=True)[1] for axis in coordinates.T])
    pairs: list[list[int]] = np.argwhere(
        np.triu(np.abs(ranks[:, None] - ranks).sum(axis=2) == 1)
    ).tolist()
    return pairs
