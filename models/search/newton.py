"""Climbing to the nearest peak of the likelihood within a box, from many points at once.

Fisher scoring with Levenberg-Marquardt damping. Each point has its own damping and stops alone.
"""

import numpy as np
from numpy.typing import NDArray

from ..counts import Floats, Integers
from .likelihood import Likelihood

TOLERANCE = 1e-6  # in log-likelihood
MOST_STEPS = 200
HOPELESS = 0.003  # A climb ends once a step promises less than this share of its rival's lead.


def climb(
    likelihood: Likelihood, starts: Floats, rows: Integers, tolerance: float = TOLERANCE
) -> tuple[Floats, Floats]:
    """The peaks, (F, n), and their heights, (n,). Climbs for the same row are rivals."""
    space, axes = likelihood.space, likelihood.space.searched
    points = starts.copy()
    heights, gradient, information = likelihood.expand(points, rows)
    damping = np.full(len(rows), 1e-2)
    active = np.arange(len(rows) if len(axes) else 0)
    best = np.full(len(likelihood), -np.inf)
    np.maximum.at(best, rows, heights)

    for _ in range(MOST_STEPS):
        if not len(active):
            break
        here = points[np.ix_(axes, active)].T
        room = (space.low[axes, 0] - here, space.high[axes, 0] - here)
        step = _step(gradient, information, damping, room, reach=1 + np.abs(here))
        rise = (gradient * step).sum(axis=1)
        promised = rise - np.einsum("na,nab,nb->n", step, information, step) / 2
        lead = best[rows[active]] - heights[active]
        going = np.abs(promised) * (1 + damping) > np.maximum(tolerance, HOPELESS * lead)
        going &= damping < 1e8
        active, step, promised, gradient, information, damping = (
            array[going] for array in (active, step, promised, gradient, information, damping)
        )

        trial = points[:, active]
        trial[axes] += step.T
        trial = space.clip(trial)
        height, new_gradient, new_information = likelihood.expand(trial, rows[active])
        gain = height - heights[active]
        better = gain > 0
        points[:, active[better]], heights[active[better]] = trial[:, better], height[better]
        np.maximum.at(best, rows[active], height)
        new_information = _match_secant(new_information, step, gradient - new_gradient)
        gradient[better], information[better] = new_gradient[better], new_information[better]
        kept = gain > 0.25 * np.abs(promised)
        damping = np.where(kept, np.maximum(damping / 8, 1e-9), np.maximum(damping * 8, 0.02))
    return points, heights


def _step(
    gradient: Floats,
    information: Floats,
    damping: Floats,
    room: tuple[Floats, Floats],
    reach: Floats,
) -> Floats:
    """(n, A) the damped Newton step, within the room that the box leaves below and above."""
    below, above = room
    diagonal = np.arange(gradient.shape[1])
    # The slope bounds the step where the likelihood is straight and so has no curvature.
    stiffness = information[:, diagonal, diagonal] + np.abs(gradient) / reach + 1e-12
    matrix = information.copy()
    matrix[:, diagonal, diagonal] += damping[:, None] * stiffness

    pinned = ((below == 0) & (gradient <= 0)) | ((above == 0) & (gradient >= 0))
    step = _solve(matrix, gradient, pinned, np.zeros_like(gradient))
    for _ in range(3):
        outside = (step < below) | (step > above)
        again = np.flatnonzero(outside.any(axis=1))
        if not len(again):
            break
        pinned |= outside
        step = np.clip(step, below, above)
        step[again] = _solve(matrix[again], gradient[again], pinned[again], step[again])
    step = np.clip(step, below, above)
    overreach = (np.abs(step) / (4 * reach)).max(axis=1, keepdims=True)
    return step / np.maximum(overreach, 1)


def _solve(matrix: Floats, gradient: Floats, pinned: NDArray[np.bool_], held: Floats) -> Floats:
    """Newton's equations, with the pinned coordinates' steps held as given."""
    matrix = np.where(pinned[:, :, None], np.eye(pinned.shape[1]), matrix)
    step = np.linalg.solve(matrix, np.where(pinned, held, gradient)[..., None])[..., 0]
    return np.where(pinned, held, step)


def _match_secant(information: Floats, step: Floats, change: Floats) -> Floats:
    """One BFGS update, so that the curvature along the last step is the one that was met.

    Fisher's information is the curvature only where the model fits; elsewhere it converges slowly.
    """
    expected = np.einsum("nab,nb->na", information, step)
    assumed = np.maximum((expected * step).sum(axis=1), 1e-100)
    met = (change * step).sum(axis=1)
    # Powell's blend keeps the matrix positive where the likelihood curves upward.
    blend = 0.8 * assumed / np.maximum(assumed - met, 0.8 * assumed)
    change = blend[:, None] * change + (1 - blend[:, None]) * expected
    met = (change * step).sum(axis=1)
    usable = (assumed > 1e-12) & (met > 1e-12)
    gained = change * np.sqrt(usable / np.where(usable, met, 1))[:, None]
    lost = expected * np.sqrt(usable / np.where(usable, assumed, 1))[:, None]
    updated: Floats = information + gained[:, :, None] * gained[:, None]
    return updated - lost[:, :, None] * lost[:, None]
