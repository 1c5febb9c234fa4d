"""Draws from the posterior of a population and its members, by many short Markov chains at once.

Each person's R scores are normal about the population's `mean`, with its `spread`. Arrays are
(R, C, P) for C chains and P people, and (R, C, 1) for the population.

Updating people and population in turn crawls wherever a person's own trials say little, because
each then pins the other. So a third move shifts the population and carries everyone along, as far
as a normal approximation of their likelihood suggests. The approximation only shapes proposals:
all are accepted or refused by the true likelihood.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..counts import Floats, Integers

MEAN_PRIOR = 1.5  # the standard deviation of a normal about 0
SPREAD_PRIOR = (np.log(0.45), 0.8)  # the mean and standard deviation of its logarithm


@dataclass(frozen=True, eq=False)
class Draws:
    scores: Floats  # (draws, R, C, P)
    mean: Floats  # (draws, R, C, 1)
    spread: Floats


class Sampler:
    def __init__(
        self,
        log_likelihood: Callable[[Floats], Floats],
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
        self.shift_stride = 0.3
        size = len(groups) + len(self.membership)
        self.shift_shape = np.eye(size) / np.sqrt(start.shape[1])
        self._approximate(start[:, None], np.full_like(start[:, None], 0.1))

    def warm_up(self, rounds: int = 6, steps: int = 20) -> None:
        for round_ in range(rounds):
            draws = self.run(steps, adapt=True, shift=round_ > 0)
            late = draws.scores[steps // 3 :]
            self._approximate(
                late.mean(axis=(0, 2))[:, None], late.std(axis=(0, 2))[:, None] + 0.02
            )
            if round_:
                _, first = np.unique(self.groups, return_index=True)
                population = np.hstack([draws.mean, np.log(draws.spread[:, first])])
                covariance = np.cov(population.swapaxes(0, 1).reshape(len(self.shift_shape), -1))
                self.shift_shape = np.linalg.cholesky(
                    0.8 * covariance + 0.2 * np.diag(covariance.diagonal())
                )

    def run(self, steps: int, adapt: bool = False, shift: bool = True) -> Draws:
        kept = []
        for _ in range(steps):
            moved = self._move_people()
            if adapt:
                self.strides = np.minimum(self.strides * np.exp(0.4 * (moved.mean(0) - 0.4)), 1)
            if shift:
                self._redraw_population()
                shifted = self._shift_everyone()
                if adapt:
                    self.shift_stride *= np.exp(0.4 * (shifted.mean() - 0.27))
            kept.append((self.scores.astype(np.float32), self.mean, self._spread(self.log_spread)))
        return Draws(*map(np.array, zip(*kept, strict=True)))

    def _approximate(self, centers: Floats, steps: Floats) -> None:
        """A parabola for each person's log-likelihood along each score, through three points."""
        size = len(centers)
        offsets = np.hstack([np.zeros((size, 1)), np.eye(size), -np.eye(size)])[..., None]
        heights = self.log_likelihood(centers + offsets * steps)[:, None]
        middle, above, below = heights[0], heights[1 : size + 1], heights[size + 1 :]
        self.precision = np.clip((2 * middle - above - below) / steps**2, 0, 9 / steps**2)
        slope = np.clip((above - below) / (2 * steps), -3 / steps, 3 / steps)
        self.pull = slope + self.precision * centers

    def _spread(self, log_spread: Floats) -> Floats:
        return np.exp(log_spread)[self.groups]

    def _expected(self, mean: Floats, spread: Floats) -> tuple[Floats, Floats]:
        """About where each person's scores lie in this population, and how widely."""
        variance = 1 / (self.precision + spread**-2)
        return (self.pull + mean / spread**2) * variance, np.sqrt(variance)

    def _move_people(self) -> np.ndarray:
        """Crank-Nicolson proposals, which at full stride are independent of the last draw."""
        spread = self._spread(self.log_spread)
        center, width = self._expected(self.mean, spread)
        old = (self.scores - center) / width
        noise = self.random.standard_normal(old.shape)
        new = np.sqrt(1 - self.strides**2) * old + self.strides * noise
        scores = center + width * new
        heights = self.log_likelihood(scores)
        prior = ((self.scores - self.mean) ** 2 - (scores - self.mean) ** 2) / spread**2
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

    def _shift_everyone(self) -> np.ndarray:
        noise = self.random.standard_normal((len(self.shift_shape), self.scores.shape[1]))
        shift = (self.shift_stride * self.shift_shape @ noise)[..., None]
        mean = self.mean + shift[: len(self.mean)]
        log_spread = self.log_spread + shift[len(self.mean) :]
        old_center, old_width = self._expected(self.mean, self._spread(self.log_spread))
        center, width = self._expected(mean, self._spread(log_spread))
        stretch = width / old_width
        scores = center + stretch * (self.scores - old_center)
        heights = self.log_likelihood(scores)
        accepted = self._accept(
            (heights - self.heights + np.log(stretch).sum(axis=0)).sum(axis=1)
            + self._log_prior(scores, mean, log_spread)
            - self._log_prior(self.scores, self.mean, self.log_spread)
        )[:, None]
        self.scores = np.where(accepted, scores, self.scores)
        self.heights = np.where(accepted, heights, self.heights)
        self.mean = np.where(accepted, mean, self.mean)
        self.log_spread = np.where(accepted, log_spread, self.log_spread)
        return accepted

    def _log_prior(self, scores: Floats, mean: Floats, log_spread: Floats) -> Floats:
        """(C,)"""
        spread = self._spread(log_spread)
        people = -(((scores - mean) / spread) ** 2).sum(axis=2, keepdims=True) / 2
        each = people - scores.shape[2] * np.log(spread) - (mean / MEAN_PRIOR) ** 2 / 2
        total: Floats = each.sum(axis=(0, 2)) + _log_spread_prior(log_spread).sum(axis=(0, 2))
        return total

    def _accept(self, log_ratio: Floats) -> np.ndarray:
        return log_ratio > -self.random.standard_exponential(log_ratio.shape)


def _log_spread_prior(log_spread: Floats) -> Floats:
    density: Floats = -(((log_spread - SPREAD_PRIOR[0]) / SPREAD_PRIOR[1]) ** 2) / 2
    return density


def effective_draws(draws: Floats) -> Floats:
    """Of (draws, quantities, chains): how many independent draws would pin each mean as well."""
    pieces = np.hstack([part.mean(axis=0) for part in np.array_split(draws, 4)])
    effective: Floats = pieces.shape[1] * draws.var(axis=(0, 2)) / pieces.var(axis=1, ddof=1)
    return effective
