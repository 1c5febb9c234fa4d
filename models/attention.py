"""The attention weights that maximize accuracy, toward which Nosofsky claims that people shift."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations

import numpy as np
from numpy.typing import ArrayLike

from .counts import Counts, Floats
from .errors import InputError
from .model import Model
from .prediction import complete
from .registry import as_model
from .search.likelihood import Likelihood
from .search.nodes import normal_nodes
from .shares import shares_of_scores

FINEST_STEP = 1e-4


def best_attention(
    counts: Counts, parameters: Mapping[str, float], model: Model | str = "gcm"
) -> dict[str, float]:
    """The weights with the fewest errors on the trained stimuli, other parameters as given."""
    weights = best_weights(counts, parameters, as_model(model))[:, 0]
    return {f"w_{name}": w for name, w in zip(counts.dimensions, weights.tolist(), strict=True)}


def best_weights(counts: Counts, parameters: Mapping[str, ArrayLike], model: Model) -> Floats:
    """(D, N), for N sets of the other parameters. Participants' designs are averaged."""
    typical = replace(
        counts,
        coordinates=counts.coordinates.mean(axis=0, keepdims=True),
        exemplars=counts.exemplars.mean(axis=0, keepdims=True),
        responses=counts.responses[:1],
    )
    likelihood = Likelihood.of_participants(model, typical)
    space, exemplars = likelihood.space, likelihood.design.exemplars[..., 0]
    if "w" not in space.shares or model.phase != "test":
        raise InputError(f"The model {model.name} has no attention weights for test stimuli.")
    values = complete(space, {k: v for k, v in parameters.items() if k not in space.families["w"]})
    size, sets = len(counts.dimensions), np.arange(values.shape[1])
    mistakes = exemplars.sum(axis=0) - exemplars

    def best_of(candidates: Floats) -> tuple[Floats, Floats]:
        """(D, N) from (D, candidates, N), and which it was: of equals, the first."""
        tried = np.tile(values, candidates.shape[1])
        tried[space.shares["w"]] = candidates.reshape(size, -1)
        logs = likelihood.evaluate(tried, np.zeros(tried.shape[1], np.intp))
        errors = np.einsum("ks,ksn->n", mistakes, np.exp(logs)).reshape(-1, len(sets))
        winner = (errors <= errors.min(axis=0) * (1 + 1e-9)).argmax(axis=0)
        return candidates[:, winner, sets], winner

    if size == 1:
        return np.ones((1, len(sets)))
    net = [
        np.full((size, 1), 1 / size),
        np.eye(size),
        shares_of_scores(2 * normal_nodes(size - 1, 32)),
    ]
    weights, _ = best_of(np.hstack(net)[..., None].repeat(len(sets), axis=2))
    giver, taker = np.array([(0, 0), *permutations(range(size), 2)]).T
    moves = (np.eye(size)[taker] - np.eye(size)[giver]).T[..., None]
    step = np.full(len(sets), 0.1)
    while step.max() > FINEST_STEP:
        weights, winner = best_of(weights[:, None] + moves * np.minimum(step, weights[giver]))
        step[winner == 0] /= 3
    return weights
