"""ALCOVE (Kruschke 1992): exemplar nodes whose associations and attention learn from errors.

hidden_j    = exp(-c * sum_m alpha_m * |h_jm - x_m|)
output_K    = sum_j w_Kj * hidden_j
P(K)        = exp(phi * output_K) / sum_L exp(phi * output_L)
error_K     = teacher_K - output_K,   teacher_K = max(1, output_K) if K is right, else min(-1, ..)
w_Kj       += lambda_w * error_K * hidden_j
alpha_m    -= lambda_a * sum_j (sum_K error_K * w_Kj) * hidden_j * c * |h_jm - x_m|,  alpha_m >= 0

Each dimension is measured in ranges of the trained stimuli, and its attention starts at 1 / D.
"""

from collections.abc import Sequence

import numpy as np

from .choice import exp_of, log_choice
from .counts import Floats
from .design import Design
from .model import Model, Values, require_exemplars
from .parameters import Block, Parameter

# A network that learns too fast swings ever wider. This keeps it finite, and hopelessly unlikely.
GREATEST_ERROR = 1000.0


class ALCOVE(Model):
    name = "alcove"
    title = "ALCOVE"
    phase = "training"

    def parameters(self, design: Design) -> Sequence[Block]:
        require_exemplars(self, design)
        return [
            Parameter("c", 0.1, 100, typical=(1.5, 15), power=0),
            Parameter("phi", 0.01, 100, typical=(0.5, 3), power=0),
            Parameter("lambda_w", 0.001, 1, typical=(0.03, 0.4), power=0),
            Parameter("lambda_a", 0, 1, typical=(0.003, 0.3), power=0.5),
        ]

    def log_probabilities(self, values: Values, design: Design) -> Floats:
        """(K, T, N): each response is predicted before its feedback is learned from."""
        c, categories = values["c"], len(design.categories)
        points = design.coordinates / design.ranges[:, None, None]
        nodes = points[:, design.trained]  # (D, E, N)
        inputs = np.take_along_axis(points, design.shown[None], axis=1)  # (D, T, N)
        # With two categories the second output is minus the first, and errs as much.
        units = 1 if categories == 2 else categories
        targets = np.where(design.feedback == np.arange(units)[:, None, None], 1.0, -1.0)
        association_rate = values["lambda_w"] * (design.frequencies.sum(axis=0) > 0)  # (E, N)
        attention_rate = values["lambda_a"] * c * categories / units

        attention = np.full((len(nodes), len(c)), 1 / len(nodes))
        associations = np.zeros((units, *association_rate.shape))
        outputs = np.empty((units, len(design.shown), len(c)))
        for trial, target in enumerate(targets.swapaxes(0, 1)):
            gaps = np.abs(nodes - inputs[:, trial, None])
            hidden = exp_of(np.einsum("den,dn->en", gaps, -c * attention))
            votes = associations * hidden
            output = votes.sum(axis=1, out=outputs[:, trial])
            error = target * np.minimum(np.maximum(1 - target * output, 0), GREATEST_ERROR)
            blame = np.einsum("ken,kn->en", votes, error)
            attention -= attention_rate * np.einsum("den,en->dn", gaps, blame)
            np.maximum(attention, 0, out=attention)
            hidden *= association_rate
            associations += error[:, None] * hidden
        outputs *= values["phi"]
        return log_choice(outputs if units == categories else np.concatenate([outputs, -outputs]))
