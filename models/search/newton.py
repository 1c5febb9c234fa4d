"""Climbing to the nearest peak of the likelihood within a box, from many points at once.

Fisher scoring with Levenberg-Marquardt damping. Each point has its own damping and stops alone.
Vectors are (A, n) and matrices (A, A, n), for n climbs along A axes.
"""

import numpy as np
from numpy.typing import NDArray

from ..counts import Floats, Integers
from .likelihood import Likelihood

TOLERANCE = 1e-6  # in log-likelihood
MOST_STEPS = 200
MOST_STEPS_TO_GOAL = 8
LONG = 70  # After so many steps, a climb is on a ridge without end
CRAWL = 1e-4  # if ten more gain less than this.
HOPELESS = 0.01  # A climb ends once a step promises less than this share of its rival's lead,
SAME_PEAK = 0.3  # or it comes within this many squared standard errors of that rival.


def climb(
    likelihood: Likelihood,
    starts: Floats,
    rows: Integers,
    tolerance: float = TOLERANCE,
    goals: Floats | None = None,
) -> tuple[Floats, Floats]:
    """The peaks, (F, n), and their heights, (n,). Climbs for the same row are rivals.

    With `goals`, one for each row, a climb goes only far enough to tell whether it gets that high.
    """
    space, axes = likelihood.space, likelihood.space.searched
    points = starts.copy()
    heights, gradient, information = likelihood.expand(points, rows)
    damping = np.full(len(rows), 1e-2)
    active = np.arange(len(rows))
    best = np.full(len(likelihood), -np.inf) if goals is None else goals.copy()
    rivals = len(rows) > len(likelihood) and not space.choices
    leaders = np.zeros(len(likelihood), np.intp)

    if not len(axes):
        return points, heights
    earlier = np.full(len(rows), -np.inf)
    for taken in range(MOST_STEPS if goals is None else MOST_STEPS_TO_GOAL):
        row, height, point = rows[active], heights[active], points.take(active, axis=1)
        np.maximum.at(best, row, height)
        lead = best[row] - height
        here = point[axes]
        room = (space.low[axes] - here, space.high[axes] - here)
        step = _step(gradient, information, damping, room, reach=1 + np.abs(here))
        promised = ((gradient - _times(information, step) / 2) * step).sum(axis=0)
        going = np.abs(promised) * (1 + damping) > np.maximum(tolerance, HOPELESS * lead)
        going &= damping < 1e8
        if taken >= LONG and taken % 10 == 0:
            going &= height > earlier[active] + CRAWL
            earlier = heights.copy()
        if goals is not None:
            going &= lead > 0
        elif rivals:
            leaders[row[lead == 0]] = active[lead == 0]
            merged = _same_peak(here, points.take(leaders[row], axis=1)[axes], information)
            going &= (leaders[row] == active) | ~merged
        if not going.any():
            break

        point[axes] += step
        if not going.all():
            active, height, point, step, promised, gradient, information, damping = (
                array.compress(going, axis=-1)
                for array in (active, height, point, step, promised, gradient, information, damping)
            )
        point = space.clip(point)
        new_height, new_gradient, new_information = likelihood.expand(point, rows[active])
        better = new_height > height
        points[:, active[better]], heights[active[better]] = point[:, better], new_height[better]
        new_information = _match_secant(new_information, step, gradient - new_gradient)
        gradient = np.where(better, new_gradient, gradient)
        information = np.where(better, new_information, information)
        kept = new_height - height > 0.25 * np.abs(promised)
        damping = np.where(kept, np.maximum(damping / 8, 1e-9), np.maximum(damping * 8, 0.02))
    return points, heights


def solve(matrices: Floats, vectors: Floats) -> Floats:
    """(A, B, n) from (A, A, n) and (A, B, n)."""
    solved = np.linalg.solve(matrices.transpose(2, 0, 1), vectors.transpose(2, 0, 1))
    return np.ascontiguousarray(solved.transpose(1, 2, 0), float)


def _times(matrices: Floats, vectors: Floats) -> Floats:
    product: Floats = np.einsum("abn,bn->an", matrices, vectors)
    return product


def _same_peak(here: Floats, there: Floats, information: Floats) -> NDArray[np.bool_]:
    apart = there - here
    # On a plateau everything is within a standard error, yet the far side may lead higher.
    near = (np.abs(apart) < 0.5 + 0.2 * np.minimum(np.abs(here), np.abs(there))).all(axis=0)
    same: NDArray[np.bool_] = near & ((_times(information, apart) * apart).sum(axis=0) < SAME_PEAK)
    return same


def _step(
    gradient: Floats,
    information: Floats,
    damping: Floats,
    room: tuple[Floats, Floats],
    reach: Floats,
) -> Floats:
    """The damped Newton step, within the room that the box leaves below and above."""
    below, above = room
    diagonal = np.arange(len(gradient))
    # The slope bounds the step where the likelihood is straight and so has no curvature.
    stiffness = information[diagonal, diagonal] + np.abs(gradient) / reach + 1e-12
    matrix = information.copy()
    matrix[diagonal, diagonal] += damping * stiffness

    pinned = ((below == 0) & (gradient <= 0)) | ((above == 0) & (gradient >= 0))
    step = _solve_pinned(matrix, gradient, pinned, np.zeros(gradient.shape))
    for _ in range(3):
        outside = (step < below) | (step > above)
        again = np.flatnonzero(outside.any(axis=0))
        if not len(again):
            break
        pinned |= outside
        step = np.minimum(np.maximum(step, below), above)
        step[:, again] = _solve_pinned(
            matrix[..., again], gradient[:, again], pinned[:, again], step[:, again]
        )
    step = np.minimum(np.maximum(step, below), above)
    shortened: Floats = step / np.maximum((np.abs(step) / (4 * reach)).max(axis=0), 1)
    return shortened


def _solve_pinned(
    matrix: Floats, gradient: Floats, pinned: NDArray[np.bool_], held: Floats
) -> Floats:
    """Newton's equations, with the pinned coordinates' steps held as given."""
    if not pinned.any():
        return solve(matrix, gradient[:, None])[:, 0]
    matrix = np.where(pinned[:, None], np.eye(len(pinned))[..., None], matrix)
    return np.where(pinned, held, solve(matrix, np.where(pinned, held, gradient)[:, None])[:, 0])


def _match_secant(information: Floats, step: Floats, change: Floats) -> Floats:
    """One BFGS update, so that the curvature along the last step is the one that was met.

    Fisher's information is the curvature only where the model fits; elsewhere it converges slowly.
    """
    expected = _times(information, step)
    assumed = np.maximum((expected * step).sum(axis=0), 1e-100)
    met = (change * step).sum(axis=0)
    # Powell's blend keeps the matrix positive where the likelihood curves upward.
    blend = 0.8 * assumed / np.maximum(assumed - met, 0.8 * assumed)
    change = blend * change + (1 - blend) * expected
    met = np.maximum((change * step).sum(axis=0), 1e-100)
    usable = (assumed > 1e-12) & (met > 1e-12)
    gained, lost = change * np.sqrt(usable / met), expected * np.sqrt(usable / assumed)
    updated: Floats = information + gained[:, None] * gained - lost[:, None] * lost
    return updated
