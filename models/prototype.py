"""The prototype model: the GCM with one exemplar for each category, at its mean."""

from collections.abc import Sequence

import numpy as np

from .choice import log_choice
from .counts import Floats
from .design import Design
from .gcm import log_similarity
from .model import Model, Values, require_exemplars
from .parameters import Block
from .shares import Attention, Shares

COINCIDENT = 0.05  # of the range of the stimuli: measured coordinates never coincide exactly


class Prototype(Model):
    name = "prototype"
    title = "Prototype"

    def parameters(self, design: Design) -> Sequence[Block]:
        require_exemplars(self, design)
        return [Attention(design), Shares("b", design.categories)]

    def log_probabilities(self, values: Values, design: Design) -> Floats:
        gaps = (design.prototypes[:, :, None] - design.coordinates[:, None]) ** 2
        return log_choice(log_similarity(gaps, values["c"], values["w"]), values["b"])

    def starts(self, design: Design) -> int:
        return 1

    def degenerate(self, design: Design) -> str | None:
        apart = np.ptp(design.prototypes, axis=1).mean(axis=-1) / design.ranges
        if apart.max() < COINCIDENT:
            return "The prototypes coincide, so this model is little more than guessing."
        return None
