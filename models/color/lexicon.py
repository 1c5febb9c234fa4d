"""A fitted model put to use: naming any color."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .model import Categories
from .registry import COLOR_MODELS
from .spaces import SPACES, Space, css_to_xyz


@dataclass(frozen=True, eq=False)
class Lexicon:
    terms: tuple[str, ...]  # one for each category
    categories: Categories
    space: Space

    def memberships(self, color: str) -> dict[str, float]:
        """How well a CSS color belongs to each term, best first."""
        logs = self.categories.log_membership(self.space.from_xyz(css_to_xyz([color])))[0]
        return {self.terms[k]: float(np.exp(logs[k])) for k in np.argsort(-logs, kind="stable")}

    def name(self, color: str, forced: bool = False) -> str | None:
        """The best term. Below Lammens' threshold a color has none, unless one is forced."""
        term, membership = next(iter(self.memberships(color).items()))
        return term if forced or membership >= self.categories.least_membership else None

    def saved(self) -> dict[str, Any]:
        return {
            "terms": self.terms,
            "categories": self.categories.saved(),
            "space": self.space.name,
        }

    @classmethod
    def restore(cls, model: str, saved: dict[str, Any]) -> Self:
        categories = COLOR_MODELS[model].categories.restore(saved["categories"])
        return cls(tuple(saved["terms"]), categories, SPACES[saved["space"]])
