"""The critical value of a 95% interval. Importing SciPy for it would take longer than most fits."""

import numpy as np
from numpy.typing import ArrayLike

from ..counts import Floats

Z = 1.959964
_EXACT = (np.inf, 12.706205, 4.302653, 3.182446, 2.776445)


def student(degrees: ArrayLike) -> Floats:
    """The 97.5th percentile of Student's t (Abramowitz and Stegun 26.7.5, within 0.001)."""
    whole = np.maximum(np.asarray(degrees), 0).astype(np.intp)
    n = np.maximum(whole, 1).astype(float)
    series = (
        Z
        + (Z**3 + Z) / (4 * n)
        + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * n**2)
        + (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / (384 * n**3)
        + (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / (92160 * n**4)
    )
    t: Floats = np.where(whole < len(_EXACT), np.take(_EXACT, whole, mode="clip"), series)
    return t
