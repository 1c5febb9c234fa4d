"""`fit`: one model, fitted to each condition or to each participant."""

from collections.abc import Sequence
from typing import Any

from .counts import Counts
from .errors import InputError
from .estimation import Estimation
from .limits import check_counts
from .model import Model
from .registry import as_model
from .results import Fit, Fits
from .search.grid import Grid
from .space import Fix

METHODS = ("ml", "mse", "hierarchical")
UNITS = ("condition", "participant")


def fit(
    data: Any,
    model: Model | str = "gcm",
    *,
    by: str | None = None,
    method: str | None = None,
    fix: Fix | None = None,
    intervals: bool = True,
    grid: Grid | None = None,
    **table_options: Any,
) -> Fits:
    model = as_model(model)
    by = by or ("participant" if method == "hierarchical" else "condition")
    fits: list[Fit] = []
    for counts in as_conditions(data, table_options):
        estimation = Estimation(model, counts, fix)
        if method == "mse":
            fits += estimation.grid_fits(by == "condition", grid or {})
        elif by == "condition":
            fits.append(estimation.pooled_fit(intervals))
        else:
            fits += estimation.own_fits(intervals)
    return Fits(tuple(fits))


def as_conditions(data: Any, table_options: dict[str, Any]) -> list[Counts]:
    conditions = [data] if isinstance(data, Counts) else data
    if not isinstance(conditions, Sequence) or not all(isinstance(c, Counts) for c in conditions):
        from .tables import read_table  # Its libraries are slow to load, and counts need none.

        conditions = read_table(data, **table_options)
    elif table_options:
        raise InputError(f"{', '.join(table_options)} applies to a table, not to counts.")
    for counts in conditions:
        check_counts(counts)
    return list(conditions)
