"""Response times. Missed and interrupted trials have none that means anything."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from app.charts.chart import Chart, chart
from app.charts.palette import FAINT, INK
from app.dashboard.board import Board
from app.dashboard.grids import Answers
from app.dashboard.marks import stimulus_marks
from models.counts import Floats

if TYPE_CHECKING:
    import polars

BINS = 30
SHOWN_SHARE = 0.98


@dataclass(frozen=True, eq=False)
class ResponseTimes:
    """In milliseconds."""

    edges: Floats
    shares: dict[str, Floats]  # of each phase's responses, in each bin
    medians: dict[str, float]  # by phase
    by_stimulus: dict[str, float]  # the median at test

    @property
    def chart(self) -> Chart:
        looks = {
            "training": {"name": "Training", "type": "bar", "marker": {"color": FAINT}},
            "test": {"name": "Test", "mode": "lines", "line": {"color": INK, "shape": "hvh"}},
        }
        middles = (self.edges[1:] + self.edges[:-1]) / 2
        hover = Markup("about %{x:.0f} ms: %{y:.1%}<extra></extra>")
        return chart(
            [
                looks[phase] | {"x": middles, "y": shares, "hovertemplate": hover}
                for phase, shares in self.shares.items()
            ],
            x="Response time (ms)",
            y="Share of responses",
            yaxis={"tickformat": ".0%", "rangemode": "tozero"},
            bargap=0.08,
            showlegend=True,
            height=260,
        )

    def by_agreement(self, board: Board, answers: Answers) -> Chart:
        medians = np.array([self.by_stimulus.get(name, np.nan) for name in board.stimuli])
        return chart(
            stimulus_marks(board, answers.proportions.max(axis=1), medians, "%{y:.0f} ms"),
            x="Agreement among the answers",
            y="Median time at test (ms)",
            xaxis={"tickformat": ".0%"},
            showlegend=True,
            height=260,
        )


def response_times(trials: "polars.DataFrame") -> ResponseTimes | None:
    usable = trials["response"].is_not_null() & trials["rt_ms"].is_not_null()
    timed = trials.select("phase", "stimulus", "rt_ms").filter(usable)
    if timed.is_empty():
        return None
    longest = float(np.quantile(timed["rt_ms"].to_numpy(), SHOWN_SHARE))
    edges = np.linspace(0, max(1.05 * longest, 100), BINS + 1)
    phases = {name: timed.filter(phase=name)["rt_ms"].to_numpy() for name in ("training", "test")}
    phases = {name: times for name, times in phases.items() if len(times)}
    return ResponseTimes(
        edges,
        {name: np.histogram(times, edges)[0] / len(times) for name, times in phases.items()},
        {name: float(np.median(times)) for name, times in phases.items()},
        dict(timed.filter(phase="test").drop("phase").group_by("stimulus").median().iter_rows()),
    )
