"""Evenly spread draws from a standard normal: always the same, so results can be repeated."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

from ..counts import Floats


@lru_cache(maxsize=64)
def normal_nodes(dimensions: int, count: int) -> Floats:
    """(dimensions, count), in mirrored pairs, so that no direction is favored.

    Each axis holds the exact quantiles, in the order of a Kronecker sequence.
    """
    primes = [n for n in range(2, 20 * dimensions + 3) if all(n % d for d in range(2, n))]
    sequence = np.sqrt(primes[:dimensions])[:, None] * np.arange(1, count // 2 + 1) % 1
    ranks = np.hstack([sequence, 1 - sequence]).argsort(axis=1).argsort(axis=1)
    quantiles = np.array([NormalDist().inv_cdf((i + 0.5) / count) for i in range(count)])
    nodes: Floats = quantiles[ranks]
    nodes.flags.writeable = False
    return nodes
