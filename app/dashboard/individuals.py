"""How people differ: each one's parameters, and the model that suits them."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup

from app.charts.chart import Chart, chart, error_bars
from app.charts.palette import FAINT, INK, color, translucent
from app.charts.table import Table, number
from app.dashboard.condition import Condition
from app.dashboard.rendering import render
from app.dashboard.results import estimate_cells
from app.dashboard.titles import model_title, parameter_title
from models.inference.comparison import Suitability
from models.results import Fit, Population

MOST_LABELED = 25
MOST_DRAWN = 300

# From a participant's label to the address of their page.
Link = Callable[[str], str]


def individuals_card(condition: Condition, pending: bool, link: Link | None) -> Markup:
    found = condition.analysis
    fits = found.individuals if condition.people else ()
    people = found.comparison.people if found.comparison and condition.people else ()
    names = shown_parameters(fits[0]) if fits else []
    return render(
        "individuals_card.html",
        condition=condition,
        pending=pending,
        link=link,
        fits=fits,
        forests=[
            (name, forest(fits, name, found.population), sum(name in f.undetermined for f in fits))
            for name in names
        ],
        most_drawn=MOST_DRAWN,
        suitability=people and suitability_chart(people),
        people=people,
        table=_table(fits, names, people),
    )


def shown_parameters(fit: Fit) -> list[str]:
    """Those that are fitted, without the second of two shares, which is 1 minus the first."""
    names = [name for name in fit.parameters if name not in fit.fixed]
    for family in ("w_", "b_"):
        shares = [name for name in names if name.startswith(family)]
        if 0 < len(shares) <= 2:
            names.remove(shares[-1])
    return names


def parameter_axis(name: str, estimates: Sequence[float]) -> dict[str, Any]:
    """An interval that runs far beyond every estimate leaves the chart."""
    if name.startswith(("w_", "b_")):
        return {"range": [-0.03, 1.03], "dtick": 0.25}
    return {"range": [0, 1.6 * max(estimates)]} if name == "c" and max(estimates) > 0 else {}


def forest(fits: Sequence[Fit], name: str, population: Population | None) -> Chart | None:
    known = [fit for fit in fits if name not in fit.undetermined]
    if not known:
        return None
    known.sort(key=lambda fit: fit.parameters[name])
    ranks = np.linspace(0, len(known) - 1, min(len(known), MOST_DRAWN)).round().astype(int)
    known = [known[rank] for rank in ranks]
    values = [fit.parameters[name] for fit in known]
    low, high = np.array([fit.intervals.get(name, (np.nan, np.nan)) for fit in known]).T
    labels = [fit.participant for fit in known]
    labeled = len(known) <= MOST_LABELED
    people = {
        "x": values,
        "y": ranks + 1,
        "text": labels,
        "error_x": error_bars(values, low, high, translucent(color(0), 0.6 if labeled else 0.3)),
        "mode": "markers",
        "marker": {"color": color(0), "size": 7 if labeled else 4},
        "hovertemplate": Markup("%{text}: %{x:.3~g}<extra></extra>"),
    }
    shapes = []
    if population and name not in population.undetermined:
        mean, upright = population.mean[name], {"yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
        shade = {"type": "rect", "fillcolor": translucent(INK, 0.1), "line": {"width": 0}}
        line = {"type": "line", "line": {"color": INK, "width": 1.5}}
        shapes.append(upright | shade | {"x0": mean.low, "x1": mean.high})
        shapes.append(upright | line | {"x0": mean.value, "x1": mean.value})
    ticks = {"tickvals": ranks + 1, "ticktext": labels, "tickfont": {"size": 10}} if labeled else {}
    return chart(
        [people],
        x=parameter_title(name),
        y="" if labeled else "Participants, in order",
        xaxis=parameter_axis(name, values),
        yaxis=ticks | {"showgrid": False, "range": [0.3 - len(fits) / 100, ranks[-1] * 1.01 + 1.7]},
        shapes=shapes,
        height=min(110 + 15 * len(fits), 420),
    )


def suitability_chart(people: Sequence[Suitability]) -> Chart:
    best = Counter(person.best for person in people)
    clear = Counter(person.best for person in people if not person.tied)
    models = [model for model, _ in best.most_common()]
    bars = {"type": "bar", "orientation": "h", "y": [model_title(model) for model in models]}
    return chart(
        [
            bars
            | {"x": [clear[model] for model in models], "name": "Clearly best"}
            | {"marker": {"color": color(0)}},
            bars
            | {"x": [best[model] - clear[model] for model in models], "name": "Narrowly best"}
            | {"marker": {"color": FAINT}},
        ],
        x="Participants",
        xaxis={"dtick": 1} if max(best.values()) <= 8 else {},
        yaxis={"type": "category", "autorange": "reversed", "ticklabelstandoff": 6},
        barmode="stack",
        legend={"traceorder": "normal"},
        height=95 + 30 * len(models),
    )


def pooled_estimates(condition: Condition) -> dict[str, list[list[str]]]:
    """For each participant's page: parameter, their estimate, and the population's mean."""
    population = condition.analysis.population
    if population is None:
        return {}

    def cells(fit: Fit, name: str) -> list[str]:
        mean = "undetermined" if name in population.undetermined else population.mean[name].value
        own = "undetermined"
        if name not in fit.undetermined:
            own = "{} ({}–{})".format(*map(number, (fit.parameters[name], *fit.intervals[name])))
        return [name, own, mean if isinstance(mean, str) else number(mean)]

    return {
        str(fit.participant): [cells(fit, name) for name in shown_parameters(fit)]
        for fit in condition.analysis.individuals
    }


def _table(fits: Sequence[Fit], names: list[str], people: Sequence[Suitability]) -> Table:
    columns = ["participant", *(name + end for name in names for end in ("", " low", " high"))]
    rows = [[f.participant, *(c for name in names for c in estimate_cells(f, name))] for f in fits]
    if people:
        columns += ["best model", "guessing", "about as good"]
        by_label = {person.participant: person for person in people}
        for row, fit in zip(rows, fits, strict=True):
            if person := by_label.get(str(fit.participant)):
                rivals = ", ".join(map(model_title, person.tied))
                row += [model_title(person.best), person.guessing, rivals]
            else:
                row += [None] * 3
    return Table(columns, rows)
