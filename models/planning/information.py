"""An adaptive test: a track of informative stimuli for each kind of person.

Every trial comes from the track of the kind that best explains the responses so far. A track is
chosen for the variance that it leaves in log c and w, by the normal approximation to the posterior,
averaged over the people near its kind (Bayesian A-optimality).
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..counts import Floats, Integers
from ..design import Design
from ..search.nodes import normal_nodes
from .people import People

# Kinds and their neighbors lie in standard scores of the assumed people.
SENSITIVITIES = np.linspace(-2.1, 2.1, 7)
LEAN = 1.1  # of attention, toward each dimension in turn
NEIGHBORS = 12
NEARNESS = (0.4, 0.7, 0.7)  # in c, w and b
SLOTS = 8  # stimuli on a track
MOST_REPEATS = 2  # among those
ATTENTION_WORTH = 0.15  # of each weight's variance against log c's, which is harder to lower
REUSE = 1.05  # A stimulus that is on another track wins a close call, which keeps them few.
DIFFERENCE_STEP = 1e-4


@dataclass(frozen=True, eq=False)
class Tracks:
    """For L kinds of person, the most common first."""

    stimuli: Integers  # (L, SLOTS); a slot holds like stimuli on every track
    log_prior: Floats  # (L,)
    log_probabilities: Floats  # (K, S, L)


def informative_tracks(people: People, design: Design, trials: int) -> Tracks:
    kinds = _kinds(people)
    logs = people.log_probabilities(people.at(kinds, design), design)
    nearness = np.repeat(NEARNESS, (1, len(people.w), len(people.b)))[:, None]
    around = nearness * normal_nodes(people.normals, NEIGHBORS)
    worth = _worth(people, design)
    used = np.zeros(logs.shape[1], bool)
    tracks = []
    for kind, favored in zip(kinds.T, logs.argmax(axis=0).T, strict=True):
        information = _information(people, design, kind[:, None] + around) * (trials / SLOTS)
        track = np.sort(_most_informative(information, worth, used))
        used[track] = True
        tracks.append(track[favored[track].argsort(kind="stable")])
    return Tracks(np.array(tracks), -(kinds**2).sum(axis=0) / 2, logs)


def _kinds(people: People) -> Floats:
    """(A, L) scores."""
    size = len(people.w)
    leanings = [np.zeros(size), *(LEAN * 2**0.5 * (np.eye(size) - 1 / size))]
    kinds = [[c, *w, *np.zeros(len(people.b))] for c, w in product(SENSITIVITIES, leanings)]
    return np.array(sorted(kinds, key=lambda kind: round(np.dot(kind, kind), 6))).T


def _most_informative(information: Floats, worth: Floats, used: NDArray[np.bool_]) -> list[int]:
    """Chosen one by one, and then each reconsidered."""
    nodes, stimuli, size, _ = information.shape
    precision = np.tile(np.eye(size), (nodes, 1, 1))
    flat = information.reshape(nodes, stimuli, -1)
    chosen: list[int] = []
    for _ in range(2 * SLOTS):
        if len(chosen) == SLOTS:
            precision -= information[:, chosen.pop(0)]
        covariance = np.linalg.inv(precision)
        both = np.stack([covariance @ worth @ covariance, covariance], axis=-1)
        removed, surprise = np.moveaxis(flat @ both.reshape(nodes, -1, 2), -1, 0)
        # Sherman and Morrison's formula: exact for two categories, and near enough for more.
        gains = (removed / (1 + surprise)).sum(axis=0) * np.where(used, REUSE, 1)
        gains[[s for s in chosen if chosen.count(s) >= MOST_REPEATS]] = -1
        # Mirror-image stimuli tie, and rounding noise must not decide between them.
        chosen.append(int(np.argmax(gains >= gains.max() * (1 - 1e-6))))
        precision += information[:, chosen[-1]]
    return chosen


def _information(people: People, design: Design, scores: Floats) -> Floats:
    """(N, S, A, A) Fisher's information in one trial, for the people at scores, (A, N)."""
    logs = people.log_probabilities(people.at(_nudged(scores), design), design)
    logs = logs.reshape(*logs.shape[:2], -1, scores.shape[1])
    roots = np.exp(logs[:, :, :1] / 2) * (logs[:, :, 1:] - logs[:, :, :1]) / DIFFERENCE_STEP
    by_person = np.ascontiguousarray(roots.transpose(3, 1, 2, 0))
    information: Floats = by_person @ by_person.swapaxes(2, 3)
    return information


def _worth(people: People, design: Design) -> Floats:
    """(A, A) the weights that turn a covariance of scores into variance of log c and w."""
    scores = normal_nodes(people.normals, 64)
    values = people.at(_nudged(scores), design)
    targets = np.vstack([np.log(values["c"]), ATTENTION_WORTH**0.5 * values["w"]])
    targets = targets.reshape(-1, people.normals + 1, scores.shape[1])
    slopes = (targets[:, 1:] - targets[:, :1]) / DIFFERENCE_STEP
    worth: Floats = np.einsum("tan,tbn->ab", slopes, slopes)
    return worth


def _nudged(scores: Floats) -> Floats:
    """(A, (1 + A) * N) the scores, and then the same with each in turn a little higher."""
    steps = DIFFERENCE_STEP * np.eye(len(scores), len(scores) + 1, 1)
    return (scores[:, None] + steps[..., None]).reshape(len(scores), -1)
