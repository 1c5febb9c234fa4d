"""The planner's charts."""

from collections.abc import Callable, Iterable
from typing import Any

from app.charts.chart import Chart, Trace, chart
from app.charts.palette import FAINT, INK, color
from app.planning.advice import Advice, label
from app.planning.outlook import Option

PARTICIPANTS = "Participants per condition"
BY_PARTICIPANTS = {"type": "log", "tickvals": [10, 20, 50, 100, 200, 500]}
CHANCE = {"range": [0, 1.03], "tickformat": ".0%"}
ERROR = {"rangemode": "tozero"}
# Conditions have the palette's colors, so numbers of trials have shades of one.
SHADES = ("#7fb6dc", "#2478b5", "#0b3c63")


def power(advice: Advice) -> Chart:
    traces = _by_trials(advice, lambda option: option.power)
    lines = [_level(advice.power)] if advice.power else []
    return chart(
        traces, x=PARTICIPANTS, y="Power", xaxis=BY_PARTICIPANTS, yaxis=CHANCE, shapes=lines
    )


def cost(advice: Advice) -> Chart:
    traces = _by_trials(advice, advice.cost, minutes=True)
    axis = {"type": "log", "dtick": "D2", "minorloglabels": "complete", "tickformat": ",~r"}
    return chart(traces, x=PARTICIPANTS, y="Cost", xaxis=BY_PARTICIPANTS, yaxis=axis)


def recovery(advice: Advice, trials: int) -> Chart:
    options = [option for option in advice.outlook.options if option.trials == trials]
    traces = _by_condition(advice, options, "participants", lambda o, name: o.recovery[name])
    y = "Chance that the GCM wins clearly"
    return chart(traces, x=PARTICIPANTS, y=y, xaxis=BY_PARTICIPANTS, yaxis=CHANCE)


def person_error(advice: Advice, parameter: str) -> Chart:
    options = [o for o in advice.outlook.options if o.participants == advice.shown.participants]
    traces = _by_condition(advice, options, "trials", lambda o, c: o.person_errors[c][parameter])
    traces = [trace | {"mode": "lines+markers"} for trace in traces]
    axis = {"type": "log", "tickvals": advice.outlook.trial_counts}
    return chart(traces, x="Test trials", y=f"Error in {label(parameter)}", xaxis=axis, yaxis=ERROR)


def group_error(advice: Advice, parameter: str, trials: int) -> Chart:
    options = [option for option in advice.outlook.options if option.trials == trials]
    traces = _by_condition(
        advice, options, "participants", lambda o, c: o.group_errors[c][parameter]
    )
    y = f"Error in {label(parameter)}"
    return chart(traces, x=PARTICIPANTS, y=y, xaxis=BY_PARTICIPANTS, yaxis=ERROR)


def _by_trials(
    advice: Advice,
    y: Callable[[Option], float],
    minutes: bool = False,
) -> list[Trace]:
    traces = []
    for trials, shade in zip(advice.outlook.trial_counts, SHADES, strict=False):
        options = [option for option in advice.outlook.options if option.trials == trials]
        name = f"{trials} trials" + (f", {options[0].minutes:.1f} min" if minutes else "")
        traces.append(_line(name, (o.participants for o in options), map(y, options), shade))
    if best := advice.best:
        ring = {"size": 13, "color": "#fff", "line": {"color": INK, "width": 3}}
        point = {"x": [best.participants], "y": [y(best)], "mode": "markers", "marker": ring}
        traces.append(point | {"name": "Recommended"})
    return traces


def _by_condition(
    advice: Advice, options: list[Option], x: str, y: Callable[[Option, str], float | None]
) -> list[Trace]:
    return [
        _line(name, (getattr(o, x) for o in options), (y(o, name) for o in options), color(index))
        for index, name in enumerate(advice.outlook.assumed)
    ]


def _line(name: str, x: Iterable[float], y: Iterable[float | None], shade: str) -> Trace:
    style = {"mode": "lines", "line": {"color": shade}, "showlegend": True}
    return {"name": name, "x": [*x], "y": [*y]} | style


def _level(y: float) -> dict[str, Any]:
    line = {"color": FAINT, "dash": "dash", "width": 1.5}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": line}
