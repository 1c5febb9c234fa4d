"""What a color model is: something that learns categories from naming data.

A model imports SciPy only to fit, so that the server can name colors with saved categories.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

import numpy as np

from ..counts import Floats, Integers
from .naming import Naming
from .spaces import Space


@dataclass(frozen=True, eq=False)
class Categories(ABC):
    """A fitted model's categories, for those K terms of the data that it could fit."""

    terms: Integers  # (K,) index into Naming.terms

    # True if memberships are probabilities of names, which can be scored by a likelihood.
    probabilistic: ClassVar[bool] = True

    @abstractmethod
    def log_membership(self, points: Floats) -> Floats:
        """(S, K) how well each of (S, 3) points belongs to each category."""

    @abstractmethod
    def parameters(self, space: Space) -> dict[str, Any]:
        """What all terms share, as JSON values."""

    def term_parameters(self, space: Space) -> Sequence[dict[str, Any]]:
        """What each term has of its own, as JSON values."""
        return [{} for _ in self.terms]

    @property
    def least_membership(self) -> float:
        """Below this, a color has no name unless one is forced."""
        return 0

    def saved(self) -> dict[str, Any]:
        """JSON values, from which `restore` makes the same categories."""
        return {name: np.asarray(value).tolist() for name, value in vars(self).items()}

    @classmethod
    def restore(cls, saved: dict[str, Any]) -> Self:
        values: dict[str, Any] = {name: np.asarray(value)[()] for name, value in saved.items()}
        return cls(**values)


class ColorModel(Protocol):
    name: ClassVar[str]
    title: ClassVar[str]
    categories: ClassVar[type[Categories]]

    def fit(self, naming: Naming, space: Space) -> Categories: ...
