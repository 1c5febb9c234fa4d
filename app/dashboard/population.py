"""The populations behind the conditions, and how they differ."""

from collections.abc import Sequence

from markupsafe import Markup

from app.charts.chart import Chart, chart, error_bars
from app.charts.palette import INK, color, translucent
from app.charts.table import Table
from app.dashboard.condition import Condition
from app.dashboard.individuals import parameter_axis, shown_parameters
from app.dashboard.rendering import render
from app.dashboard.titles import parameter_title
from models.results import Difference, Population


def population_card(conditions: Sequence[Condition], differences: Sequence[Difference]) -> Markup:
    pooled = [condition for condition in conditions if condition.analysis.population]
    if not pooled:
        return Markup()
    populations = {c.name: c.analysis.population for c in pooled if c.analysis.population}
    shown = (name for c in pooled for name in shown_parameters(c.analysis.individuals[0]))
    names = list(dict.fromkeys(shown))
    differences = [difference for difference in differences if difference.parameter in names]
    return render(
        "population_card.html",
        board=pooled[0].board,
        populations=populations,
        too_small=[c.name for c in conditions if c.name not in populations],
        left_open={name: [c.name for c in pooled if c.leaves_open(name)] for name in names},
        charts=[(name, _chart(populations, name)) for name in names],
        differences=differences,
        population_table=_population_table(populations, names),
        difference_table=_difference_table(differences),
    )


def _chart(populations: dict[str, Population], name: str) -> Chart | None:
    known = {
        condition: population
        for condition, population in populations.items()
        if name in population.mean and name not in population.undetermined
    }
    if not known:
        return None
    means = [population.mean[name] for population in known.values()]
    values = [mean.value for mean in means]
    spreads = [population.spread[name].value for population in known.values()]
    spread = {"array": spreads, "color": translucent(color(0), 0.25), "thickness": 14, "width": 0}
    points = {"x": values, "y": list(known), "mode": "markers"}
    return chart(
        [
            points | {"error_x": spread, "marker": {"opacity": 0}, "hoverinfo": "skip"},
            points
            | {"error_x": error_bars(values, [m.low for m in means], [m.high for m in means], INK)}
            | {"marker": {"color": INK, "size": 9}}
            | {"hovertemplate": Markup("%{y}: %{x:.3~g}<extra></extra>")},
        ],
        x=parameter_title(name),
        xaxis=parameter_axis(name, values),
        yaxis={"type": "category", "range": [len(populations) - 0.5, -0.5], "showgrid": False}
        | {"categoryarray": list(populations), "ticklabelstandoff": 6},
        showlegend=False,
        height=70 + 38 * len(populations),
    )


def _population_table(populations: dict[str, Population], names: list[str]) -> Table:
    rows: list[list[object]] = []
    for condition, population in populations.items():
        for name in filter(population.mean.__contains__, names):
            estimates = (population.mean[name], population.median[name], population.spread[name])
            cells: list[object] = [x for e in estimates for x in (e.value, e.low, e.high)]
            if name in population.undetermined:
                cells = ["undetermined", *[None] * (len(cells) - 1)]
            rows.append([condition, population.participants, name, *cells])
    ends = ("", " low", " high")
    columns = [summary + end for summary in ("mean", "median", "SD") for end in ends]
    return Table(["condition", "participants", "parameter", *columns], rows)


def _difference_table(differences: Sequence[Difference]) -> Table:
    return Table(
        ["parameter", "first", "second", "first − second", "low", "high", "clear"],
        [
            [d.parameter, d.first, d.second, e.value, e.low, e.high, bool(d.credible)]
            for d in differences
            for e in [d.estimate]
        ],
    )
