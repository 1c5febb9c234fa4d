"""Where responses say little about w, it trades off against c along a curved ridge.

Information then does not simply add up, and intervals are lopsided. So a few whole hierarchical
fits measure how far they really reach.
"""

from dataclasses import replace
from math import log

import numpy as np

from ..counts import Counts
from ..fits import fit
from ..inference.quantiles import Z
from ..results import Estimate
from .precision import Precision, Reach

STUDIES = {20: 3, 100: 1}  # how many are fitted, by size


def measured_reach(precision: Precision, crowd: Counts) -> Reach:
    ratios = []
    for size, studies in STUDIES.items():
        reaches = []
        for start in range(0, size * studies, size):
            own = slice(start, start + size)
            people = (crowd.participants or ())[own]
            study = replace(crowd, participants=people, responses=crowd.responses[own])
            means = fit(study, method="hierarchical").populations[0].mean
            reaches.append([_reaches(name, means[name]) for name in precision.names])
        ratios.append(np.mean(reaches, axis=0).T / Z / precision.standard_errors(size))
    on_ridge = [not n.startswith("b_") and n not in precision.undetermined for n in precision.names]
    return Reach(tuple(STUDIES), np.where(on_ridge, ratios, 1))


def _reaches(name: str, estimate: Estimate) -> tuple[float, float]:
    """Those of c are taken in logs, where an interval is even unless there is a ridge."""
    low, value, high = estimate.low, estimate.value, estimate.high
    if name == "c":
        return value * log(value / low), value * log(high / value)
    return value - low, high - value
