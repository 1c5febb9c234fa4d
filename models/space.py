"""All the parameters of one model in one design, with those that the user has fixed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from .counts import Floats, Integers
from .errors import InputError
from .parameters import Block, Parameter
from .scales import RatioScale, ShareScale
from .shares import Attention, OneOf

Fix = Mapping[str, float | str]
ROUNDING = 2e-3  # Shares copied from a printed table need not sum to 1 exactly.


class Space:
    """Joins blocks of parameters: V values, and F coordinates of a point."""

    def __init__(self, blocks: Sequence[Block], fix: Fix | None = None) -> None:
        self.blocks = blocks
        self.families = {
            family: [family] if labels is None else [f"{family}_{label}" for label in labels]
            for block in blocks
            for family, labels in block.families.items()
        }
        self.names = [name for names in self.families.values() for name in names]
        if len(set(self.names)) < len(self.names):
            raise InputError(f"Two parameters have the same name: {', '.join(self.names)}.")
        self.scales = [scale for block in blocks for scale in block.scales]
        self.bounds = np.array([[scale.low, scale.high] for scale in self.scales], float)
        self.all_or_none = np.array(
            [isinstance(s, ShareScale) and s.all_or_none for s in self.scales]
        )
        self.spreads = [name for block in blocks for name in block.spreads]
        self.low = np.concatenate([block.box[0] for block in blocks])[:, None]
        self.high = np.concatenate([block.box[1] for block in blocks])[:, None]
        self._coordinates = _slices(len(block.spreads) for block in blocks)
        self.choices = [
            i.start for b, i in zip(blocks, self._coordinates, strict=True) if isinstance(b, OneOf)
        ]
        self._values = _slices(len(block.scales) for block in blocks)
        rows = dict(zip(self.families, _slices(map(len, self.families.values())), strict=True))
        self.shares = {f: rows[f] for f, names in self.families.items() if names != [f]}
        self._rows = {f: self.shares.get(f, row.start) for f, row in rows.items()}

        given = self._numbers(fix or {})
        defaults = {
            block.name: block.default
            for block in blocks
            if isinstance(block, Parameter) and block.default is not None
        }
        self.reported = [
            i for i, name in enumerate(self.names) if name in given or name not in defaults
        ]
        self.fixed = self.arrange(defaults | given)  # (V, 1), NaN where free

    def values(self, points: Floats, fixed: Floats | None = None) -> Floats:
        """(V, N) from (F, N). `fixed` replaces the user's, and may differ along the batch."""
        fixed = self.fixed if fixed is None else fixed
        parts = zip(self.blocks, self._coordinates, self._values, strict=True)
        return np.concatenate([block.values(points[i], fixed[j]) for block, i, j in parts])

    def points(self, values: Floats) -> Floats:
        parts = zip(self.blocks, self._values, strict=True)
        return self.clip(np.concatenate([block.point(values[j]) for block, j in parts]))

    def points_of_scores(self, scores: Floats) -> Floats:
        parts = zip(self.blocks, self._coordinates, strict=True)
        scores = np.clip(scores, -20, 20)
        return self.clip(np.concatenate([block.point_of_scores(scores[i]) for block, i in parts]))

    def mirrored(self, points: Floats) -> Floats:
        """With the attention to the dimensions in reverse order."""
        parts = zip(self.blocks, self._coordinates, strict=True)
        return np.concatenate(
            [points[i][:: -1 if isinstance(b, Attention) else 1] for b, i in parts]
        )

    def clip(self, points: Floats) -> Floats:
        clipped: Floats = np.minimum(np.maximum(points, self.low), self.high)
        return clipped

    def positions(self, values: Floats) -> Floats:
        """Each value on its own scale."""
        return np.stack([scale.position(v) for scale, v in zip(self.scales, values, strict=True)])

    def by_family(self, values: Floats) -> dict[str, Floats]:
        return {family: values[rows] for family, rows in self._rows.items()}

    @cached_property
    def free(self) -> Integers:
        """The values that are estimated."""
        return np.flatnonzero(np.isnan(self.fixed[:, 0]))

    @cached_property
    def searched(self) -> Integers:
        """The coordinates along which a small step changes any value."""
        point = self.points_of_scores(np.full_like(self.low, 0.1))
        moved = self.values(self.clip(point + 1e-3 * np.eye(len(point))))
        return np.flatnonzero(~np.isclose(moved, self.values(point), rtol=1e-12, atol=0).all(0))

    def arrange(self, given: Mapping[str, Floats | float]) -> Floats:
        """(V, N) from checked values by name, with NaN for those that they leave open."""
        self._check_names(given)
        columns = np.broadcast_arrays(*(np.atleast_1d(given.get(n, np.nan)) for n in self.names))
        values = np.array(columns, float)
        for name, row in zip(self.names, values, strict=True):
            if name in given:
                self.check(name, row)
        for family, rows in self.shares.items():
            shares = values[rows]
            left_open = np.isnan(shares[:, 0])
            left = 1 - np.nansum(shares, axis=0)
            if (left < -ROUNDING).any() or (not left_open.any() and (left > ROUNDING).any()):
                raise InputError(f"{' + '.join(self.families[family])} must equal 1.")
            if left_open.sum() == 1 or (left <= 0).all():
                shares[left_open] = np.maximum(left, 0)
        return values

    def check(self, name: str, values: Floats) -> None:
        v = self.names.index(name)
        scale = self.scales[v]
        high = 1e50 if isinstance(scale, RatioScale) and scale.open_ended else scale.high
        if not ((values >= scale.low) & (values <= high)).all():
            raise InputError(f"{name} must lie between {scale.low:g} and {high:g}.")
        if self.all_or_none[v] and (values % 1 > 0).any():
            raise InputError(f"{name} must be 0 or 1.")

    def _numbers(self, fix: Fix) -> dict[str, float]:
        numbers = {}
        spelled = {name.casefold(): name for name in self.names}
        for name, value in fix.items():
            if name in self.shares:
                members = self.families[name]
                if value != "equal":
                    raise InputError(f"Fix {name}=equal, or one of {', '.join(members)}.")
                numbers.update(dict.fromkeys(members, 1 / len(members)))
                continue
            try:
                number = float(value)
            except ValueError:
                raise InputError(f"{name} must be fixed at a number, not {value!r}.") from None
            numbers[name if name in self.names else spelled.get(name.casefold(), name)] = number
        return numbers

    def _check_names(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.names:
                known = ", ".join(self.names)
                raise InputError(f"This model has no parameter {name}. It has {known}.")


def _slices(lengths: Iterable[int]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(lengths, initial=0))]
