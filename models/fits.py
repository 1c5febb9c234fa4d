"""`fit`: one model, fitted to each condition or to each participant."""

from typing import Any

from .counts import Counts
from .errors import InputError
from .estimation import Estimation, NoResponsesError
from .inference.pooling import differences, pool, pools_by_default
from .limits import check_counts
from .model import Model
from .registry import as_model
from .results import Fit, Fits
from .search.grid import Grid
from .search.machine import one_thread
from .space import Fix

METHODS = ("ml", "mse", "hierarchical")
UNITS = ("condition", "participant")


@one_thread()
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
    """Fit `model` to a file, a DataFrame or `Counts`. Conditions are never pooled.

    `by` is "condition" or "participant", and `method` "ml", "mse" or "hierarchical". Left out, they
    mean maximum likelihood by condition, and partial pooling for participants if there are enough.
    """
    model = as_model(model)
    by = by or ("participant" if method == "hierarchical" else "condition")
    for name, chosen, known in (("by", by, UNITS), ("method", method or "ml", METHODS)):
        if chosen not in known:
            raise InputError(f"{name} must be one of {', '.join(known)}, not {chosen!r}.")
    if grid and method != "mse":
        raise InputError("A grid applies only to the method mse.")

    estimations, notes = [], []
    for counts in as_conditions(data, table_options):
        try:
            estimations.append(Estimation(model, counts, fix))
        except NoResponsesError as error:
            notes.append(str(error))
    if not estimations:
        raise InputError(" ".join(notes) or "There are no responses to fit.")

    fits: list[Fit] = []
    poolings = []
    for estimation in estimations:
        if not estimation.participants and (by == "participant" or method == "hierarchical"):
            raise InputError("The table does not name participants, so only groups can be fitted.")
        notes += estimation.notes
        by_default = method is None and by == "participant" and pools_by_default(estimation)
        if method == "hierarchical" or by_default:
            poolings.append(pooling := pool(estimation, intervals))
            fits += pooling.individuals if by == "participant" else [pooling.group_fit]
        elif method == "mse":
            fits += estimation.grid_fits(by == "condition", grid or {})
        elif by == "condition":
            fits.append(estimation.pooled_fit(intervals))
        else:
            fits += estimation.own_fits(intervals)
    populations = tuple(pooling.population for pooling in poolings)
    return Fits(tuple(fits), populations, differences(poolings), tuple(notes))


def as_conditions(data: Any, table_options: dict[str, Any]) -> list[Counts]:
    conditions = [data] if isinstance(data, Counts) else data
    if not isinstance(conditions, list | tuple) or not all(
        isinstance(c, Counts) for c in conditions
    ):
        from .tables import read_table  # Its libraries are slow to load, and counts need none.

        conditions = read_table(data, **table_options)
    elif table_options:
        raise InputError(f"{', '.join(table_options)} applies to a table, not to counts.")
    for counts in conditions:
        check_counts(counts)
    return list(conditions)
