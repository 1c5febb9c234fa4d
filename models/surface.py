"""The likelihood of a pooled fit over sensitivity and attention."""

from dataclasses import dataclass

import numpy as np

from .attention import best_attention, best_weights
from .counts import Floats
from .estimation import Estimation
from .search.newton import climb

CENTERS = (1.0, 12.0)  # of the c axis, per range of the stimuli, for when c is 0 or without limit


@dataclass(frozen=True, eq=False)
class Surface:
    dimension: str  # whose weight `w` is
    c: Floats  # (C,)
    w: Floats  # (W,)
    log_likelihood: Floats  # (C, W) with every other parameter at its best
    best_w: Floats  # (C,) the weight that maximizes accuracy at each c, without bias
    best_attention: dict[str, float]  # the same at the fitted c, for every dimension


def likelihood_surface(estimation: Estimation) -> Surface | None:
    """None unless the model has a free `c` and free weights `w`."""
    space, group, counts = estimation.space, estimation.group, estimation.counts
    free = [space.names[v] for v in space.free]
    weight = next((name for name in space.families.get("w", ()) if name in free), None)
    if "c" not in free or weight is None or "w" not in space.shares or group.model.phase != "test":
        return None
    peak = estimation.group_peaks.best
    fitted = dict(zip(space.names, space.values(peak)[:, 0].tolist(), strict=True))
    ranges = group.design.ranges
    center = np.clip(fitted["c"], CENTERS[0] / ranges.max(), CENTERS[1] / ranges.min())
    count = 41 if group.cells <= 1000 else 21
    c = center * np.linspace(0.2, 2.2, count)
    w = np.linspace(0, 1 - np.nansum(space.fixed[space.shares["w"]]), count)

    fixed = space.fixed.repeat(count**2, axis=1)
    fixed[space.names.index("c")] = c.repeat(count)
    fixed[space.names.index(weight)] = np.tile(w, count)
    nodes = group.select(np.zeros(count**2, np.intp), fixed)
    starts = space.points(space.values(peak.repeat(count**2, axis=1), fixed))
    _, heights = climb(nodes, starts, nodes.rows, tolerance=1e-3)

    unbiased = {k: v for k, v in fitted.items() if k not in space.families.get("b", ())}
    axis = space.families["w"].index(weight)
    return Surface(
        counts.dimensions[axis],
        c,
        w,
        heights.reshape(count, count),
        best_w=best_weights(counts, {**unbiased, "c": c}, group.model)[axis],
        best_attention=best_attention(counts, unbiased, group.model),
    )
