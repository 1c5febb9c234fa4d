"""A thousand studies of one size, drawn from a crowd, and what partial pooling makes of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..counts import Floats
from ..inference.pooling import TAILS
from .evidence import Evidence, normalized

STUDIES = 1000
NEWCOMERS = 400  # people whose own estimates are followed, each in another study
MOST_COORDINATES = 6
LEVELS = (1 - np.cos(np.linspace(0, np.pi, 64))) / 2  # closer together in the tails


@dataclass(frozen=True, eq=False)
class Studies:
    """Of X parameters, the first of which is c. Errors are root mean squares, of c in logs."""

    people: int
    true_means: Floats  # (X,) of the population
    intervals: Floats  # (X, 3, STUDIES) the low limit, estimate and high limit of each mean
    person_errors: Floats  # (X,)
    spreads: Floats  # (X,) the SDs between people, which would be the errors of a blind guess

    @classmethod
    def drawn(cls, evidence: Evidence, people: int, random: np.random.Generator) -> Self:
        crowd, reach = len(evidence.own), luck_followed(len(evidence.populations))
        members = random.integers(crowd, size=(STUDIES, people))
        members += crowd * np.arange(STUDIES)[:, None]
        counts = np.bincount(members.ravel(), minlength=STUDIES * crowd).astype(np.float32)
        counts = counts.reshape(STUDIES, crowd)
        luck = (counts - counts.mean(axis=0)) @ evidence.own
        posteriors = normalized(reach * luck + evidence.log_posterior(people).astype(np.float32))

        intervals = intervals_of(evidence, posteriors)
        usual = intervals.mean(axis=2, keepdims=True)
        values = _c_in_logs(evidence.values)
        deviations = values - (values @ evidence.true_shares)[:, None]
        return cls(
            people,
            _c_in_logs(evidence.values @ evidence.true_shares).astype(float),
            usual + (intervals - usual) / reach,
            _person_errors(evidence, deviations, posteriors, reach),
            np.sqrt(deviations**2 @ evidence.true_shares).astype(float),
        )

    @cached_property
    def group_errors(self) -> Floats:
        errors: Floats = np.sqrt(((self.intervals[:, 1].T - self.true_means) ** 2).mean(axis=0))
        return errors


def intervals_of(evidence: Evidence, posteriors: Floats) -> Floats:
    """(X, 3, N) of the population's means, under posteriors over the populations, (N, T)."""
    means = _c_in_logs(evidence.values @ evidence.shares)
    return np.array([_quantiles(posteriors, own, TAILS) for own in means], float)


def luck_followed(coordinates: int) -> float:
    """The share of a study's luck that its fit follows; the rest is extrapolated.

    With many coordinates, a study's whole luck would carry its posterior out between the tabled
    populations. Two dimensions and two categories have six, and are followed all the way.
    """
    return min(MOST_COORDINATES / coordinates, 1.0)


def _person_errors(evidence: Evidence, values: Floats, posteriors: Floats, reach: float) -> Floats:
    """A person's estimate, given the others in a study, against all that they could truly be."""
    likelihoods = evidence.likelihoods[:NEWCOMERS]
    posteriors = posteriors[: len(likelihoods)]

    def estimates(posteriors: Floats) -> Floats:
        weights = likelihoods * (posteriors @ evidence.shares.T)
        weights /= weights.sum(axis=1, keepdims=True)
        return np.vstack([_quantiles(weights, values[0], (0.5,)), values[1:] @ weights.T])

    found = estimates(posteriors)
    if reach < 1:
        usual = estimates(posteriors.mean(axis=0))
        found = usual + (found - usual) / reach
    truly = evidence.true_posteriors[:NEWCOMERS]
    centers = values @ truly.T
    # Bessel's correction, since a person's likelihood may cover only a few of the kinds.
    variances = (values**2 @ truly.T - centers**2).sum(axis=1) / max((truly * (1 - truly)).sum(), 1)
    errors: Floats = np.sqrt(variances + ((found - centers) ** 2).mean(axis=1), dtype=float)
    return errors


def _quantiles(weights: Floats, values: Floats, levels: tuple[float, ...]) -> Floats:
    """(levels, N) of the values, (T,), under each row of the weights, (N, T)."""
    marks = np.quantile(values, LEVELS)
    below = weights @ (values[:, None] <= marks).astype(np.float32)
    wanted, rows = np.array(levels)[:, None], np.arange(len(weights))
    after = (below < wanted[..., None]).sum(axis=2).clip(1, len(marks) - 1)
    low, high = below[rows, after - 1], below[rows, after]
    along = np.clip((wanted - low) / (high - low + 1e-20), 0, 1)
    quantiles: Floats = marks[after - 1] + along * np.diff(marks)[after - 1]
    return quantiles


def _c_in_logs(values: Floats) -> Floats:
    return np.concatenate([np.log(values[:1]), values[1:]])
