"""What a stimulus family provides. The runner, the editor and the dashboards draw through it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import ClassVar

from app.design.document import Document

MAX_STIMULI = 400

# Which physical feature plays which role for one participant. Empty is the order as designed.
Arrangement = tuple[int, ...]


@dataclass(frozen=True)
class Stimulus:
    name: str
    coordinates: tuple[float, ...]


class Family(Document, ABC):
    # A subclass narrows this to its own name: `family: Literal["dots"] = "dots"`.
    family: str
    # Whether it can draw coordinates between its levels, and up to one level beyond them.
    continuous: ClassVar[bool] = False
    # The page behind a stimulus: "light", or "gray" where color must be judged.
    surround: ClassVar[str] = "light"

    @property
    @abstractmethod
    def dimensions(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def members(self) -> tuple[Stimulus, ...]: ...

    @abstractmethod
    def draw(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        """A square, self-contained SVG picture that is safe to put in a page; see `svg`."""

    @abstractmethod
    def describe(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        """The stimulus in physical terms. Each trial stores it."""

    @abstractmethod
    def methods(self) -> str:
        """The stimuli, in a sentence or two of a paper's methods section."""

    def arrange(self, random: Random) -> Arrangement:
        return ()


def grid(*levels: int) -> tuple[Stimulus, ...]:
    """Every combination of levels, numbered from 1 with the last dimension changing fastest."""
    points = product(*(range(1, count + 1) for count in levels))
    return tuple(Stimulus(str(number), point) for number, point in enumerate(points, 1))


def at_level(values: tuple[float, ...], level: float) -> float:
    """Level 1 is the first value. Between and beyond the values, the nearest step continues."""
    step = min(max(int(level) - 1, 0), len(values) - 2)
    return values[step] + (level - 1 - step) * (values[step + 1] - values[step])


def svg(content: str) -> str:
    """A picture whose coordinates run from -100 to 100 both ways."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 200">{content}</svg>'
