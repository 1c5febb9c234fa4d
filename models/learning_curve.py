"""The learning curves that a fitted model of training predicts."""

from collections.abc import Sequence

import numpy as np

from .counts import Counts, Floats
from .errors import InputError
from .model import Model
from .prediction import predict
from .results import Fit


def predicted_accuracy(
    counts: Counts, fits: Sequence[Fit], model: Model | str = "alcove"
) -> Floats:
    """(P, T) the chance of a correct response on each of each participant's training trials.

    `fits` holds the condition's fit or its participants' own. NaN marks the trials after someone's
    last, and everyone without a fit.
    """
    parameters = {
        fit.participant: fit.parameters for fit in fits if fit.condition == counts.condition
    }
    if counts.training is None or not parameters:
        raise InputError("A learning curve needs training trials, and a fit to their condition.")
    own = [parameters.get(who, parameters.get(None)) for who in counts.participants or [None]]
    stand_in = next(iter(parameters.values()))
    columns = {name: [(values or stand_in)[name] for values in own] for name in stand_in}
    feedback = counts.training.categories
    chances = np.take_along_axis(predict(counts, columns, model), feedback[..., None], axis=2)
    known = (feedback >= 0) & np.array([[values is not None] for values in own])
    return np.where(known, chances[..., 0], np.nan)
