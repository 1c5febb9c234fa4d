"""Partial pooling: each person's parameters, given their own trials and everyone else's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..counts import Floats
from ..errors import InputError
from ..estimation import Estimation
from ..results import Difference, Estimate, Fit, Population
from ..search.likelihood import batches
from ..search.nodes import normal_nodes
from ..space import Space
from .posterior import Posterior
from .profile import Limits

METHOD = "hierarchical"
ENOUGH_PEOPLE = 8  # for pooling to be the default
FEWEST_PEOPLE = 3
TAILS = (0.025, 0.5, 0.975)
PRIOR_SPAN = 2 / 3
UNSETTLED = "The sampler did not settle, so these estimates and their intervals are rough."


@dataclass(frozen=True, eq=False)
class Pooling:
    individuals: list[Fit]
    population: Population
    group_fit: Fit  # the population's means, in the form of a fit
    means: dict[str, Floats]  # draws of the population's means


def pools_by_default(estimation: Estimation) -> bool:
    """A model of training is left out: it runs through every trial at each step of the sampler."""
    enough = len(estimation.participants) >= ENOUGH_PEOPLE
    return enough and len(estimation.space.free) > 0 and estimation.model.phase == "test"


def pool(estimation: Estimation, intervals: bool = True) -> Pooling:
    space, people, condition = estimation.space, estimation.people, estimation.counts.condition
    if len(people) < FEWEST_PEOPLE:
        raise InputError(
            f"Partial pooling needs at least {FEWEST_PEOPLE} participants in a condition, and "
            f"{condition or 'the table'} has {len(people)}."
        )
    if not len(space.free):
        raise InputError("Partial pooling needs a parameter that is not fixed.")
    posterior = Posterior(people)
    notes = [] if posterior.settled else [UNSETTLED]
    crowd = _crowd(posterior)
    means = crowd.mean(axis=1)
    estimates, limits = _summarize(space, means[..., None])
    for rows in space.shares.values():
        # The prior alone keeps a mean share from the ends, so its interval never spans them.
        spans = (space.positions(limits.high) - space.positions(limits.low))[rows]
        limits.undetermined[rows] |= spans > PRIOR_SPAN
    (group_fit,) = estimation.describe(
        estimation.group, METHOD, estimates, limits, intervals, notes
    )

    def by_name(draws: Floats) -> dict[str, Floats]:
        return {space.names[v]: draws[v] for v in space.free}

    mean, median, spread = (
        {name: _estimate(draws) for name, draws in by_name(statistic).items()}
        for statistic in (means, np.median(crowd, axis=1), crowd.std(axis=1))
    )
    estimates, limits = _individuals(space, posterior, crowd)
    return Pooling(
        estimation.describe(people, METHOD, estimates, limits, intervals, notes),
        Population(
            estimation.model.name,
            condition,
            len(people),
            mean,
            median,
            spread,
            group_fit.undetermined,
        ),
        group_fit,
        by_name(means),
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


def _crowd(posterior: Posterior) -> Floats:
    """(V, members, draws) the values of evenly spread members of each drawn population."""
    mean, spread = (
        draws[::2].swapaxes(0, 1).reshape(draws.shape[1], 1, -1)
        for draws in (posterior.draws.mean, posterior.draws.spread)
    )
    return posterior.values(mean + spread * normal_nodes(len(mean), 64)[..., None])


def _individuals(space: Space, posterior: Posterior, crowd: Floats) -> tuple[Floats, Limits]:
    scores = posterior.draws.scores.swapaxes(0, 1)
    scores = scores.reshape(len(scores), -1, scores.shape[-1])
    summaries = np.empty((3, len(space.names), scores.shape[-1]))
    for part in batches(scores.shape[-1], scores.shape[1]):
        own, limits = _summarize(space, posterior.values(scores[..., part]))
        summaries[..., posterior.order[part]] = own, limits.low, limits.high
    estimates, low, high = summaries
    spans = space.positions(high) - space.positions(low)
    anyone = np.ptp(space.positions(np.quantile(crowd, TAILS, axis=(1, 2)).T), axis=1)[:, None]
    # A wide interval that would serve as well for a stranger says nothing of this person.
    return estimates, Limits(low, high, (spans >= 1) | (spans > np.maximum(0.9 * anyone, 0.5)))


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
