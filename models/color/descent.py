"""Finding the least of a smooth loss. SciPy is loaded on first use."""

from collections.abc import Callable
from functools import cache
from typing import Any

from ..counts import Floats


def descend(
    loss: Callable[[Floats], tuple[float, Floats]],
    start: Floats,
    bounds: Floats | None = None,
    iterations: int = 200,
) -> Floats:
    """`loss` gives its value and its gradient."""
    from scipy.optimize import minimize

    options = {"maxiter": iterations, "ftol": 1e-8}
    # On matrices this small, threads cost many times what they save.
    with _thread_pools().limit(limits=1):
        best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    found: Floats = best.x
    return found


@cache
def _thread_pools() -> Any:
    """Not `one_thread`'s controller, which may have been made before SciPy loaded its own BLAS."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
