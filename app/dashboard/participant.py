"""One participant's own responses, and what the models make of them alone."""

from app.charts.chart import Chart, chart
from app.charts.palette import FAINT, color
from app.dashboard.condition import Condition
from app.dashboard.rendering import render
from app.dashboard.results import figures_of
from app.dashboard.titles import model_title
from models.inference.comparison import Suitability


def participant_parts(condition: Condition, pending: bool) -> dict[str, str]:
    """The page puts their estimates from the whole sample between the first two."""
    comparison = condition.analysis.comparison
    person = comparison.people[0] if comparison and comparison.people else None
    values = figures_of(condition) | {
        "pending": pending,
        "person": person,
        "weights": person and _weights_chart(person),
    }
    parts = ("answers", "alone", "training")
    return {part: render("participant_parts.html", part=part, **values) for part in parts}


def _weights_chart(person: Suitability) -> Chart:
    weights, plausible = person.weights, {person.best, *person.tied}
    models = sorted(weights, key=lambda model: (model == person.best, weights[model]))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [weights[model] for model in models],
        "y": [model_title(model) for model in models],
        "marker": {"color": [color(0) if model in plausible else FAINT for model in models]},
    }
    return chart(
        [bars],
        x="Weight of evidence",
        xaxis={"range": [0, 1.02], "tickformat": ".0%"},
        yaxis={"type": "category", "ticklabelstandoff": 6},
        height=240,
    )
