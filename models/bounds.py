"""Decision bounds with logistic noise: a rule on one dimension, a line, or a quadratic curve.

The log odds of each category against the last are a polynomial in the coordinates, measured from
the middle of the trained stimuli. A bound lies where two categories are equally likely.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import prod

import numpy as np

from .choice import log_choice
from .counts import Floats
from .design import Design, weighted_sums
from .model import Model, Values
from .parameters import Block, Parameter
from .shares import OneOf

Term = tuple[int, ...]  # the dimensions that are multiplied
TERM_NAMES = ("intercept", "slope", "curvature")
TYPICAL_LOG_ODDS = 3.0  # that one term adds between the middle and the edge of the stimuli
GREATEST_LOG_ODDS = 3000.0


class Linear(Model):
    name = "linear"
    title = "Linear bound"
    degree = 1

    def parameters(self, design: Design) -> Sequence[Block]:
        return [
            _coefficient(_name(category, term, design), prod(design.ranges[list(term)] / 2))
            for category in design.categories[:-1]
            for term in self._terms(design)
        ]

    def log_probabilities(self, values: Values, design: Design) -> Floats:
        centered = design.coordinates - design.midpoints[:, None, None]
        terms = self._terms(design)
        features = np.array([centered[list(term)].prod(axis=0) for term in terms])
        coefficients = [
            [values[_name(category, term, design)] for term in terms]
            for category in design.categories[:-1]
        ]
        return _log_polynomial_choice(np.array(coefficients), features)

    def starts(self, design: Design) -> int:
        return 1

    def _terms(self, design: Design) -> list[Term]:
        dimensions = range(len(design.dimensions))
        return [
            term
            for degree in range(self.degree + 1)
            for term in combinations_with_replacement(dimensions, degree)
        ]


class Quadratic(Linear):
    name = "quadratic"
    title = "Quadratic bound"
    degree = 2


class Separable(Quadratic):
    """Without products of two dimensions."""

    def _terms(self, design: Design) -> list[Term]:
        return [term for term in super()._terms(design) if len(set(term)) < 2]

    def coefficients(self, values: Values, design: Design) -> list[Floats]:
        """The intercepts, (K, N), slopes and curvatures, (D, K, N). The last category's are 0."""
        table = np.array(
            [
                [values[_name(category, term, design)] for category in design.categories[:-1]]
                for term in self._terms(design)
            ]
        )
        table = np.pad(table, [(0, 0), (0, 1), (0, 0)])
        return [table[0], *np.split(table[1:], 2)]


class Rule(Model):
    """`uses` picks the dimension. The slope is per range of the trained stimuli on it."""

    name = "rule"
    title = "One-dimensional rule"

    def parameters(self, design: Design) -> Sequence[Block]:
        coefficients = [
            _coefficient(f"{term}_{category}", reach)
            for category in design.categories[:-1]
            for term, reach in (("intercept", 1), ("slope", 0.5))
        ]
        return [OneOf("uses", design.dimensions), *coefficients]

    def log_probabilities(self, values: Values, design: Design) -> Floats:
        centered = design.coordinates - design.midpoints[:, None, None]
        position = np.einsum("dsn,dn->sn", centered, values["uses"] / design.ranges[:, None])
        coefficients = [
            [values[f"intercept_{category}"], values[f"slope_{category}"]]
            for category in design.categories[:-1]
        ]
        features = np.stack([np.ones_like(position), position])
        return _log_polynomial_choice(np.array(coefficients), features)

    def starts(self, design: Design) -> int:
        return len(design.dimensions)


def _log_polynomial_choice(coefficients: Floats, features: Floats) -> Floats:
    """(K, S, N) from coefficients, (K - 1, terms, N), and features, (terms, S, N)."""
    log_odds = weighted_sums(features, coefficients)
    return log_choice(np.concatenate([log_odds, np.zeros_like(log_odds[:1])]))


def _name(category: str, term: Term, design: Design) -> str:
    return "_".join([TERM_NAMES[len(term)], category, *(design.dimensions[d] for d in term)])


def _coefficient(name: str, reach: float) -> Parameter:
    """Of a term whose value is `reach` at the edge of the stimuli."""
    greatest, typical = GREATEST_LOG_ODDS / reach, TYPICAL_LOG_ODDS / reach
    return Parameter(name, -greatest, greatest, (-typical, typical))
