"""The curve along which the first score can make up for the others, leaving the fit unchanged.

In the GCM, more sensitivity makes up for less attention to the dimension that matters. A sampler
that knows this curve can slide along it, where straight steps would have to be tiny.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..counts import Floats

LogLikelihood = Callable[[Floats], Floats]  # (n, P) from scores, (R, n, P)


@dataclass(frozen=True, eq=False)
class Ridge:
    """A slope and a bend for each of the other scores, which all people share."""

    coefficients: Floats  # (2 * (R - 1),)

    def __call__(self, scores: Floats) -> Floats:
        """What the first score gains along the ridge: (...) from (R, ...)."""
        terms = _terms(scores)
        flat: Floats = self.coefficients @ terms.reshape(len(terms), scores[0].size)
        return flat.reshape(scores.shape[1:])

    def straighten(self, scores: Floats) -> Floats:
        return np.concatenate([scores[:1] - self(scores), scores[1:]])

    def bend(self, straight: Floats) -> Floats:
        return np.concatenate([straight[:1] + self(straight), straight[1:]])

    def retraced(self, log_likelihood: LogLikelihood, centers: Floats, widths: Floats) -> "Ridge":
        """One Newton step toward the crest, about each person's straightened scores, (R, 1, P)."""
        points = centers + 1.5 * widths * star(len(centers), skip=1)
        step = np.eye(len(centers))[0][:, None, None] * widths / 2
        below, middle, above = (log_likelihood(self.bend(points + k * step)) for k in (-1, 0, 1))
        precision = np.clip((2 * middle - below - above).mean(axis=0), 0, 9) / step[0, 0] ** 2
        slopes = np.clip((above - below) / 2, -9, 9) / step[0]
        terms = _terms(points)
        terms -= terms.mean(axis=1, keepdims=True)
        # The identity keeps the ridge flat where the data say nothing of it.
        matrix = np.einsum("anp,bnp,p->ab", terms, terms, precision) + np.eye(len(terms))
        pull = np.einsum("anp,np->a", terms, slopes) - self.coefficients
        return Ridge(self.coefficients + np.linalg.solve(matrix, pull))


def star(size: int, skip: int = 0) -> Floats:
    """(size, n, 1) no step, then one up each axis, then one down, but for the first `skip`."""
    axes = np.eye(size)[:, skip:]
    return np.hstack([np.zeros((size, 1)), axes, -axes])[..., None]


def _terms(scores: Floats) -> Floats:
    return np.concatenate([scores[1:], np.sqrt(1 + scores[1:] ** 2)])
