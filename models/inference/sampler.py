"""Draws from the posterior of a population and its members, by many short Markov chains at once.

Each person's R scores are normal about the population's `mean`, with its `spread`. Arrays are
(R, C, P) for C chains and P people, and (R, C, 1) for the population.

Updating people and population in turn crawls wherever a person's own trials say little, because
each then pins the other. So a third move shifts the population and carries everyone along, as far
as a normal approximation of their likelihood suggests. The approximation only shapes proposals:
all are accepted or refused by the true likelihood.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..counts import Floats, Integers
from .ridge import LogLikelihood, Ridge, star

MEAN_PRIOR = 1.0  # the standard deviation of a normal about 0
SPREAD_PRIOR = (np.log(0.45), 0.65)  # the mean and standard deviation of its logarithm


@dataclass(frozen=True, eq=False)
class Draws:
    scores: Floats  # (draws, R, C, P)
    mean: Floats  # (draws, R, C, 1)
    spread: Floats


@dataclass(frozen=True, eq=False)
class _Expected:
    """About where each person's scores lie in a given population, and how widely."""

    center: Floats
    width: Floats
    follows: Floats  # (C, P) how closely the first score keeps to the ridge
    ridge: Ridge

    def residuals(self, scores: Floats) -> Floats:
        """Standard normal, if the approximation were exact."""
        residuals = scores - self.center
        residuals[0] -= self.follows * self.ridge(scores)
        return residuals / self.width

    def scores(self, residuals: Floats) -> Floats:
        scores = self.center + self.width * residuals
        scores[0] += self.follows * self.ridge(scores)
        return scores


class Sampler:
    def __init__(
        self,
        log_likelihood: LogLikelihood,
        start: Floats,
        groups: Integers,
        chains: int,
    ) -> None:
        """`start` is (R, P), and scores of one of the `groups`, (R,), share their spread."""
        self.log_likelihood, self.groups = log_likelihood, groups
        self.membership = (groups == np.arange(groups.max() + 1)[:, None]).astype(float)
        self.random = np.random.default_rng(0)
        self.scores = start[:, None].repeat(chains, axis=1)
        self.heights = log_likelihood(self.scores)
        self.mean = np.median(self.scores, axis=2, keepdims=True) / 2
        self.log_spread = np.full((len(self.membership), chains, 1), np.log(0.6))
        self.strides = np.full(start.shape[1], 0.7)
        self.shift_strides = np.ones(len(self.membership))
        self.ridge = Ridge(np.zeros(2 * len(groups) - 2))
        self._approximate(start[:, None], np.full_like(start[:, None], 0.1))

    def warm_up(self, rounds: int = 5, steps: int = 20) -> None:
        def where(scores: Floats) -> tuple[Floats, Floats]:
            straight = self.ridge.straighten(scores)
            return straight.mean(axis=(1, 2))[:, None], straight.std(axis=(1, 2))[:, None] + 0.02

        for round_ in range(rounds):
            late = self.run(steps, adapt=True, shift=round_ > 0).scores[steps // 3 :].swapaxes(0, 1)
            self.ridge = self.ridge.retraced(self.log_likelihood, *where(late))
            self._approximate(*where(late))

    def run(self, steps: int, adapt: bool = False, shift: bool = True) -> Draws:
        kept = []
        for step in range(steps):
            # Every third proposal is a wide one, to reach tails that the approximation lacks.
            wide = step % 3 == 2
            moved = self._move_people(trust=0.15 if wide else 1.0)
            if adapt and not wide:
                self.strides = np.minimum(self.strides * np.exp(0.4 * (moved.mean(0) - 0.4)), 1)
            if shift:
                self._redraw_population()
                chosen = self.random.choice(len(self.chances), len(moved), p=self.chances)
                shifted = self._shift_everyone(chosen)
                if adapt:
                    surplus = np.bincount(chosen, shifted - 0.33, len(self.chances))
                    self.shift_strides *= np.exp(0.4 * surplus / np.sqrt(len(chosen)))
            kept.append((self.scores.astype(np.float32), self.mean, self._spread(self.log_spread)))
        return Draws(*map(np.array, zip(*kept, strict=True)))

    def _approximate(self, centers: Floats, steps: Floats) -> None:
        """A parabola for each person's log-likelihood along each straightened score."""
        size = len(centers)
        heights = self.log_likelihood(self.ridge.bend(centers + steps * star(size)))[:, None]
        middle, above, below = heights[0], heights[1 : size + 1], heights[size + 1 :]
        self.precision = np.clip(2 * middle - above - below, 0, 9) / steps**2
        self.pull = np.clip((above - below) / 2, -3, 3) / steps + self.precision * centers

        # The less that people's own trials say of a score, the more often it is shifted.
        variance = self._spread(self.log_spread.mean(axis=1)) ** 2
        reliability = 1 - 1 / (1 + self.precision[:, 0] * variance)
        of_means = (reliability / variance).sum(axis=1) + MEAN_PRIOR**-2
        of_spreads = 2 * self.membership @ (reliability**2).sum(axis=1) + SPREAD_PRIOR[1] ** -2
        self.errors = np.concatenate([of_means, of_spreads])[:, None] ** -0.5
        need = self.membership @ (1 / (reliability.mean(axis=1) + 0.03) - 0.9)
        self.chances = need / need.sum()

    def _spread(self, log_spread: Floats) -> Floats:
        return np.exp(log_spread)[self.groups]

    def _expected(self, mean: Floats, log_spread: Floats, trust: float = 1.0) -> _Expected:
        """`trust` below 1 discounts the approximate likelihood, and so widens the result."""
        prior = self._spread(log_spread) ** -2
        variance = 1 / (trust * self.precision + prior)
        center = (trust * self.pull + mean * prior) * variance
        return _Expected(center, np.sqrt(variance), 1 - prior[0] * variance[0], self.ridge)

    def _move_people(self, trust: float) -> NDArray[np.bool_]:
        """Crank-Nicolson proposals, which at full stride are independent of the last draw."""
        expected = self._expected(self.mean, self.log_spread, trust)
        old = expected.residuals(self.scores)
        noise = self.random.standard_normal(old.shape)
        new = np.sqrt(1 - self.strides**2) * old + self.strides * noise
        scores = expected.scores(new)
        heights = self.log_likelihood(scores)
        prior = (self.scores - self.mean) ** 2 - (scores - self.mean) ** 2
        prior /= self._spread(self.log_spread) ** 2
        accepted = self._accept(heights - self.heights + (prior + new**2 - old**2).sum(axis=0) / 2)
        self.scores = np.where(accepted, scores, self.scores)
        self.heights = np.where(accepted, heights, self.heights)
        return accepted

    def _redraw_population(self) -> None:
        """Its mean exactly; its spread from a flat prior, then corrected to the real one."""
        people = self.scores.shape[2]
        precision = self._spread(self.log_spread) ** -2
        variance = 1 / (people * precision + MEAN_PRIOR**-2)
        noise = self.random.standard_normal(variance.shape)
        total = self.scores.sum(axis=2, keepdims=True)
        self.mean = total * precision * variance + np.sqrt(variance) * noise

        squares = self.membership @ ((self.scores - self.mean) ** 2).sum(axis=2)
        degrees = people * self.membership.sum(axis=1, keepdims=True)
        drawn = np.log(squares / self.random.chisquare(degrees, squares.shape))[..., None] / 2
        accepted = self._accept(_log_spread_prior(drawn) - _log_spread_prior(self.log_spread))
        self.log_spread = np.where(accepted, drawn, self.log_spread)

    def _shift_everyone(self, chosen: Integers) -> NDArray[np.bool_]:
        """Each chain shifts the mean and spread of its `chosen` group of scores."""
        moving = np.concatenate([self.groups, np.arange(len(self.chances))])[:, None] == chosen
        noise = self.random.standard_normal(moving.shape)
        shift = (moving * self.shift_strides[chosen] * self.errors * noise)[..., None]
        mean = self.mean + shift[: len(self.mean)]
        log_spread = self.log_spread + shift[len(self.mean) :]
        old, new = self._expected(self.mean, self.log_spread), self._expected(mean, log_spread)
        residuals = old.residuals(self.scores)
        # The mean of the first score follows the people along the ridge.
        slide = self.ridge(new.center + new.width * residuals) - self.ridge(self.scores)
        mean[0] += slide.mean(axis=1, keepdims=True)
        scores = self._expected(mean, log_spread).scores(residuals)
        heights = self.log_likelihood(scores)
        accepted = self._accept(
            (heights - self.heights + np.log((new.width / old.width).prod(axis=0))).sum(axis=1)
            + self._log_prior(scores, mean, log_spread)
            - self._log_prior(self.scores, self.mean, self.log_spread)
        )
        self.scores[:, accepted], self.heights[accepted] = scores[:, accepted], heights[accepted]
        self.mean = np.where(accepted[:, None], mean, self.mean)
        self.log_spread = np.where(accepted[:, None], log_spread, self.log_spread)
        return accepted

    def _log_prior(self, scores: Floats, mean: Floats, log_spread: Floats) -> Floats:
        """(C,)"""
        spread = self._spread(log_spread)
        people = -(((scores - mean) / spread) ** 2).sum(axis=2, keepdims=True) / 2
        each = people - scores.shape[2] * np.log(spread) - (mean / MEAN_PRIOR) ** 2 / 2
        total: Floats = each.sum(axis=(0, 2)) + _log_spread_prior(log_spread).sum(axis=(0, 2))
        return total

    def _accept(self, log_ratio: Floats) -> NDArray[np.bool_]:
        return log_ratio > -self.random.standard_exponential(log_ratio.shape)


def _log_spread_prior(log_spread: Floats) -> Floats:
    density: Floats = -(((log_spread - SPREAD_PRIOR[0]) / SPREAD_PRIOR[1]) ** 2) / 2
    return density


def effective_draws(draws: Floats) -> Floats:
    """Of (draws, quantities, chains): how many independent draws would pin each mean as well."""
    pieces = np.hstack([part.mean(axis=0) for part in np.array_split(draws, 6)])
    effective: Floats = pieces.shape[1] * draws.var(axis=(0, 2)) / pieces.var(axis=1, ddof=1)
    return effective
