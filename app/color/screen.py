"""A short color-vision screen: find the gap in a ring that only one kind of cone can see.

The ring's dots differ from the others in the excitation of one cone type, and all dots vary at
random in brightness. On an uncalibrated screen this is a filter for data, not a diagnosis.
"""

import math
from collections import defaultdict
from functools import cache
from random import Random

from app.stimuli.family import svg

GAPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
NO_RING = "none"
# The factors on the long-, medium- and short-wave cones, for the ring; the rest gets the inverse.
CONTRASTS = {
    "control": (0.5, 0.5, 0.5),
    "protan": (1.07, 1, 1),
    "deutan": (1, 1.08, 1),
    "tritan": (1, 1, 1.6),
}
# Everyone can see the first, which shows what to do.
PLATES = ("control", *["protan", "deutan"] * 3, "tritan", "tritan")
ERRORS_ALLOWED = 1
GRAYS = (0.2, 0.25, 0.31, 0.38)  # luminances
DOTS = 900


@cache
def plate_colors(kind: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The colors of the background's dots and of the ring's, at each brightness."""
    from coloraide import Color, algebra
    from coloraide.filters.cvd import INV_LMS_TO_LRGB, LRGB_TO_LMS

    def shade(gray: float, power: int) -> str:
        cones = algebra.matmul(LRGB_TO_LMS, [gray] * 3)
        excited = [
            cone * factor**power for cone, factor in zip(cones, CONTRASTS[kind], strict=True)
        ]
        color = Color("srgb-linear", algebra.matmul(INV_LMS_TO_LRGB, excited))
        return color.convert("srgb").to_string(hex=True)

    return tuple(shade(gray, -1) for gray in GRAYS), tuple(shade(gray, 1) for gray in GRAYS)


@cache
def plate(kind: str, gap: str) -> str:
    random, (across, down) = Random(f"{kind} {gap}"), GAPS[gap]
    dots: dict[tuple[str, float], list[str]] = defaultdict(list)
    for index in range(DOTS):
        # A sunflower's spiral fills the disk evenly, and has no rows to follow.
        radius, angle = 96 * math.sqrt((index + 0.5) / DOTS), index * math.pi * (3 - math.sqrt(5))
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        in_gap = x * across + y * down > 0 and abs(x * down - y * across) < 16
        color = random.choice(plate_colors(kind)[38 < radius < 70 and not in_gap])
        dots[color, random.choice((4.2, 5.2))].append(f"M{x:.1f} {y:.1f}h0")
    paths = (
        f'<path d="{"".join(places)}" stroke="{color}" stroke-width="{size}"/>'
        for (color, size), places in dots.items()
    )
    return svg(f'<circle r="100" fill="#222"/><g stroke-linecap="round">{"".join(paths)}</g>')
