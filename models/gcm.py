"""The Generalized Context Model (Nosofsky 1986).

d(i, j)   = (sum_m w_m * |x_im - x_jm| ** r) ** (1 / r)
eta(i, j) = exp(-(c * d(i, j)) ** p)
P(K | i)  = b_K * S_K ** gamma / sum_L b_L * S_L ** gamma,   S_K = sum_j f_jK * eta(i, j)
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .choice import LOG_OF_ZERO, exp_of, log_choice, log_of, with_lapses
from .counts import Floats
from .design import Design, weighted_sums
from .errors import InputError
from .model import Model, Values, require_exemplars
from .parameters import Block, Parameter
from .shares import Attention, Shares

DISTANCES = {"euclidean": 2, "city-block": 1}
SIMILARITIES = {"gaussian": 2, "exponential": 1}
FAINT = 1e-280


def log_similarity(gaps: Floats, c: Floats, w: Floats, r: float = 2, p: float = 2) -> Floats:
    """log eta, (E, S, N), from gaps = |exemplar - stimulus| ** r, (D, E, S, N), and w, (D, N)."""
    weights = c**r * w * (-1 if p == r else 1)
    pairs = gaps.reshape(len(gaps), -1, gaps.shape[-1])
    powers = weighted_sums(pairs, weights[None]).reshape(*gaps.shape[1:3], -1)
    return powers if p == r else -(powers ** (p / r))


def log_summed_similarity(log_similarities: Floats, frequencies: Floats) -> Floats:
    """log S_K, (K, S, N), from log eta, (E, S, N), and the exemplars' frequencies, (K, E, N)."""
    sums = []
    for category in frequencies:
        members = category.any(axis=1)
        terms = log_similarities[members] + log_of(category[members, None])
        nearest = terms.max(axis=0, initial=LOG_OF_ZERO)
        terms -= nearest
        sums.append(nearest + log_of(exp_of(terms).sum(axis=0)))
    return np.stack(sums)


@dataclass(frozen=True)
class GCM(Model):
    """`response_scaling` frees gamma, otherwise 1, and `lapse` the lapse rate, otherwise 0."""

    distance: str = "euclidean"
    similarity: str = "gaussian"
    response_scaling: bool = False
    lapse: bool = False

    def __post_init__(self) -> None:
        for chosen, known in ((self.distance, DISTANCES), (self.similarity, SIMILARITIES)):
            if chosen not in known:
                raise InputError(f"Choose {' or '.join(known)}, not {chosen!r}.")

    @property
    def name(self) -> str:
        return "-".join(["gcm", *self._departures])

    @property
    def title(self) -> str:
        departures = f" ({', '.join(self._departures)})" if self._departures else ""
        return f"Generalized Context Model{departures}"

    def parameters(self, design: Design) -> Sequence[Block]:
        require_exemplars(self, design)
        return [
            Attention(design, DISTANCES[self.distance], SIMILARITIES[self.similarity]),
            Shares("b", design.categories),
            Parameter(
                "gamma", 0.1, 30, (0.3, 8), power=0, default=None if self.response_scaling else 1
            ),
            Parameter("lapse", 0, 1, (0, 0.4), default=None if self.lapse else 0),
        ]

    def log_probabilities(self, values: Values, design: Design) -> Floats:
        evidence = self._log_summed(values["c"], values["w"], design)
        if (values["gamma"] != 1).any():
            evidence *= values["gamma"]
        return with_lapses(log_choice(evidence, values["b"]), values["lapse"])

    def _log_summed(self, c: Floats, w: Floats, design: Design) -> Floats:
        """Plain sums are several times faster than sums in logs, but may underflow."""
        r, p = DISTANCES[self.distance], SIMILARITIES[self.similarity]
        if design.tally is None:
            similarities = exp_of(log_similarity(design.gaps(r), c, w, r, p))
            sums = weighted_sums(similarities, design.frequencies)
        else:
            gaps, weights = design.tally
            sums = weights @ exp_of(log_similarity(gaps**r, c, w, r, p))[:, 0]
            sums = sums.reshape(len(design.categories), -1, len(c))
        faint = np.flatnonzero(sums.min(axis=(0, 1)) < FAINT)
        logs = np.log(np.maximum(sums, FAINT, out=sums) if len(faint) else sums, out=sums)
        if len(faint):
            far = design.take(faint)
            exact = log_similarity(far.gaps(r), c[faint], w[:, faint], r, p)
            logs[..., faint] = log_summed_similarity(exact, far.frequencies)
        return logs

    @property
    def _departures(self) -> list[str]:
        chosen = {
            "city-block": self.distance == "city-block",
            "exponential": self.similarity == "exponential",
            "gamma": self.response_scaling,
            "lapse": self.lapse,
        }
        return [word for word, applies in chosen.items() if applies]
