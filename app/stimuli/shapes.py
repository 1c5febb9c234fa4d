"""Simple shapes with binary features. A stimulus is named by its values, such as 010."""

from itertools import product
from random import Random
from typing import Literal

from pydantic import Field, field_validator

from app.design.document import require_distinct
from app.stimuli.family import Arrangement, Family, Stimulus, svg
from models.text import listed

Feature = Literal["shape", "color", "size", "dot", "outline"]

VALUES: dict[Feature, tuple[str, str]] = {
    "shape": ("square", "triangle"),
    "color": ("blue", "orange"),
    "size": ("large", "small"),
    "dot": ("absent", "present"),
    "outline": ("absent", "present"),
}
# Both shapes cover the same area, and the colors differ in lightness as well as in hue.
PATHS = {"square": "M-56-56H56V56H-56Z", "triangle": "M0-88L85 59.6H-85Z"}
FILLS = {"blue": "#0072b2", "orange": "#e69f00"}
SCALES = {"large": 1, "small": 0.55}


class Shapes(Family):
    """Shapes with binary features"""

    family: Literal["shapes"] = "shapes"
    features: tuple[Feature, ...] = Field(("shape", "color", "size"), min_length=2)
    """What varies. Each feature has two values, and gives one digit of a stimulus's name."""
    shuffle: bool = Field(True, title="Shuffle the features for each participant")
    """Which feature stands for which digit, and which of its values for 0. Trials store both."""

    @field_validator("features")
    @classmethod
    def _distinct(cls, features: tuple[Feature, ...]) -> tuple[Feature, ...]:
        require_distinct(features, "the feature")
        return features

    @property
    def dimensions(self) -> tuple[str, ...]:
        if self.shuffle:
            return tuple(f"feature_{role}" for role, _ in enumerate(self.features, 1))
        return self.features

    @property
    def members(self) -> tuple[Stimulus, ...]:
        points = product((0, 1), repeat=len(self.features))
        return tuple(Stimulus("".join(map(str, point)), point) for point in points)

    def arrange(self, random: Random) -> Arrangement:
        """For each digit: twice the place of its feature, plus 1 if the two values are swapped."""
        if not self.shuffle:
            return ()
        count = len(self.features)
        return tuple(
            2 * place + random.randrange(2) for place in random.sample(range(count), count)
        )

    def draw(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        look = {name: values[0] for name, values in VALUES.items()}
        look |= self._look(stimulus, arrangement)
        outline = ' stroke="#111" stroke-width="11" stroke-linejoin="round"'
        dot = '<circle r="17" fill="#fff"/>'
        return svg(
            f'<g transform="scale({SCALES[look["size"]]})">'
            f'<path d="{PATHS[look["shape"]]}" fill="{FILLS[look["color"]]}"'
            f"{outline if look['outline'] == 'present' else ''}/>"
            f"{dot if look['dot'] == 'present' else ''}</g>"
        )

    def describe(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        look = self._look(stimulus, arrangement)
        return " ".join(f"{feature} {value}" for feature, value in look.items())

    def methods(self) -> str:
        features = listed([f"{name} ({' or '.join(VALUES[name])})" for name in self.features])
        stimuli = f"The {len(self.members)} stimuli were shapes that varied in {features}."
        shuffled = (
            " Which feature played which role, and which of its values counted as 0, was drawn at"
            " random for each participant."
        )
        return stimuli + shuffled * self.shuffle

    def _look(self, stimulus: Stimulus, arrangement: Arrangement) -> dict[Feature, str]:
        """The value of each feature that varies, in the order of the digits."""
        roles = arrangement or range(0, 2 * len(self.features), 2)
        look = {}
        for digit, role in zip(stimulus.coordinates, roles, strict=True):
            place, swapped = divmod(role, 2)
            look[self.features[place]] = VALUES[self.features[place]][int(digit) ^ swapped]
        return look
