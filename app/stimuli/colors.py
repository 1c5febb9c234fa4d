"""Patches of one hue that vary in lightness and chroma, on neutral gray."""

from functools import lru_cache
from itertools import pairwise, product
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from app.stimuli.family import Arrangement, Family, Stimulus, at_level, grid, svg

# Between the chart's grays E0 and F0 in lightness, so that every chip stands out from it.
SURROUND = "#878787"

Lightness = Annotated[float, Field(gt=0, lt=100)]
Chroma = Annotated[float, Field(ge=0, le=135)]


def patch(color: str) -> str:
    return svg(
        f'<rect x="-100" y="-100" width="200" height="200" fill="{SURROUND}"/>'
        f'<rect x="-62" y="-62" width="124" height="124" rx="6" fill="{color}"/>'
    )


class Colors(Family):
    """Colors that vary in lightness and chroma"""

    family: Literal["colors"] = "colors"
    hue: float = Field(325, ge=0, le=360)
    """The CIELAB hue angle in degrees: about 30 is red, 140 green, 270 blue and 325 purple."""
    lightnesses: tuple[Lightness, ...] = Field(
        (40.0, 49.0, 58.0, 67.0), min_length=2, max_length=20
    )
    """CIELAB lightness (L*), darkest first."""
    chromas: tuple[Chroma, ...] = Field((15.0, 27.0, 41.0, 57.0), min_length=2, max_length=20)
    """CIELAB chroma (C*), grayest first."""

    continuous: ClassVar[bool] = True
    surround: ClassVar[str] = "gray"

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        for name, levels in (("lightnesses", self.lightnesses), ("chromas", self.chromas)):
            if any(low >= high for low, high in pairwise(levels)):
                raise ValueError(f"{name}: each value must be larger than the one before")
        for lightness, chroma in product(self.lightnesses, self.chromas):
            if not _is_showable(lightness, chroma, self.hue):
                raise ValueError(
                    f"chromas: screens cannot show chroma {chroma:g} at lightness {lightness:g} "
                    f"in this hue; up to {self._most_chroma()} fits all of these lightnesses"
                )
        return self

    def _most_chroma(self) -> int:
        chroma = 0
        while all(_is_showable(light, chroma + 1, self.hue) for light in self.lightnesses):
            chroma += 1
        return chroma

    @property
    def dimensions(self) -> tuple[str, ...]:
        return ("lightness", "chroma")

    @property
    def members(self) -> tuple[Stimulus, ...]:
        return grid(len(self.lightnesses), len(self.chromas))

    def draw(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        return patch(self.describe(stimulus))

    def describe(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        lightness, chroma = stimulus.coordinates
        return _hex(at_level(self.lightnesses, lightness), at_level(self.chromas, chroma), self.hue)

    def methods(self) -> str:
        lightnesses, chromas = (
            ", ".join(f"{level:g}" for level in levels)
            for levels in (self.lightnesses, self.chromas)
        )
        return (
            f"The {len(self.members)} stimuli were patches of one CIELAB hue ({self.hue:g}°) that "
            f"varied in lightness (L* = {lightnesses}) and chroma (C* = {chromas}). They were "
            f"specified in sRGB and shown on neutral gray ({SURROUND}), on uncalibrated screens."
        )


def _is_showable(lightness: float, chroma: float, hue: float) -> bool:
    from coloraide import Color

    return Color("lch-d65", [lightness, chroma, hue]).in_gamut("srgb")


@lru_cache(maxsize=4096)
def _hex(lightness: float, chroma: float, hue: float) -> str:
    """Beyond the designed levels, a color that screens cannot show gives up chroma."""
    from coloraide import Color

    color = Color("lch-d65", [lightness, max(chroma, 0), hue]).convert("srgb")
    return color.to_string(hex=True, fit={"method": "raytrace", "pspace": "lch-d65"})
