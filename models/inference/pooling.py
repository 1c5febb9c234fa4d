"""Partial pooling: each person's parameters, given their own trials and everyone else's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..counts import Floats
from ..errors import InputError
from ..estimation import Estimation
from ..results import Difference, Estimate, Fit, Population
from ..search.likelihood import Likelihood, batches
from ..search.maximum import maximize
from ..search.nodes import normal_nodes
from ..space import Space
from .profile import Limits
from .sampler import Draws, Sampler, effective_draws

ENOUGH_PEOPLE = 8  # for pooling to be the default
FEWEST_PEOPLE = 3
STEPS = 300
MOST_RUNS = 4
ENOUGH_DRAWS = 80  # effective ones, of every population mean and spread
TOO_FEW_DRAWS = 12
TAILS = (0.025, 0.5, 0.975)
UNSETTLED = "The sampler did not settle, so these estimates and their intervals are rough."


@dataclass(frozen=True, eq=False)
class Pooling:
    individuals: list[Fit]
    population: Population
    group_fit: Fit  # the population's means, in the form of a fit
    means: dict[str, Floats]  # draws of the population's means


class _Scores(Space):
    """The same parameters, with scores for coordinates."""

    def __init__(self, space: Space) -> None:
        super().__init__(space.blocks)
        self.plain, self.fixed = space, space.fixed
        self.low, self.high = np.full_like(space.low, -3), np.full_like(space.high, 3)

    def values(self, points: Floats, fixed: Floats | None = None) -> Floats:
        return self.plain.values(self.plain.points_of_scores(points), fixed)

    def points_of_scores(self, scores: Floats) -> Floats:
        return self.clip(scores)


def pools_by_default(estimation: Estimation) -> bool:
    """A model of training is left out: it runs through every trial at each step of the sampler."""
    enough = len(estimation.participants) >= ENOUGH_PEOPLE
    return enough and len(estimation.space.free) > 0 and estimation.model.phase == "test"


def pool(estimation: Estimation, intervals: bool = True) -> Pooling:
    space, people = _Scores(estimation.space), estimation.people
    if len(people) < FEWEST_PEOPLE:
        raise InputError(
            f"Partial pooling needs at least {FEWEST_PEOPLE} participants in a condition, and "
            f"{estimation.counts.condition or 'the table'} has {len(estimation.participants)}."
        )
    probes = space.values(2 * np.hstack([np.eye(len(space.low)), -np.eye(len(space.low))]))
    axes = np.flatnonzero(~np.isclose(*np.hsplit(probes, 2), rtol=1e-9, atol=0).all(axis=0))
    if not len(axes):
        raise InputError("Partial pooling needs a parameter that is not fixed.")

    def values(scores: Floats) -> Floats:
        """(V, ...) from (R, ...)"""
        full = np.zeros((len(space.low), scores[0].size))
        full[axes] = scores.reshape(len(axes), -1)
        return space.values(full).reshape(-1, *scores.shape[1:])

    order = people.canonical_order()
    draws, settled = _sample(replace(people.select(order), space=space), axes)
    notes = [] if settled else [UNSETTLED]

    # (V, nodes, draws): people of evenly spread ranks in each drawn population
    mean, spread = (
        a[::2].swapaxes(0, 1).reshape(len(axes), 1, -1) for a in (draws.mean, draws.spread)
    )
    crowd = values(mean + spread * normal_nodes(len(axes), 64)[..., None])
    means = crowd.mean(axis=1)
    group_estimate, group_limits = _summarize(estimation.space, means[..., None])
    free = {space.names[v]: v for v in space.free}
    population = Population(
        estimation.model.name,
        estimation.counts.condition,
        len(people),
        *(
            {name: _estimate(statistic[v]) for name, v in free.items()}
            for statistic in (means, np.median(crowd, axis=1), crowd.std(axis=1))
        ),
        undetermined=tuple(name for name, v in free.items() if group_limits.undetermined[v, 0]),
    )

    estimates, low, high = np.empty((3, len(space.names), len(people)))
    for part in batches(len(people), draws.scores[..., 0].size // 4):
        scores = draws.scores[..., part].swapaxes(0, 1)
        own, limits = _summarize(
            estimation.space, values(scores.reshape(len(axes), -1, scores.shape[-1]))
        )
        estimates[:, order[part]], low[:, order[part]], high[:, order[part]] = (
            own,
            limits.low,
            limits.high,
        )
    spans = space.positions(high) - space.positions(low)
    anyone = np.ptp(
        space.positions(np.quantile(crowd, TAILS, axis=(1, 2)).T), axis=1, keepdims=True
    )
    # A wide interval that would serve as well for a stranger says nothing of this person.
    limits = Limits(low, high, (spans >= 1) | (spans > np.maximum(0.9 * anyone, 0.5)))

    method = "hierarchical"
    (group_fit,) = estimation.describe(
        estimation.group, method, group_estimate, group_limits, intervals, notes
    )
    return Pooling(
        estimation.describe(people, method, estimates, limits, intervals, notes),
        population,
        group_fit,
        {name: means[v] for name, v in free.items()},
    )


def differences(poolings: Sequence[Pooling]) -> tuple[Difference, ...]:
    found = []
    random = np.random.default_rng(0)
    for first, second in combinations(poolings, 2):
        for name in (name for name in first.means if name in second.means):
            # Conditions are sampled apart, so their draws are paired at random.
            a, b = (random.choice(pooling.means[name], 8000) for pooling in (first, second))
            value = first.population.mean[name].value - second.population.mean[name].value
            conditions = (first.population.condition, second.population.condition)
            found.append(Difference(name, *conditions, replace(_estimate(a - b), value=value)))
    return tuple(found)


def _sample(people: Likelihood, axes: np.ndarray) -> tuple[Draws, bool]:
    def log_likelihood(scores: Floats) -> Floats:
        full = np.zeros((len(people.space.low), scores[0].size))
        full[axes] = scores.reshape(len(axes), -1)
        return people(full, np.tile(people.rows, scores.shape[1])).reshape(scores.shape[1:])

    _, groups = np.unique(np.take(people.space.spreads, axes), return_inverse=True)
    chains = int(np.clip(500 // len(people), 3, 24))
    # A peak may lie far out along a ridge, where a chain would stay long. So each person starts
    # from the best of the points between their peaks and the center, prior included.
    peaks = maximize(people, 0.05).points[axes]
    starts = np.hstack([peaks * share for share in (0.1, 0.25, 0.5, 0.75, 1)])
    best = (log_likelihood(starts) - 2 * (starts**2).sum(axis=0)).argmax(axis=0)
    sampler = Sampler(log_likelihood, starts[:, best, people.rows], groups, chains)
    sampler.warm_up()
    runs: list[Draws] = []
    effective = 0.0
    while effective < ENOUGH_DRAWS and len(runs) < MOST_RUNS:
        runs.append(sampler.run(STEPS))
        mean, spread = (np.concatenate([getattr(r, n) for r in runs]) for n in ("mean", "spread"))
        effective = effective_draws(np.hstack([mean, np.log(spread)])[..., 0]).min()
    scores = np.concatenate([run.scores[:: len(runs)] for run in runs])
    return Draws(scores, mean[:: len(runs)], spread[:: len(runs)]), effective > TOO_FEW_DRAWS


def _summarize(space: Space, draws: Floats) -> tuple[Floats, Limits]:
    """Of (V, draws, N): medians, but the means of shares, since those still sum to 1."""
    low, estimates, high = np.quantile(draws, TAILS, axis=1)
    for rows in space.shares.values():
        estimates[rows] = draws[rows].mean(axis=1)
    estimates = space.values(space.points(estimates))
    return estimates, Limits.between(space, np.minimum(low, estimates), np.maximum(high, estimates))


def _estimate(draws: Floats) -> Estimate:
    low, median, high = np.quantile(draws, TAILS).tolist()
    return Estimate(median, low, high)
