"""Guessing: the same probabilities b_K whatever the stimulus."""

from collections.abc import Sequence

import numpy as np

from .choice import log_of
from .counts import Floats
from .design import Design
from .model import Model, Values
from .parameters import Block
from .shares import Shares


class Guessing(Model):
    name = "guessing"
    title = "Guessing"

    def parameters(self, design: Design) -> Sequence[Block]:
        return [Shares("b", design.categories)]

    def log_probabilities(self, values: Values, design: Design) -> Floats:
        return np.repeat(log_of(values["b"])[:, None], design.coordinates.shape[1], axis=1)

    def starts(self, design: Design) -> int:
        return 1
