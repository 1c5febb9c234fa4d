"""The learning curve, and ALCOVE's account of it."""

import math
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from app.charts.chart import Chart, Trace, band, chart
from app.charts.palette import INK, MUTED, color
from app.charts.table import Table
from models.counts import Counts, Floats
from models.errors import InputError
from models.fits import fit
from models.learning_curve import predicted_accuracy
from models.observed import proportion_interval
from models.results import Fit

BLOCKS_WITHOUT_DESIGN = 8
DOTTED = {"color": MUTED, "dash": "dot", "width": 1}


@dataclass(frozen=True, eq=False)
class Curve:
    """The share of answered training trials that were correct, in each block."""

    block: int  # trials in a block
    accuracy: Floats
    low: Floats
    high: Floats
    chance: float
    stopped_early: int  # people whose last block stands in for those that they skipped
    predicted: Floats | None

    @property
    def blocks_matched(self) -> int:
        """In how many the prediction lies within the observed interval."""
        if self.predicted is None:
            return 0
        return int(((self.low <= self.predicted) & (self.predicted <= self.high)).sum())

    @property
    def table(self) -> Table:
        columns = {"correct": self.accuracy, "low": self.low, "high": self.high}
        columns |= {} if self.predicted is None else {"ALCOVE": self.predicted}
        rows = np.column_stack(list(columns.values())).tolist()
        return Table(["block", *columns], [[block, *row] for block, row in enumerate(rows, 1)])

    @property
    def chart(self) -> Chart:
        blocks = np.arange(1, len(self.accuracy) + 1)
        hover = Markup("Block %{x}: %{y:.0%}<extra></extra>")
        line: Trace = {"x": blocks, "mode": "lines+markers", "hovertemplate": hover}
        traces = [
            band(blocks, self.low, self.high, MUTED),
            line | {"y": self.accuracy, "name": "Observed", "line": {"color": INK}},
        ]
        if self.predicted is not None:
            dashed = {"color": color(2), "dash": "dash", "width": 2.5}
            traces.append(line | {"y": self.predicted, "name": "ALCOVE", "line": dashed})
        floor = max(min(self.chance, np.nanmin(self.low)) - 0.08, 0)
        level = {"xref": "paper", "x0": 0, "x1": 1, "y0": self.chance, "y1": self.chance}
        label = {"text": "chance", "textposition": "end", "font": {"color": MUTED, "size": 11}}
        return chart(
            traces,
            x=f"Training block ({self.block} trials)",
            y="Correct",
            xaxis={"dtick": math.ceil(len(blocks) / 12)},
            yaxis={"range": [floor, 1.02], "tickformat": ".0%"},
            shapes=[level | {"type": "line", "line": DOTTED, "label": label}],
            showlegend=self.predicted is not None,
            height=260,
        )


def learning_curve(counts: Counts, block: int | None, alcove: Fit | None = None) -> Curve | None:
    training = counts.training
    if training is None or (training.responses < 0).all():
        return None
    length = training.stimuli.shape[1]
    block = block or math.ceil(length / BLOCKS_WITHOUT_DESIGN)
    starts = np.arange(0, length, block)
    # Leaving out those who met the criterion would make the others' curve look like everyone's.
    last = ((training.stimuli >= 0).sum(axis=1) - 1) // block
    stopped = counts.responses.any(axis=(1, 2)) & (last < len(starts) - 1)
    source = np.minimum(np.arange(len(starts)), np.where(stopped, last, len(starts))[:, None])

    def by_block(values: np.ndarray) -> Floats:
        sums = np.add.reduceat(values * (training.responses >= 0), starts, axis=1, dtype=float)
        return np.take_along_axis(sums, source, axis=1)

    answered = by_block(np.ones(length))
    predicted = None
    if alcove:
        expected = by_block(np.nan_to_num(predicted_accuracy(counts, [alcove])))
        predicted = proportion_interval(expected, answered)[0]
    return Curve(
        block,
        *proportion_interval(by_block(training.responses == training.categories), answered),
        chance=1 / len(counts.categories),
        stopped_early=int(stopped.sum()),
        predicted=predicted,
    )


def fit_alcove(counts: Counts) -> Fit | None:
    """One set of parameters, run through each participant's own sequence."""
    try:
        return fit(counts, "alcove", intervals=False)[0]
    except InputError:  # There is no training, or too little or too much of it.
        return None
