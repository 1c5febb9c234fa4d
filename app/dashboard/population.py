"""The populations behind the conditions, and how they differ."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from app.charts.table import Table
from app.dashboard.condition import Condition
from app.dashboard.individuals import parameter_axis, shown_parameters
from app.dashboard.placement import Axis, round_values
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
        drawings=[(name, _means(populations, name)) for name in names],
        differences=differences,
        population_table=_population_table(populations, names),
        difference_table=_difference_table(differences),
    )


def _means(populations: dict[str, Population], name: str) -> Markup | None:
    """Drawn here, so that the page's first figures do not wait for Plotly."""
    known = {
        condition: population
        for condition, population in populations.items()
        if name in population.mean and name not in population.undetermined
    }
    if not known:
        return None
    means = [population.mean[name] for population in known.values()]
    spreads = [population.spread[name].value for population in known.values()]
    marks = np.array(
        [
            (mean.value - spread, mean.low, mean.value, mean.high, mean.value + spread)
            for mean, spread in zip(means, spreads, strict=True)
        ]
    )
    values = [mean.value for mean in means]
    start, end = parameter_axis(name, values).get("range", (marks.min(), marks.max()))
    span = (end - start) or 1
    ticks = [((value - start) / span, f"{value:z.4g}") for value in round_values(start, span)]
    rows = list(zip(known, means, ((marks - start) / span).clip(0, 1), strict=True))
    return render("means.html", axis=Axis(parameter_title(name), ticks), rows=rows)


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
