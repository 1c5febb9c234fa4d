"""How precisely partial pooling will know a person and a population, for any number of people.

Repeating the whole fit for each size of study would take hours. Instead each person of one large
simulated crowd is fitted with the population held at the truth. That shows what one person's trials
leave open about them and reveal about the population, and people's evidence adds up.

A population has H coordinates: the mean of each score, and the log spreads of c, w and b.
"""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from ..choice import exp_of
from ..counts import Floats, Integers
from ..design import Design
from ..inference.quantiles import student
from ..inference.sampler import SPREAD_PRIOR
from ..search.likelihood import batches
from ..search.nodes import normal_nodes
from .people import People, by_name, reported

MEAN_PRIOR = 1.5  # about how far a fit expects a population's log c or log odds from the usual
NODES = 4096
SKEW_BIAS = 0.4  # An estimate leans toward its interval's longer side by this share of the excess.
MEANS, SPREADS = slice(None, -3), slice(-3, None)  # among the H coordinates
LEAST_INFORMATION = 0.008  # as a share of what a person known exactly would give
BY_CHANCE = 0.025


@dataclass(frozen=True, eq=False)
class Reach:
    """How far the intervals of whole fits reach, as multiples of what adding up evidence gives."""

    sizes: tuple[int, ...]  # of the studies fitted
    ratios: Floats  # (2 sizes, below and above, X)

    def at(self, people: int) -> Floats:
        along = np.interp(np.log(people), np.log(self.sizes), (0, 1))
        ratios: Floats = self.ratios[0] ** (1 - along) * self.ratios[1] ** along
        return ratios


@dataclass(frozen=True, eq=False)
class Precision:
    """Of X parameters. Errors are root mean squares, and those of c are in logs."""

    names: tuple[str, ...]
    means: Floats  # (X,) of the population
    slopes: Floats  # (X, H) of those means
    variances: Floats  # (X,) between people
    left_open: Floats  # (X,) a person's posterior variance if the population were known
    sways: Floats  # (X, H, H) how far an error about the population moves a person's estimate
    information: Floats  # (H, H) that one person gives about the population
    prior: Floats  # (H, H) precision
    reach: Reach | None = None

    @property
    def reliabilities(self) -> Floats:
        """The share of the variance between people that their responses reveal."""
        return 1 - self.left_open / self.variances

    @property
    def undetermined(self) -> tuple[str, ...]:
        """For the population too, however many take part."""
        hidden = (self.slopes[:, self._flat] ** 2).sum(axis=1) / (self.slopes**2).sum(axis=1)
        return tuple(name for name, share in zip(self.names, hidden, strict=True) if share > 0.4)

    def person_errors(self, people: int) -> dict[str, float]:
        added = np.einsum("xab,ab->x", self.sways, self._scatter(people))
        added *= self._ratios(people).min(axis=0) ** 2
        errors = np.sqrt(self.left_open + added + (self._bias(people) / self._units) ** 2)
        return dict(zip(self.names, errors.tolist(), strict=True))

    def group_errors(self, people: int) -> dict[str, float | None]:
        errors = np.hypot(self._deviations(people), self._bias(people)) / self._units
        named: dict[str, float | None] = dict(zip(self.names, errors.tolist(), strict=True))
        return named | dict.fromkeys(self.undetermined)

    def power(self, other: Self, name: str, people: int) -> float:
        """The chance that the 95% interval of the difference in means lies on its side of 0."""
        if name in self.undetermined + other.undetermined:
            return BY_CHANCE
        pair = [(group, group.names.index(name)) for group in (self, other)]
        (low, i), (high, j) = sorted(pair, key=lambda own: float(own[0].means[own[1]]))
        gap = (high.means + high._bias(people))[j] - (low.means + low._bias(people))[i]
        stated = np.hypot(low._reaches(people)[1, i], high._reaches(people)[0, j])
        actual = np.hypot(low._deviations(people)[i], high._deviations(people)[j])
        return NormalDist(float(student(2 * people - 2) * stated), actual).cdf(gap)

    def standard_errors(self, people: int) -> Floats:
        """Of the means, if evidence simply adds up."""
        return self._of_means(self._uncertainty(people))

    def _ratios(self, people: int) -> Floats:
        return self.reach.at(people) if self.reach else np.ones((2, len(self.names)))

    def _reaches(self, people: int) -> Floats:
        """(2, X) the standard errors that an interval has below and above its estimate."""
        reaches: Floats = self._ratios(people) * self.standard_errors(people)
        return reaches

    def _bias(self, people: int) -> Floats:
        bias: Floats = SKEW_BIAS * np.diff(self._reaches(people), axis=0).ravel()
        return bias

    def _deviations(self, people: int) -> Floats:
        """The SDs of the estimated means from study to study."""
        narrower: Floats = self._ratios(people).min(axis=0)
        deviations: Floats = narrower * self._of_means(self._scatter(people))
        return deviations

    @property
    def _units(self) -> Floats:
        """Turns a small error in c into one in its logarithm."""
        return np.where(np.array(self.names) == "c", self.means, 1)

    @property
    def _flat(self) -> Integers:
        """The means that responses do not depend on."""
        return np.flatnonzero(self.information.diagonal()[MEANS] < LEAST_INFORMATION)

    def _uncertainty(self, people: int) -> Floats:
        """(H, H) the population's posterior covariance."""
        precision = people * self.information + self.prior
        # A flat mean is unknown, but a linear account of it would blur all the others too.
        precision[self._flat, self._flat] += 1e6
        return np.asarray(np.linalg.inv(precision), np.float64)

    def _scatter(self, people: int) -> Floats:
        """(H, H) the covariance of estimates, which the prior steadies where spreads are usual."""
        posterior = self._uncertainty(people)
        steadying = posterior[:, SPREADS] @ self.prior[SPREADS, SPREADS] @ posterior[SPREADS]
        scatter: Floats = posterior - steadying
        return scatter

    def _of_means(self, covariance: Floats) -> Floats:
        errors: Floats = np.sqrt(np.einsum("xa,ab,xb->x", self.slopes, covariance, self.slopes))
        return errors


def precision_of(people: People, design: Design, responses: Floats) -> Precision:
    """From the responses, (P, S, K), of a crowd of these people."""
    nodes = normal_nodes(people.normals, NODES)
    names = reported(design.dimensions, design.categories)
    named = by_name(people.at(nodes, design), design)
    values = np.array([named[name] for name in names])
    targets = np.vstack([np.log(values[:1]), values[1:]])
    evidence = _evidence(people, nodes)
    products = (targets[:, None] * evidence).reshape(-1, NODES)

    # (..., 2, P). Products across the two halves of the nodes are free of either's noise.
    found = _posterior_means(
        people, design, nodes, responses, [targets, targets**2, evidence, products]
    )
    estimates, squares, pulls, joint = found
    moves = joint.reshape(len(names), *pulls.shape) - estimates[:, None] * pulls
    pulls -= pulls.mean(axis=2, keepdims=True)
    sizes = (1, len(people.w), len(people.b))
    spreads = np.repeat((people.c_spread, people.w_spread, people.b_spread), sizes)
    return Precision(
        names,
        means=values.mean(axis=1),
        slopes=(values - values.mean(axis=1, keepdims=True)) @ evidence.T / NODES,
        variances=targets.var(axis=1),
        left_open=(squares.mean(axis=1) - estimates.prod(axis=1)).mean(axis=1),
        sways=_shared(moves[:, :, 0], moves[:, :, 1]),
        information=_shared(pulls[:, 0], pulls[:, 1]),
        prior=np.diag([*(spreads / MEAN_PRIOR) ** 2, *[SPREAD_PRIOR[1] ** -2] * len(sizes)]),
    )


def _posterior_means(
    people: People, design: Design, nodes: Floats, responses: Floats, quantities: list[Floats]
) -> list[Floats]:
    """Of each of the quantities, (Q, nodes), for each person: (Q, 2 halves of the nodes, P)."""
    counts = responses.swapaxes(1, 2).reshape(len(responses), -1)
    logs = np.empty((counts.shape[1], NODES))
    for part in batches(NODES, responses.shape[1] * len(design.trained)):
        found = people.log_probabilities(people.at(nodes[:, part], design), design)
        logs[:, part] = found.reshape(len(logs), -1)
    stacked = np.vstack(quantities)
    means = np.empty((len(stacked), 2, len(counts)))
    # Nodes come in mirrored pairs, half of them apart, and each half keeps its pairs whole.
    for half, own in enumerate(np.arange(NODES).reshape(2, 2, -1).swapaxes(0, 1).reshape(2, -1)):
        own_logs, own_quantities = logs[:, own], stacked[:, own]
        for part in batches(len(counts), len(own)):
            heights = counts[part] @ own_logs
            weights = exp_of(heights - heights.max(axis=1, keepdims=True))
            means[:, half, part] = own_quantities @ weights.T / weights.sum(axis=1)
    return np.split(means, np.cumsum([len(quantity) for quantity in quantities[:-1]]))


def _evidence(people: People, scores: Floats) -> Floats:
    """(H, ...) the slope of the population's log density at these scores, but for a constant."""
    c, w, b = np.split(scores, [1, 1 + len(people.w)])
    families = [c, w - w.mean(axis=0), b - b.mean(axis=0)]  # A shift of all shares changes none.
    return np.concatenate([*families, [(family**2).sum(axis=0) for family in families]])


def _shared(first: Floats, second: Floats) -> Floats:
    """(..., H, H) the mean product of two noisy measures, (..., H, P), of the same thing."""
    product = first @ second.swapaxes(-1, -2) / first.shape[-1]
    sizes, axes = np.linalg.eigh((product + product.swapaxes(-1, -2)) / 2)
    shared: Floats = axes * np.maximum(sizes, 0)[..., None, :] @ axes.swapaxes(-1, -2)
    return shared
