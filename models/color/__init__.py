"""Color naming: the chart, color spaces, and models of how people name colors.

The names in `__init__.pyi` are imported on first use, so that the server can read the chart
without NumPy or Polars.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
