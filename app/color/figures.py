"""The color pages' interactive charts."""

import math
from typing import Literal, cast

import numpy as np
from markupsafe import Markup

from app.charts.chart import Chart, Trace, chart
from app.charts.palette import FAINT, INK, MUTED, color
from models.color.comparison import ColorComparison
from models.color.lammens import NormalizedGaussians
from models.color.registry import COLOR_MODELS
from models.color.results import ColorFit
from models.color.spaces import SPACES
from models.counts import Floats, Integers

MOST_ELLIPSOIDS = 20
RINGS, SPOKES = 13, 20
SYMBOLS = ("circle", "square", "diamond")


def model_title(name: str) -> str:
    return COLOR_MODELS[name].title if name in COLOR_MODELS else "Others’ answers, smoothed"


def _sphere() -> tuple[Floats, Integers]:
    """The points of a unit sphere, and its triangles."""
    polar, around = np.meshgrid(
        np.linspace(0, np.pi, RINGS), np.arange(SPOKES) * 2 * np.pi / SPOKES, indexing="ij"
    )
    points = [np.cos(polar), np.sin(polar) * np.cos(around), np.sin(polar) * np.sin(around)]
    index = np.arange(RINGS * SPOKES).reshape(RINGS, SPOKES)
    beside = np.roll(index, 1, axis=1)
    faces = [[index[:-1], index[1:], beside[1:]], [index[:-1], beside[1:], beside[:-1]]]
    return np.reshape(points, (3, -1)).T, np.hstack([np.reshape(half, (3, -1)) for half in faces])


def ellipsoids(fit: ColorFit) -> Chart:
    """Lammens' categories where membership equals the threshold, among the chips."""
    categories, chips = cast(NormalizedGaussians, fit.categories), fit.naming.chips
    reach = math.sqrt(-2 * math.log(categories.threshold))
    # Lightness points up.
    order = dict(zip("xyz", np.roll(range(3), 2 - fit.space.lightness).tolist(), strict=True))
    sphere, faces = _sphere()

    def at(points: Floats) -> Trace:
        return {name: points[:, axis].round(1) for name, axis in order.items()}

    traces = [
        at(chips.points(fit.space))
        | {"type": "scatter3d", "mode": "markers", "text": chips.labels}
        | {"marker": {"size": 2.5, "color": chips.colors}, "hoverinfo": "text", "showlegend": False}
    ]
    own, labels = categories.term_parameters(fit.space), []
    for k, term in enumerate(fit.terms[:MOST_ELLIPSOIDS]):
        center, virtual = categories.centers[k], own[k]["virtual_focus"]
        shared = {"name": term, "legendgroup": str(k), "hoverinfo": "name"}
        fill = fit.naming.term_colors[categories.terms[k]]
        labels.append(
            {name: center[axis] for name, axis in order.items()}
            | {"text": term, "showarrow": False, "yshift": 14, "bgcolor": "rgba(255,255,255,0.8)"}
        )
        traces += [
            at(center + reach * categories.widths[k] * sphere)
            | dict(zip("ijk", faces, strict=True))
            | {"type": "mesh3d", "color": fill, "opacity": 0.5, "showlegend": True}
            | {"lighting": {"ambient": 0.75, "diffuse": 0.5, "specular": 0.15}}
            | shared,
            at(center[None])
            | {"type": "scatter3d", "mode": "markers", "showlegend": False}
            | {
                "marker": {
                    "size": 4,
                    "color": INK,
                    "symbol": "diamond-open" if virtual else "circle",
                }
            }
            | shared,
        ]
    axes = {
        f"{name}axis": {"title": {"text": fit.space.axes[axis]}} for name, axis in order.items()
    }
    camera = {"eye": {"x": 1.1, "y": -0.45, "z": 1.45}, "center": {"z": -0.1}}
    scene = axes | {"aspectmode": "data", "camera": camera, "annotations": labels}
    return chart(traces, height=600, scene=scene)


def axis_scales(fit: ColorFit) -> Chart:
    """A line per term across the three axes. Flat lines would mean round categories."""
    categories = cast(NormalizedGaussians, fit.categories)
    traces = [
        {
            "x": fit.space.axes,
            "y": scales,
            "text": [term] * 3,
            "mode": "lines+markers",
            "line": {"color": fit.naming.term_colors[index], "width": 1.5},
            "marker": {"size": 8, "line": {"color": MUTED, "width": 0.7}},
            "hovertemplate": Markup("%{text}: %{y:.2f}<extra></extra>"),
        }
        for term, index, scales in zip(fit.terms, categories.terms, categories.scales, strict=True)
    ]
    reach = max(math.log10(3), 1.1 * np.abs(np.log10(categories.scales)).max())
    ticks = [0.125, 0.25, 0.5, 1, 2, 4, 8]
    return chart(
        traces[:MOST_ELLIPSOIDS],
        x="Axis",
        y="Scale s",
        xaxis={"type": "category"},
        yaxis={"type": "log", "range": [-reach, reach], "tickvals": ticks},
        showlegend=False,
        height=250,
    )


def held_out_scores(comparison: ColorComparison, measure: Literal["accuracy", "log_loss"]) -> Chart:
    traces: list[Trace] = []
    titles = [space.title for space in SPACES.values()]
    for index, name in enumerate([*COLOR_MODELS, "table"]):
        values = [getattr(score, measure) for score in comparison.scores if score.model == name]
        if not values or None in values:
            continue
        trace: Trace = {"name": model_title(name), "x": titles, "y": values}
        if name in COLOR_MODELS:
            marker = {"size": 12, "color": color(index), "symbol": SYMBOLS[index % len(SYMBOLS)]}
            traces.append(trace | {"mode": "markers", "marker": marker})
        else:
            line = {"color": FAINT, "dash": "dash"}
            traces.append(trace | {"y": values * len(titles), "mode": "lines", "line": line})
    accuracy = measure == "accuracy"
    return chart(
        traces,
        x="Color space",
        y="Accuracy (higher is better)" if accuracy else "Log loss (lower is better)",
        xaxis={"type": "category"},
        yaxis={"tickformat": ".1%" if accuracy else ".2f"},
        height=340,
    )
