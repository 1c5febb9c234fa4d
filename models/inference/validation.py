"""Cross-validation: how well a pooled fit predicts responses that it was not fitted to."""

from dataclasses import replace

import numpy as np

from ..counts import Floats
from ..estimation import Estimation
from ..search.newton import climb

PARTICIPANT_FOLDS = 10
STIMULUS_FOLDS = 16


def held_out_participants(estimation: Estimation) -> Floats | None:
    """(K, S, P) each person's log-probabilities, from a fit to other people."""
    people = estimation.people
    if len(people) < 2:
        return None
    folds = min(len(people), PARTICIPANT_FOLDS)
    fold_of = people.canonical_order().argsort() % folds
    kept = [people.select(np.flatnonzero(fold_of != k)).pooled().responses for k in range(folds)]
    points = _refit(estimation, np.concatenate(kept, axis=2))
    return _floored(people.log_probabilities(points[:, fold_of], people.rows), estimation)


def held_out_stimuli(estimation: Estimation) -> Floats | None:
    """(K, S, P) each stimulus's log-probabilities, from a fit to the responses to other stimuli.

    A held-out stimulus stays an exemplar if it was trained.
    """
    people, group = estimation.people, estimation.group
    answered = np.flatnonzero(people.responses.any(axis=(0, 2)))
    if len(answered) < 2 or estimation.model.phase != "test":
        return None
    folds = min(len(answered), STIMULUS_FOLDS)
    # Sorted, so that the order of rows does not matter, then shuffled, to scatter each fold.
    answered = answered[np.lexsort(people.design.coordinates.mean(axis=2)[:, answered])]
    fold_of = np.full(people.responses.shape[1], -1)
    fold_of[np.random.default_rng(0).permutation(answered)] = np.arange(len(answered)) % folds
    kept = np.tile(fold_of, len(people.design))[:, None] != np.arange(folds)
    points = _refit(estimation, group.responses * kept)

    logs = group.log_probabilities(points, np.zeros(folds, np.intp))
    logs = logs.reshape(len(logs), len(people.design), len(fold_of), folds)
    own = logs[:, :, np.arange(len(fold_of)), fold_of].swapaxes(1, 2)
    return _floored(own[..., people.designs(people.rows)], estimation)


def _refit(estimation: Estimation, responses: Floats) -> Floats:
    """(F, folds) the best points for these pooled responses, from the highest peaks for all."""
    folds, peaks = np.arange(responses.shape[2]), estimation.group_peaks
    _, distinct = np.unique(-peaks.heights[:, 0].round(1), return_index=True)
    starts = peaks.points[:, distinct[:3], 0]
    likelihood = replace(estimation.group, responses=responses, source=folds)
    rows = np.tile(folds, starts.shape[1])
    points, heights = climb(likelihood, starts.repeat(len(folds), axis=1), rows, tolerance=1e-4)
    return points[:, heights.reshape(-1, len(folds)).argmax(axis=0) * len(folds) + folds]


def _floored(logs: Floats, estimation: Estimation) -> Floats:
    """N trials cannot show that a response is rarer than about 1 in 2N.

    Without this floor, one slip after a perfect fit would decide the whole comparison.
    """
    floored: Floats = np.maximum(logs, -np.log(2 * estimation.group.responses.sum()))
    return floored
