"""The color spaces that models are fitted in. All refer to D65, with white's lightness at 100."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from coloraide import Color as BaseColor
from coloraide.cat import WHITES
from coloraide.gamut.macadam_limits import MacAdamLimits
from coloraide.spaces.cam16 import CAM16JMh
from coloraide.spaces.cam16_ucs import CAM16UCS
from coloraide.spaces.lab import lab_to_xyz
from coloraide.util import xy_to_xyz

from ..counts import Floats
from ..errors import InputError


class Color(BaseColor):
    """ColorAide's color with the plugins that we need, leaving its own class as it is."""


Color.register([CAM16JMh(), CAM16UCS(), MacAdamLimits()], overwrite=True)


@dataclass(frozen=True)
class Space:
    name: str
    title: str
    axes: tuple[str, str, str]
    library_name: str
    scale: float = 1
    lightness: int = 0  # which axis

    def from_xyz(self, xyz: Floats) -> Floats:
        """(C, 3) coordinates of (C, 3) tristimulus values, where white has Y = 1."""
        colors = (Color("xyz-d65", row).convert(self.library_name) for row in xyz.tolist())
        return np.asarray(self.scale * np.array([color.coords(nans=False) for color in colors]))

    def is_surface_color(self, point: Floats) -> bool:
        """Whether a point lies within the optimal color solid (the MacAdam limits)."""
        color = Color(self.library_name, (point / self.scale).tolist())
        return color.in_gamut("macadam-limits")


SPACES = {
    space.name: space
    for space in (
        Space("cielab", "CIELAB", ("L*", "a*", "b*"), "lab-d65"),
        Space("xyz", "XYZ", ("X", "Y", "Z"), "xyz-d65", scale=100, lightness=1),
        Space("oklab", "Oklab", ("L", "a", "b"), "oklab", scale=100),
        Space("cam16-ucs", "CAM16-UCS", ("J′", "a′", "b′"), "cam16-ucs"),
    )
}


def find_space(name: str) -> Space:
    if name.lower() not in SPACES:
        raise InputError(f'There is no color space "{name}". Choose from {", ".join(SPACES)}.')
    return SPACES[name.lower()]


def css_to_xyz(colors: Iterable[str]) -> Floats:
    """(C, 3) tristimulus values of CSS colors such as "#1d7fbd" or "teal"."""
    try:
        return np.array([Color(color).convert("xyz-d65").coords(nans=False) for color in colors])
    except ValueError as error:
        raise InputError(f"{error}. Write a color as in CSS, such as #1d7fbd.") from error


def xyz_to_hex(xyz: Floats) -> tuple[str, ...]:
    """The nearest colors that a screen can show: for drawing, never for fitting."""
    colors = (Color("xyz-d65", row).convert("srgb") for row in xyz.tolist())
    return tuple(color.to_string(hex=True, fit="clip") for color in colors)


def illuminant_c_lab_to_xyz(lab: Floats) -> Floats:
    """(C, 3) CIELAB under illuminant C, as the archives give it, adapted to D65 by Bradford."""
    white = WHITES["2deg"]["C"]
    under_c = (lab_to_xyz(row, xy_to_xyz(white)) for row in lab.tolist())
    return np.array([Color.chromatic_adaptation(white, WHITES["2deg"]["D65"], c) for c in under_c])
