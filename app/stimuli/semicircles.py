"""A semicircle with one line from its center to its rim (Nosofsky, 1986)."""

import math
from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from pydantic import Field, field_validator

from app.stimuli.family import Arrangement, Family, Stimulus, at_level, grid, svg
from models.text import listed

Size = Annotated[float, Field(ge=0.01, le=10_000)]
Angle = Annotated[float, Field(gt=0, lt=180)]


class Semicircles(Family):
    """Semicircles"""

    family: Literal["semicircles"] = "semicircles"
    sizes: tuple[Size, ...] = Field((1.0, 1.2, 1.44, 1.728), min_length=2, max_length=20)
    """Radii, smallest first. Only their ratios matter."""
    angles: tuple[Angle, ...] = Field((27.0, 41.0, 55.0, 69.0), min_length=2, max_length=20)
    """Angles of the line in degrees, counterclockwise from the right, smallest first."""

    continuous: ClassVar[bool] = True

    @field_validator("sizes", "angles")
    @classmethod
    def _increasing(cls, values: tuple[float, ...]) -> tuple[float, ...]:
        if any(low >= high for low, high in pairwise(values)):
            raise ValueError("each value must be larger than the one before")
        return values

    @property
    def dimensions(self) -> tuple[str, ...]:
        return ("size", "angle")

    @property
    def members(self) -> tuple[Stimulus, ...]:
        return grid(len(self.sizes), len(self.angles))

    def draw(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        size, angle = stimulus.coordinates
        radius = 98 * self._size(size) / self._size(len(self.sizes) + 1)
        direction = math.radians(self._angle(angle))
        base = radius / 2
        tip = f"{radius * math.cos(direction):.2f} {base - radius * math.sin(direction):.2f}"
        outline = (
            f"M{-radius:.2f} {base:.2f}A{radius:.2f} {radius:.2f} 0 0 1 {radius:.2f} {base:.2f}Z"
        )
        return svg(
            f'<path d="{outline}M0 {base:.2f}L{tip}" fill="none" stroke="currentColor" '
            'stroke-width="2" stroke-linejoin="round" vector-effect="non-scaling-stroke"/>'
        )

    def describe(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        size, angle = stimulus.coordinates
        return f"radius {self._size(size):.4g} angle {self._angle(angle):.4g}"

    def methods(self) -> str:
        sizes, angles = (
            listed([f"{value:g}" for value in values]) for values in (self.sizes, self.angles)
        )
        return (
            f"The {len(self.members)} stimuli were semicircles with one line from the center to "
            f"the rim, with relative radii of {sizes}, and line angles of {angles} degrees. They "
            "are numbered by size, and within each size by angle."
        )

    def _size(self, level: float) -> float:
        # Sizes look evenly spaced when their ratios are equal.
        return math.exp(at_level(tuple(map(math.log, self.sizes)), level))

    def _angle(self, level: float) -> float:
        return min(max(at_level(self.angles, level), 1), 179)
