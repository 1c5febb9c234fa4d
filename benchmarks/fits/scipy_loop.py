"""What a careful researcher writes today: L-BFGS-B from random starts, one person at a time.

The likelihoods share no code with the product. Whatever does not depend on the parameters is
computed once, and they are plain NumPy, since SciPy's `logsumexp` would slow them several times.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
from scipy.optimize import minimize

from models.counts import Counts, Floats

Range = tuple[float, float]
SHARE = (1e-9, 1 - 1e-9)


@dataclass(frozen=True)
class Objective:
    probabilities: Callable[[Floats], Floats]  # (S, K)
    bounds: list[Range]
    starts: list[Range]


def best_log_likelihoods(model: str, counts: Counts, starts: int, seed: int = 0) -> Floats:
    """For each participant. They share one design, whose coordinates are put on levels 1 to 4."""
    points = counts.coordinates[0]
    levels = 1 + 3 * (points - points.min(axis=0)) / np.ptp(points, axis=0)
    objectives = OBJECTIVES[model](levels, counts.exemplars[0])
    random = np.random.default_rng(seed)

    def cost(x: Floats, objective: Objective, responses: Floats) -> float:
        return -float(np.vdot(responses, np.log(objective.probabilities(x) + 1e-300)))

    def search(objective: Objective, responses: Floats) -> float:
        start = random.uniform(*np.transpose(objective.starts))
        arguments = (objective, responses)
        return -float(minimize(cost, start, arguments, "L-BFGS-B", bounds=objective.bounds).fun)

    # A rule has an objective for each dimension, and they share the starts.
    turns = [objectives[i % len(objectives)] for i in range(max(starts, len(objectives)))]
    return np.array([max(search(o, responses) for o in turns) for responses in counts.responses])


def _shares(fractions: Floats) -> Floats:
    """Each fraction takes its part of what the earlier ones left."""
    shares, left = [], 1.0
    for fraction in fractions.tolist():
        shares.append(left * fraction)
        left *= 1 - fraction
    return np.array([*shares, left])


def _normalized(evidence: Floats) -> Floats:
    return evidence / evidence.sum(axis=1, keepdims=True)


def _relative(logs: Floats) -> Floats:
    return np.exp(logs - logs.max(axis=1, keepdims=True))


def gcm(
    points: Floats,
    exemplars: Floats,
    r: int = 2,
    p: int = 2,
    extra: str = "",
    prototypes: bool = False,
) -> list[Objective]:
    size, categories = points.shape[1], exemplars.shape[1]
    trained = exemplars.any(axis=1)
    stored, frequencies = points[trained], exemplars[trained]
    if prototypes:
        stored, frequencies = _means(points, exemplars), np.eye(categories)
    gaps = np.abs(points[:, None] - stored) ** r

    def probabilities(x: Floats) -> Floats:
        distances = gaps @ _shares(x[1:size])
        if p != r:
            distances = distances ** (p / r)
        summed = _relative(-(x[0] ** p) * distances) @ frequencies
        if extra == "gamma":
            summed = summed ** x[-1]
        chosen = _normalized(summed * _shares(x[size : size + categories - 1]))
        return (1 - x[-1]) * chosen + x[-1] / categories if extra == "lapse" else chosen

    bounds = [(0, 30), *[(0, 1)] * (size - 1), *[SHARE] * (categories - 1)]
    starts = [(0.1, 5), *[(0, 1)] * (size - 1), *[(0.1, 0.9)] * (categories - 1)]
    more = {"": ([], []), "gamma": ([(0.1, 30)], [(0.5, 3)]), "lapse": ([(0, 1)], [(0, 0.3)])}
    return [Objective(probabilities, bounds + more[extra][0], starts + more[extra][1])]


def gaussian(points: Floats, exemplars: Floats, free_centers: bool = False) -> list[Objective]:
    means = _means(points, exemplars)
    squares, size = (points[:, None] - means) ** 2, means.size

    def probabilities(x: Floats) -> Floats:
        own = (points[:, None] - x[-size:].reshape(means.shape)) ** 2 if free_centers else squares
        logs = (own / (-2 * x[:size].reshape(means.shape) ** 2)).sum(axis=2)
        return _normalized(_relative(logs) * _shares(x[size : size + len(means) - 1]))

    biases, centers = len(means) - 1, size * free_centers
    bounds = [(0.03, 300)] * size + [SHARE] * biases + [(-30, 30)] * centers
    starts = [(0.5, 3)] * size + [(0.1, 0.9)] * biases + [(1, 4)] * centers
    return [Objective(probabilities, bounds, starts)]


def bound(points: Floats, exemplars: Floats, degree: int) -> list[Objective]:
    centered = (points - 2.5) / 1.5
    terms = [
        centered[:, list(term)].prod(axis=1)
        for power in range(degree + 1)
        for term in combinations_with_replacement(range(points.shape[1]), power)
    ]
    features, categories = np.transpose(terms), exemplars.shape[1]
    coefficients = np.zeros((len(terms), categories))

    def probabilities(x: Floats) -> Floats:
        coefficients[:, :-1] = x.reshape(len(terms), -1)
        return _normalized(_relative(features @ coefficients))

    size = len(terms) * (categories - 1)
    return [Objective(probabilities, [(-300, 300)] * size, [(-1, 1)] * size)]


def rule(points: Floats, exemplars: Floats) -> list[Objective]:
    return [bound(column[:, None], exemplars, 1)[0] for column in points.T]


def guessing(points: Floats, exemplars: Floats) -> list[Objective]:
    size, ones = exemplars.shape[1] - 1, np.ones((len(points), 1))
    return [Objective(lambda x: ones * _shares(x), [SHARE] * size, [(0.1, 0.9)] * size)]


def _means(points: Floats, exemplars: Floats) -> Floats:
    return exemplars.T @ points / exemplars.sum(axis=0)[:, None]


OBJECTIVES: dict[str, Callable[[Floats, Floats], list[Objective]]] = {
    "gcm": gcm,
    "prototype": partial(gcm, prototypes=True),
    "gaussian": gaussian,
    "rule": rule,
    "linear": partial(bound, degree=1),
    "quadratic": partial(bound, degree=2),
    "guessing": guessing,
    "gcm-city-block": partial(gcm, r=1),
    "gcm-exponential": partial(gcm, p=1),
    "gcm-city-block-exponential": partial(gcm, r=1, p=1),
    "gcm-gamma": partial(gcm, extra="gamma"),
    "gcm-lapse": partial(gcm, extra="lapse"),
    "gaussian-free": partial(gaussian, free_centers=True),
}
