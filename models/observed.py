"""Observed proportions, with intervals that treat the participant as the unit."""

from dataclasses import dataclass

import numpy as np

from .counts import Counts, Floats, Integers
from .inference.quantiles import Z, student


@dataclass(frozen=True, eq=False)
class Observed:
    """P(category | stimulus) with a 95% interval. NaN where nobody answered."""

    proportions: Floats  # (S, K)
    low: Floats
    high: Floats
    trials: Integers  # (S,)
    participants: Integers  # (S,) how many answered
    unit: str  # "participant", or "trial" where there is one person or a table of totals


def observe(counts: Counts) -> Observed:
    trials = counts.responses.sum(axis=2, keepdims=True)
    return Observed(
        *proportion_interval(counts.responses, trials),
        trials=trials.sum(axis=(0, 2)).round().astype(np.intp),
        participants=(trials > 0).sum(axis=(0, 2)),
        unit="participant" if np.count_nonzero(trials.sum(axis=1)) > 1 else "trial",
    )


def proportion_interval(successes: Floats, trials: Floats) -> tuple[Floats, Floats, Floats]:
    """The pooled proportion and its 95% limits. Participants are on the first axis.

    Wilson's interval, for as many independent trials as would give the variance that is seen
    between people (Korn and Graubard 1998), and never for more trials than there were.
    """
    people = (trials > 0).sum(axis=0)
    total = np.where(people > 0, trials.sum(axis=0), np.nan)
    p = successes.sum(axis=0) / total
    # Each person pulls the proportion toward their own, which hides part of their residual.
    leverage = np.where(people > 1, trials / total, 0)
    between = ((successes - p * trials) ** 2 / (1 - leverage)).sum(axis=0) / total**2
    within = p * (1 - p) / total
    design_effect = between / np.where(within > 0, within, 1)
    z2 = np.maximum(student(np.maximum(people - 1, 1)) ** 2 * design_effect, Z**2) / total
    center = (p + z2 / 2) / (1 + z2)
    half = np.sqrt(z2 * p * (1 - p) + z2**2 / 4) / (1 + z2)
    return p, np.clip(center - half, 0, p), np.clip(center + half, p, 1)
