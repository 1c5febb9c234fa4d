"""Partial pooling by quadrature, for any study that can be drawn from one simulated crowd.

The sampler would take hours over thousands of studies. Here its posterior is a table: for each of P
people and T populations, the likelihood of their responses, summed over M kinds of person. A
study's log-likelihood is then the sum of its people's rows. Single precision is enough.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from ..counts import Floats, Integers
from ..design import Design
from ..gcm import GCM
from ..inference.sampler import MEAN_PRIOR, SPREAD_PRIOR
from ..model import Values
from ..search.likelihood import batches
from ..search.nodes import normal_nodes
from ..space import Space
from .people import People, by_name, reported
from .populations import Region

WIDER = 1.2  # Kinds lie this much further apart than a population's people, to cover its tails.
TRUE_MEMBERS = 128
FIRST_WIDTH = 0.5


@dataclass(frozen=True, eq=False)
class Evidence:
    populations: Floats  # (H, T)
    log_prior: Floats  # (T,)
    expected: Floats  # (T,) a person's mean log-likelihood, but for a constant
    own: Floats  # (P, T) how far each person's departs from the mean
    values: Floats  # (X, M) the reported parameters of the kinds
    likelihoods: Floats  # (P, M)
    shares: Floats  # (M, T) of each kind in each population
    true_shares: Floats  # (M,)
    true_posteriors: Floats  # (P, M) the kinds that each person may be, were the population known

    def log_posterior(self, people: float) -> Floats:
        """(T,) after a study of so many, whose evidence is as expected."""
        return self.log_prior + people * self.expected


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """The model that `fit` pools by, and the people whom it will really meet."""

    people: People
    design: Design
    random: np.random.Generator

    @property
    def names(self) -> tuple[str, ...]:
        return reported(self.design.dimensions, self.design.categories)

    def around_the_truth(self) -> Region:
        scores = self._true_scores
        variances = np.bincount(self._groups, scores.var(axis=1)) / np.bincount(self._groups)
        return Region.around(np.hstack([scores.mean(axis=1), np.log(variances) / 2]), FIRST_WIDTH)

    def evidence(self, responses: Floats, region: Region, count: int) -> Evidence:
        """From the responses, (P, S, K), of a crowd of the people. T and M are both `count`."""
        size = len(self._groups)
        populations, log_volumes = region.spread_out(count, self.random)
        means, spreads = self._moments(populations)
        members = means + WIDER * spreads * self.random.standard_normal(means.shape)
        # Where the test says little, the plausible populations may all miss the true one.
        members = np.hstack([members, self._true_scores])
        evenly = np.full(members.shape[1], 1 / members.shape[1])
        scores, room = Region.covering(members, evenly).spread_out(count, self.random)
        room = room.astype(np.float32)

        values = self._values(scores)
        likelihoods = normalized(self._log_likelihoods(responses, scores))
        shares = normalized(_log_densities(scores, means, spreads) + room[:, None], axis=0)
        standard = self.people.scores_of(values).astype(np.float32)
        true_shares = normalized(room - (standard**2).sum(axis=0) / 2)
        truly = likelihoods * true_shares
        truly /= truly.sum(axis=1, keepdims=True)
        moments = np.vstack([standard, standard**2, standard[0] * standard[1:]])
        logs = np.log(likelihoods @ shares)
        named = by_name(values, self.design)
        prior = (populations[:size] / MEAN_PRIOR) ** 2
        spread_prior = ((populations[size:] - SPREAD_PRIOR[0]) / SPREAD_PRIOR[1]) ** 2
        return Evidence(
            populations,
            log_volumes - (prior.sum(axis=0) + spread_prior.sum(axis=0)) / 2,
            _typical(moments, truly, true_shares) @ logs,
            logs - logs.mean(axis=0),
            np.array([named[name] for name in self.names], np.float32),
            likelihoods,
            shares,
            true_shares,
            truly,
        )

    @cached_property
    def _true_scores(self) -> Floats:
        """(R, N) of some of the people. They are nearly linear in `People`'s own scores."""
        ones = np.ones(TRUE_MEMBERS)
        wanted = np.vstack([ones, normal_nodes(self.people.normals, TRUE_MEMBERS)])
        scores = normal_nodes(len(self._groups), TRUE_MEMBERS)
        for _ in range(3):
            reached = np.vstack([ones, self.people.scores_of(self._values(scores))])
            scores = np.linalg.lstsq(reached.T, scores.T, rcond=1e-9)[0].T @ wanted
        return scores

    @cached_property
    def _space(self) -> Space:
        return Space(GCM().parameters(self.design))

    @cached_property
    def _groups(self) -> Integers:
        """(R,) scores of one group share their spread."""
        free = [name for name in self._space.spreads if name in ("c", "w", "b")]
        return np.unique(free, return_inverse=True)[1]

    def _moments(self, populations: Floats) -> tuple[Floats, Floats]:
        size = len(self._groups)
        return populations[:size], np.exp(populations[size:])[self._groups]

    def _values(self, scores: Floats) -> Values:
        padded = np.pad(scores, ((0, len(self._space.low) - len(scores)), (0, 0)))
        return self._space.by_family(self._space.values(self._space.points_of_scores(padded)))

    def _log_likelihoods(self, responses: Floats, scores: Floats) -> Floats:
        """(P, M)"""
        counts = responses.swapaxes(1, 2).reshape(len(responses), -1).astype(np.float32)
        logs = np.empty((counts.shape[1], scores.shape[1]), np.float32)
        for part in batches(scores.shape[1], responses.shape[1] * len(self.design.trained)):
            found = GCM().log_probabilities(self._values(scores[:, part]), self.design)
            logs[:, part] = found.reshape(len(logs), -1)
        return cast(Floats, counts @ logs)


def normalized(logs: Floats, axis: int = -1) -> Floats:
    """Weights that sum to 1. None is so small that a product of two underflows, which is slow."""
    weights: Floats = logs - logs.max(axis=axis, keepdims=True)
    np.exp(np.maximum(weights, -35, out=weights), out=weights)
    weights /= weights.sum(axis=axis, keepdims=True)
    return weights


def _log_densities(scores: Floats, means: Floats, spreads: Floats) -> Floats:
    """(M, T) of the scores, (R, M), in normal populations, each (R, T)."""
    precisions = spreads**-2
    constants = (means**2 * precisions / 2 + np.log(spreads)).sum(axis=0)
    powers = np.vstack([scores**2, scores, np.ones(scores.shape[1])])
    factors = np.vstack([-precisions / 2, means * precisions, -constants])
    return cast(Floats, powers.T.astype(np.float32) @ factors.astype(np.float32))


def _typical(moments: Floats, truly: Floats, true_shares: Floats) -> Floats:
    """(P,) weights under which a crowd is typical. Its luck would be shared by every study.

    In the long run, people's posteriors under the truth, (P, M), average out to the population.
    The weights make that hold for these moments of the kinds, (Q, M).
    """
    own = np.vstack([np.ones(len(truly)), moments @ truly.T])
    weights: Floats = np.linalg.lstsq(own, np.hstack([1, moments @ true_shares]), rcond=1e-3)[0]
    return weights.astype(np.float32)
