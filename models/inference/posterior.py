"""Runs the sampler on a model's likelihood, for as long as it needs."""

from dataclasses import replace

import numpy as np

from ..counts import Floats
from ..search.likelihood import Likelihood
from ..search.maximum import maximize
from ..space import Space
from .sampler import Draws, Sampler, effective_draws

BATCH = 500  # chains x people: fewer would take hardly less time
STEPS = 300
MOST_RUNS = 4
ENOUGH_DRAWS = 80  # effective ones, of every population mean and spread
TOO_FEW_DRAWS = 12


class Posterior:
    """`draws` hold the R scores that matter, for the rows of `people` in the given `order`."""

    def __init__(self, people: Likelihood) -> None:
        self.order = people.canonical_order()
        self._space = _Scores(people.space)
        self._people = replace(people.select(self.order), space=self._space)
        steps = 2 * np.eye(len(self._space.low))
        same = np.isclose(self._space.values(steps), self._space.values(-steps), rtol=1e-9, atol=0)
        self._axes = np.flatnonzero(~same.all(axis=0))

        _, groups = np.unique(np.take(self._space.spreads, self._axes), return_inverse=True)
        chains = int(np.clip(BATCH // len(people), 3, 24))
        sampler = Sampler(self._log_likelihood, self._start(), groups, chains)
        sampler.warm_up()
        runs: list[Draws] = []
        effective = 0.0
        while effective < ENOUGH_DRAWS and len(runs) < MOST_RUNS:
            runs.append(sampler.run(STEPS))
            mean = np.concatenate([run.mean for run in runs])
            spread = np.concatenate([run.spread for run in runs])
            effective = effective_draws(np.hstack([mean, np.log(spread)])[..., 0]).min()
        scores = np.concatenate([run.scores[:: len(runs)] for run in runs])
        self.draws = Draws(scores, mean[:: len(runs)], spread[:: len(runs)])
        self.settled = effective > TOO_FEW_DRAWS

    def values(self, scores: Floats) -> Floats:
        """(V, ...) from (R, ...)"""
        return self._space.values(self._points(scores)).reshape(-1, *scores.shape[1:])

    def _log_likelihood(self, scores: Floats) -> Floats:
        rows = np.tile(self._people.rows, scores.shape[1])
        return self._people(self._points(scores), rows).reshape(scores.shape[1:])

    def _points(self, scores: Floats) -> Floats:
        points = np.zeros((len(self._space.low), scores[0].size))
        points[self._axes] = scores.reshape(len(scores), -1)
        return points

    def _start(self) -> Floats:
        """The best point, prior included, between each person's peaks and the center.

        A peak itself may lie far out along a ridge, where a chain would stay long.
        """
        peaks = maximize(self._people, tolerance=0.05).points[self._axes]
        starts = np.hstack([peaks * share for share in (0.1, 0.25, 0.5, 0.75, 1)])
        best = (self._log_likelihood(starts) - 2 * (starts**2).sum(axis=0)).argmax(axis=0)
        start: Floats = starts[:, best, self._people.rows]
        return start


class _Scores(Space):
    """The same parameters, with scores for coordinates."""

    def __init__(self, space: Space) -> None:
        super().__init__(space.blocks)
        self.plain, self.fixed, self.choices = space, space.fixed, []
        self.low, self.high = np.full_like(space.low, -3), np.full_like(space.high, 3)

    def values(self, points: Floats, fixed: Floats | None = None) -> Floats:
        return self.plain.values(self.plain.points_of_scores(points), fixed)

    def mirrored(self, points: Floats) -> Floats:
        return points  # The sampler finds a twin by itself.

    def points_of_scores(self, scores: Floats) -> Floats:
        return self.clip(scores)
