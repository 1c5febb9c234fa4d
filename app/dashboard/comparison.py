"""Which model describes a condition best, and how well the main model's parameters are known."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from app.charts.chart import Chart, chart, error_bars
from app.charts.palette import INK, MUTED, SEQUENTIAL, color
from app.charts.table import Table
from app.dashboard import grids
from app.dashboard.condition import Condition
from app.dashboard.learning import learning_curve
from app.dashboard.marks import SYMBOLS
from app.dashboard.rendering import render
from app.dashboard.results import estimate_cells, parameter_table
from app.dashboard.titles import model_title
from models.counts import Floats
from models.inference.comparison import Comparison
from models.inference.verdict import CRITERIA
from models.results import Fit
from models.surface import Surface


def comparison_card(condition: Condition, pending: bool, sliders: str | None) -> Markup:
    """`sliders` is the address of this condition's sliders, where there is a server to ask."""
    found, main = condition.analysis, condition.main
    board, answers = condition.board, condition.answers
    return render(
        "comparison_card.html",
        condition=condition,
        pending=pending,
        sliders=sliders,
        scores=found.comparison and scores_chart(found.comparison),
        score_table=found.comparison and score_table(found.comparison),
        surface=main and found.surface and surface_chart(found.surface, main),
        residuals=main and grids.residual_grid(board, answers, condition.predicted(main)),
        misses=main and sum(grids.misses(answers, condition.predicted(main))),
        parameter_table=parameter_table(list(found.pooled.values())),
    )


def alcove_card(conditions: Sequence[Condition]) -> Markup:
    fitted = [(condition, condition.alcove) for condition in conditions if condition.alcove]
    if not fitted:
        return Markup()
    curves = {c.name: learning_curve(c.counts, c.board.block, fit) for c, fit in fitted}
    names = list(fitted[0][1].parameters)
    rows = [[c.name, *(estimate_cells(fit, name)[0] for name in names)] for c, fit in fitted]
    return render("alcove_card.html", curves=curves, table=Table(["condition", *names], rows))


def scores_chart(comparison: Comparison) -> Chart:
    """The axis is compressed, since a hopeless model is hundreds of times as far behind."""
    scores = comparison.scores
    criteria = [name for name in CRITERIA if any(name in score.behind for score in scores)]
    traces, farthest = [], 1.0
    for index, criterion in enumerate(criteria):
        rows = [row for row, score in enumerate(scores) if criterion in score.behind]
        gaps = [scores[row].behind[criterion] for row in rows]
        value, low, high = np.array([[gap.value, gap.low, gap.high] for gap in gaps]).T
        farthest = max(farthest, np.nan_to_num(high, posinf=0).max(), value.max())
        at = [_compressed(np.maximum(values, 0)) for values in (value, low, high)]
        traces.append(
            {
                "x": at[0],
                "y": np.array(rows) + 0.19 * (index - (len(criteria) - 1) / 2),
                "error_x": error_bars(at[0], at[1], at[2], color(index)),
                "customdata": np.column_stack([value, low, high]),
                "name": CRITERIA[criterion],
                "mode": "markers",
                "marker": {"color": color(index), "symbol": SYMBOLS[index], "size": 7},
                "hovertemplate": "%{customdata[0]:,.1f} behind "
                "(%{customdata[1]:,.1f} to %{customdata[2]:,.1f})",
            }
        )
    names = [model_title(s.model) + (" †" if s.degenerate else "") for s in scores]
    stripe = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    stripe |= {"fillcolor": "#f5f6f8", "line": {"width": 0}}
    return chart(
        traces,
        x="Behind the best",
        xaxis=_compressed_ticks(farthest) | {"range": [-0.1, _compressed(farthest) + 0.1]},
        yaxis={"tickvals": range(len(names)), "ticktext": names, "showgrid": False}
        | {"range": [len(names) - 0.5, -0.5], "tickfont": {"color": INK, "size": 13}},
        shapes=[stripe | {"y0": row - 0.5, "y1": row + 0.5} for row in range(0, len(names), 2)],
        legend={
            "xref": "container",
            "yref": "container",
            "yanchor": "top",
            "x": 0.5,
            "xanchor": "center",
        },
        showlegend=True,
        height=90 + 40 * len(names),
    )


def score_table(comparison: Comparison) -> Table:
    rows = [
        [model_title(score.model), score.free_parameters, score.log_likelihood]
        + [getattr(score, criterion) for criterion in CRITERIA]
        + [score.best_for]
        for score in comparison.scores
    ]
    columns = ["model", "free parameters", "log-likelihood", *CRITERIA.values(), "best for"]
    return Table(columns, rows)


def surface_chart(surface: Surface, fit: Fit) -> Chart:
    weight = f"w_{surface.dimension}"
    top = max(np.nanmax(surface.log_likelihood), fit.log_likelihood)
    drop = top - surface.log_likelihood
    heights = {
        "type": "contour",
        "x": surface.w,
        "y": surface.c,
        "z": _compressed(drop).round(3),
        "colorscale": SEQUENTIAL,
        "reversescale": True,
        "zmin": 0,
        "zmax": _compressed(np.nanmax(drop)),
        "contours": {"start": 0.2, "end": _compressed(np.nanmax(drop)), "size": 0.25},
        "line": {"color": "#ffffff", "width": 0.4},
        "colorbar": _compressed_ticks(np.nanmax(drop))
        | {"thickness": 10, "outlinewidth": 0, "xpad": 4, "ypad": 0}
        | {"title": {"text": "Log-likelihood below the peak", "side": "right"}},
        "hovertemplate": Markup("w = %{x:.2f}, c = %{y:.3~g}<extra></extra>"),
    }
    accurate = {"x": surface.best_w, "y": surface.c, "name": "Most accurate w", "mode": "lines"}
    accurate |= {"line": {"color": color(4), "width": 3, "dash": "dash"}, "cliponaxis": False}
    traces = [heights, accurate]
    if not {"c", weight} & set(fit.undetermined):
        best = {"x": [fit.parameters[weight]], "y": [fit.parameters["c"]], "name": "Best fit"}
        marker = {"color": "#ffffff", "size": 10, "line": {"color": MUTED, "width": 1.5}}
        traces.append(best | {"mode": "markers", "marker": marker, "cliponaxis": False})
    return chart(
        traces,
        x=f"Attention to {surface.dimension}, w",
        y="Sensitivity, c",
        xaxis={"range": [-0.015, 1.015], "showgrid": False},
        yaxis={"range": [surface.c.min(), surface.c.max()], "showgrid": False},
        showlegend=True,
        height=370,
    )


def _compressed(values: Floats | float) -> Floats:
    return np.asarray(np.log10(1 + values))


def _compressed_ticks(largest: float) -> dict[str, object]:
    steps = (1, 3) if largest < 500 else (1,)
    ticks = [0, *(m * 10**power for power in range(9) for m in steps if m * 10**power <= largest)]
    return {"tickvals": _compressed(np.array(ticks)), "ticktext": [f"{t:,}" for t in ticks]}
