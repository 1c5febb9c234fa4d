"""What a model predicts for given parameters."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from .counts import Counts, Floats
from .errors import InputError
from .model import Model
from .registry import as_model
from .search.likelihood import Likelihood
from .space import Space


def predict(
    counts: Counts, parameters: Mapping[str, ArrayLike], model: Model | str = "gcm"
) -> Floats:
    """P(category | stimulus), shape (N, S, K), for parameters that are numbers or N of them.

    Shares that are left out, such as the last bias, divide the rest equally. Where participants
    have designs of their own, N is their number. The responses in `counts` are not used.
    """
    likelihood = Likelihood.of_participants(as_model(model), counts)
    values = complete(likelihood.space, parameters)
    designs = np.zeros(values.shape[1], np.intp)
    arrays = [counts.coordinates, counts.exemplars]
    if likelihood.model.phase == "training":
        arrays.append(counts.responses)
    if max(map(len, arrays)) > 1:
        designs = likelihood.designs(likelihood.rows)
        if values.shape[1] not in (1, len(designs)):
            raise InputError(f"Give one set of parameters, or one for each of the {len(designs)}.")
        values = np.broadcast_to(values, (len(values), len(designs)))
    return np.exp(likelihood.evaluate(values, designs).T)


def complete(space: Space, parameters: Mapping[str, ArrayLike]) -> Floats:
    """(V, N) values, with defaults and equal shares for those that are not given."""
    values = space.arrange({name: np.asarray(v, float) for name, v in parameters.items()})
    values = np.where(np.isnan(values), space.fixed, values)
    for rows in space.shares.values():
        shares = values[rows]
        left_open = np.isnan(shares[:, 0])
        shares[left_open] = np.maximum(1 - np.nansum(shares, axis=0), 0) / max(left_open.sum(), 1)
    missing = [name for name, row in zip(space.names, values, strict=True) if np.isnan(row).any()]
    if missing:
        raise InputError(f"A prediction needs a value for {', '.join(missing)}.")
    return values
