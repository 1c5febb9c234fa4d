"""An assumed population: how its people differ from one another, and how they choose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..choice import with_lapses
from ..counts import Floats
from ..design import Design
from ..gcm import GCM
from ..model import Values
from ..prototype import Prototype
from ..search.nodes import normal_nodes

LEANING = 4  # Half the errors count 2 ** LEANING times as much.


@dataclass(frozen=True)
class People:
    """log c, and the log of the ratio of any two weights or two biases, are normally distributed.

    `c`, `w` and `b` are the typical person's, and each spread is the SD of that logarithm.
    """

    c: float
    w: tuple[float, ...]
    b: tuple[float, ...]
    c_spread: float
    w_spread: float
    b_spread: float
    lapse: float = 0.0
    follow: str = "gcm"  # one of STRATEGIES

    @property
    def normals(self) -> int:
        """How many standard normal scores make one person."""
        return 1 + len(self.w) + len(self.b)

    def draw(self, count: int, design: Design, random: np.random.Generator) -> Values:
        return self.at(random.standard_normal((count, self.normals)).T, design)

    def at(self, scores: Floats, design: Design) -> Values:
        """The parameters of the people who have these scores, (normals, N)."""
        c, w, b = np.split(scores, [1, 1 + len(self.w)])
        attention = _shares(self.w, self.w_spread * w)
        return {
            "c": self.c * np.exp(self.c_spread * c[0]),
            "w": _all_on_one(attention, design) if self.follow == "rule" else attention,
            "b": _shares(self.b, self.b_spread * b),
            "gamma": np.ones_like(c[0]),
            "lapse": np.zeros_like(c[0]),
        }

    def scores_of(self, values: Values) -> Floats:
        """(normals, N) the smallest scores that give these parameters."""
        scores = [np.log(values["c"] / self.c)[None] / self.c_spread]
        for name, typical, spread in (("w", self.w, self.w_spread), ("b", self.b, self.b_spread)):
            logs = np.log(np.maximum(values[name], 1e-300).T / typical).T
            scores.append(np.sqrt(2) * (logs - logs.mean(axis=0)) / spread)
        return np.vstack(scores)

    def typical(self, design: Design) -> dict[str, float]:
        named = by_name(self.at(np.zeros((self.normals, 1)), design), design)
        return {name: float(value[0]) for name, value in named.items()}

    def with_typical(self, name: str, value: float, design: Design) -> Self:
        """If it is a share, the others keep their ratios."""
        typical = self.typical(design)
        family = name.partition("_")[0]
        for other in typical.keys() - {name}:
            if other.startswith(f"{family}_"):
                typical[other] *= (1 - value) / (1 - typical[name])
        c, *shares = (typical | {name: value}).values()
        return replace(self, c=c, w=tuple(shares[: len(self.w)]), b=tuple(shares[len(self.w) :]))

    def log_probabilities(self, values: Values, design: Design) -> Floats:
        """(K, S, N)"""
        return with_lapses(STRATEGIES[self.follow](values, design), np.array([self.lapse]))


# Prototypes that are compared on a single dimension make a rule: a criterion with logistic noise.
STRATEGIES: Mapping[str, Callable[[Values, Design], Floats]] = {
    "gcm": GCM().log_probabilities,
    "prototype": Prototype().log_probabilities,
    "rule": Prototype().log_probabilities,
}


def by_name(values: Values, design: Design) -> dict[str, Floats]:
    """c, w and b under the names that fits give them, each (N,)."""
    return {
        "c": values["c"],
        **{f"w_{name}": w for name, w in zip(design.dimensions, values["w"], strict=True)},
        **{f"b_{name}": b for name, b in zip(design.categories, values["b"], strict=True)},
    }


def reported(dimensions: tuple[str, ...], categories: tuple[str, ...]) -> tuple[str, ...]:
    """Of two shares, the second is known exactly as well as the first."""
    families = {"w": dimensions, "b": categories}
    shown = {f: labels if len(labels) > 2 else labels[:-1] for f, labels in families.items()}
    return ("c", *(f"{family}_{label}" for family, labels in shown.items() for label in labels))


def even_attention(design: Design) -> Floats:
    """(D,) the weights under which every dimension's range looks alike, whatever its unit."""
    weights: Floats = design.ranges**-2 / (design.ranges**-2).sum()
    return weights


def leaning_attention(design: Design, c: float) -> Floats:
    """(D,) the mean of many ways to attend, in which the accurate ones count for more.

    People shift attention toward what helps (Nosofsky, 1986), but seldom all the way.
    """
    even, unbiased = tuple(even_attention(design)), (1.0,) * len(design.categories)
    people = People(c, even, unbiased, c_spread=0, w_spread=1.2, b_spread=0)
    scores = np.zeros((people.normals, 256))
    scores[1 : 1 + len(even)] = normal_nodes(len(even), 256)
    ways = people.at(scores, design)
    chances = np.exp(people.log_probabilities(ways, design))
    errors = 1 - (chances * design.exemplars).sum(axis=(0, 1))
    merit = (np.maximum(errors, 0) + 0.01) ** -LEANING
    mean: Floats = np.exp(np.log(ways["w"]) @ merit / merit.sum())
    mean /= mean.sum()
    return mean


def neighbor_distance(design: Design) -> float:
    """The median distance from an exemplar to the nearest other stimulus, under even attention."""
    squares = np.einsum("des,d->es", design.gaps(2)[..., 0], even_attention(design))
    nearest = float(np.median(np.where(squares > 0, squares, np.inf).min(axis=1)))
    return nearest**0.5 if np.isfinite(nearest) else 1.0


def log_spread(mean: float, deviation: float) -> float:
    """The SD of the logarithm of a log-normal variable with this mean and SD."""
    return float(np.sqrt(np.log1p((deviation / mean) ** 2)))


def log_ratio_spread(typical: tuple[float, ...], deviations: Sequence[float]) -> float:
    """The spread, up to 3, at which shares have these SDs on average."""
    spreads, scores = np.linspace(0, 3, 31), normal_nodes(len(typical), 1024)
    reached = [_shares(typical, spread * scores).std(axis=1).mean() for spread in spreads]
    return float(np.interp(np.mean(deviations), reached, spreads))


def _shares(typical: tuple[float, ...], noise: Floats) -> Floats:
    # A ratio of two shares has the noise of both.
    shares: Floats = np.array(typical)[:, None] * np.exp(noise / np.sqrt(2))
    shares /= shares.sum(axis=0)
    return shares


def _all_on_one(attention: Floats, design: Design) -> Floats:
    """On the dimension where the categories look furthest apart to each person."""
    apart = np.ptp(design.prototypes, axis=1) + 1e-6 * design.ranges[:, None]
    return np.eye(len(attention))[:, (attention * apart**2).argmax(axis=0)]
