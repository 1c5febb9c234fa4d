"""Color naming: the chart, color spaces, and models of how people name colors.

Names are loaded on first use, so that the server can read the chart without NumPy or polars.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .comparison import compare_colors as compare_colors
    from .fits import fit_colors as fit_colors
    from .lammens import Lammens as Lammens
    from .reading import read_naming as read_naming

_HOMES = {
    "Lammens": "lammens",
    "compare_colors": "comparison",
    "fit_colors": "fits",
    "read_naming": "reading",
}
__all__ = ["Lammens", "compare_colors", "fit_colors", "read_naming"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
