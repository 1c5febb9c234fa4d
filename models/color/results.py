"""A color model fitted to one language or condition, and what can be asked of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..counts import Floats, Integers
from ..errors import InputError
from ..spelling import counted, listing, quoted
from ..text import preformatted
from .drawing import draw_answers, draw_membership, draw_names
from .lexicon import Lexicon
from .model import Categories, ColorModel
from .naming import Mask, Naming
from .spaces import Space
from .terms import term_key


@dataclass(frozen=True, eq=False, repr=False)
class ColorFit:
    naming: Naming
    model: ColorModel
    space: Space
    categories: Categories

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The terms that have a category, most used first."""
        return tuple(self.naming.terms[term] for term in self.categories.terms)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.terms, self.categories, self.space)

    @cached_property
    def log_membership(self) -> Floats:
        """(C, K) of the chart's chips in the categories."""
        return self.categories.log_membership(self.naming.chips.points(self.space))

    @cached_property
    def chosen(self) -> Integers:
        """(C,) each chip's forced-choice name, as an index into the data's terms."""
        return np.asarray(self.categories.terms[self.log_membership.argmax(axis=1)])

    @property
    def nameless(self) -> Mask:
        """(C,) the chips that get a name only when one is forced."""
        return np.asarray(
            np.exp(self.log_membership.max(axis=1)) < self.categories.least_membership
        )

    @property
    def agreeing(self) -> int:
        """How many chips get their most frequent name."""
        return int(self.naming.leading[np.arange(len(self.chosen)), self.chosen].sum())

    @property
    def names(self) -> dict[int, str]:
        """The forced-choice term of each chip number."""
        chips = self.naming.chips
        return {int(chips.numbers[c]): self.naming.terms[self.chosen[c]] for c in chips.on_grid}

    def name(self, color: str, forced: bool = False) -> str | None:
        return self.lexicon.name(color, forced)

    def memberships(self, color: str) -> dict[str, float]:
        return self.lexicon.memberships(color)

    def point(self, term: str) -> list[str]:
        """The chart's chips, from the best example of a term to the worst."""
        order = np.argsort(-self.log_membership[:, self._place(term)], kind="stable")
        return [self.naming.chips.labels[chip] for chip in order]

    def chart(self) -> str:
        """The model's names for the chart, as SVG."""
        return draw_names(self.naming, self.chosen, self.nameless)

    def membership_map(self, term: str) -> str:
        """How well each chip belongs to a term, as SVG."""
        return draw_membership(self.naming, term, np.exp(self.log_membership[:, self._place(term)]))

    def _place(self, term: str) -> int:
        if term in self.terms:
            return self.terms.index(term)
        keys = [term_key(known) for known in self.terms]
        if term_key(term) not in keys:
            raise InputError(
                f"There is no category {quoted(term)}. There are {listing(self.terms)}."
            )
        return keys.index(term_key(term))

    @property
    def unfitted(self) -> list[str]:
        fitted = set(self.terms)
        return [term for term in self.naming.terms if term not in fitted]

    @property
    def summary(self) -> str:
        named = int(self.naming.named.sum())
        share = self.agreeing / named
        return (
            f"{self.model.title} in {self.space.title} gives {self.agreeing} of "
            f"{counted(named, 'named chip')} their most frequent name ({share:.0%})."
        )

    def to_dict(self) -> dict[str, Any]:
        naming, chips = self.naming, self.naming.chips
        own = self.categories.term_parameters(self.space)
        chosen = np.bincount(self.chosen[chips.on_grid], minlength=len(naming.terms))
        answers, best = naming.counts.sum(axis=0), self.log_membership.argmax(axis=0)
        return {
            "model": self.model.name,
            "space": self.space.name,
            "title": naming.title,
            "language": naming.language,
            "participants": len(naming.participants),
            "answers": len(naming.answers),
            "named_chips": int(naming.named.sum()),
            "agreeing_chips": self.agreeing,
            "parameters": self.categories.parameters(self.space),
            "categories": {
                naming.terms[term]: {
                    "answers": int(answers[term]),
                    "chips": int(chosen[term]),
                    "best_chip": chips.labels[best[k]],
                    **own[k],
                }
                for k, term in enumerate(self.categories.terms)
            },
            "unfitted": self.unfitted,
            "names": {str(number): term for number, term in self.names.items()},
            "nameless": chips.numbers[chips.on_grid][self.nameless[chips.on_grid]].tolist(),
            "chips": {str(chips.numbers[c]): chips.labels[c] for c in chips.on_grid},
            "notes": list(naming.notes),
        }

    def rows(self) -> list[dict[str, Any]]:
        """A row per parameter, for a CSV file or a DataFrame. Lists are numbered from 1."""
        own = zip(self.terms, self.categories.term_parameters(self.space), strict=True)
        return [
            {"model": self.model.name, "space": self.space.name, "term": term}
            | {"parameter": f"{name}_{place}" if np.ndim(values) else name, "value": value}
            for term, parameters in [(None, self.categories.parameters(self.space)), *own]
            for name, values in parameters.items()
            for place, value in enumerate(np.ravel(values).astype(float).tolist(), 1)
        ]

    def __repr__(self) -> str:
        categories = self.to_dict()["categories"]
        lines = [f"{self.naming}", *self.naming.notes, self.summary, ""]
        has_foci = any("focus" in row for row in categories.values())
        headings = [f"{name} {axis}" for name in ("focus", "width") for axis in self.space.axes]
        foci = "".join(f"{heading:>10}" for heading in headings) * has_foci
        # The term comes last, since the width of a word in another script is not its length.
        lines.append(f"answers  chips  best chip{foci}  term")
        for term, row in categories.items():
            if row["chips"]:
                shape = "".join(f"{x:z10.1f}" for x in row.get("focus", []) + row.get("widths", []))
                virtual = " (virtual focus)" * row.get("virtual_focus", False)
                uses = f"{row['answers']:7,}{row['chips']:7}{row['best_chip']:>11}"
                lines.append(f"{uses}{shape}  {term}{virtual}")
        used = set(self.names.values())
        if rare := [term for term in self.naming.terms if term not in used]:
            lines.append(f"\nTerms that win no chip: {listing(rare)}.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return (
            f'<div style="max-width: 60rem"><p>Most frequent name</p>{draw_answers(self.naming)}'
            f"<p>{self.model.title}</p>{self.chart()}{preformatted(repr(self))}</div>"
        )


class ColorFits(list[ColorFit]):
    def to_dict(self) -> dict[str, Any]:
        return {"fits": [fit.to_dict() for fit in self]}

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self))

    def _repr_html_(self) -> str | None:
        """A whole archive is too much to draw."""
        return "".join(fit._repr_html_() for fit in self) if len(self) <= 4 else None
