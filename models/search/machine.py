"""The settings under which many small array operations run fastest."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)  # Finding the libraries takes as long as a small fit.


@contextmanager
def one_thread() -> Iterator[None]:
    """The matrix products are too small to share out: further threads would only spin."""
    # Once glibc has freed a block this large, it stops returning each batch's arrays to the
    # system, which would spend a quarter of a fit's time on handing them out again.
    np.empty(3_000_000)
    with _controller().limit(limits=1, user_api="blas"):
        yield
