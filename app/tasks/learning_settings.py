"""The parts of a category-learning procedure."""

import re
import string
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from app.design.document import Document, Name, require_distinct
from app.stimuli.family import MAX_STIMULI
from models.spelling import MISSING, label_key

MAX_CATEGORIES = 8

# A position on the keyboard (`KeyboardEvent.code`), so that it holds on every layout.
KEYS = (
    *(f"Key{letter}" for letter in string.ascii_uppercase),
    *(f"Digit{digit}" for digit in string.digits),
    *(f"Arrow{direction}" for direction in ("Left", "Right", "Up", "Down")),
)


def _key(key: str) -> str:
    if key not in KEYS:
        raise ValueError("a key is written like KeyF, Digit1 or ArrowLeft")
    return key


Key = Annotated[str, AfterValidator(_key), Field(json_schema_extra={"enum": list(KEYS)})]
Members = Annotated[tuple[Name, ...], Field(max_length=MAX_STIMULI)]


class Condition(Document):
    name: Name
    """Names it in results. Participants never see it."""
    categories: dict[Name, Members] = Field(min_length=2, max_length=MAX_CATEGORIES)
    """The trained stimuli of each category. The others appear only at test."""
    frequencies: dict[Name, Annotated[int, Field(ge=1, le=50)]] = Field({}, max_length=MAX_STIMULI)
    """How many times as often as the others a stimulus is trained."""

    def __eq__(self, other: object) -> bool:
        """Their order pairs the categories with names, and dictionaries would ignore it."""
        in_order = isinstance(other, Condition) and [*self.categories] == [*other.categories]
        return in_order and super().__eq__(other)

    @property
    def category_of(self) -> dict[str, str]:
        return {name: label for label, members in self.categories.items() for name in members}

    @property
    def training_round(self) -> list[str]:
        """Each trained stimulus, as often as its frequency says."""
        return [name for name in self.category_of for _ in range(self.frequencies.get(name, 1))]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        require_distinct(map(label_key, self.categories), "categories: the label")
        # The order pairs categories with names, and a browser puts numbered keys first, in order.
        numbered = sorted(filter(re.compile("0|[1-9][0-9]*").fullmatch, self.categories), key=int)
        if numbered != list(self.categories)[: len(numbered)]:
            raise ValueError("categories: list the numbered categories first, from the lowest up")
        for label, members in self.categories.items():
            if label_key(label) in MISSING:
                raise ValueError(f"categories: in a table, {label!r} would mean no category")
            if not members:
                raise ValueError(f"categories: category {label} needs at least one stimulus")
        trained = (name for members in self.categories.values() for name in members)
        require_distinct(trained, "categories: the stimulus")
        for name in self.frequencies.keys() - self.category_of.keys():
            raise ValueError(f"frequencies: the stimulus {name!r} is in no category")
        return self


class Training(Document):
    blocks: int = Field(6, ge=1, le=200)
    """With a criterion, the most that anyone gets."""
    repeats: int = Field(2, ge=1, le=50)
    """How often each trained stimulus appears in a block."""
    criterion: float | None = Field(None, title="Learning criterion", gt=0, le=1)
    """End training after a block with at least this share correct, such as 0.9."""


class Test(Document):
    blocks: int = Field(3, ge=1, le=200)
    """Test blocks give no feedback."""
    repeats: int = Field(2, ge=1, le=50)
    """How often each stimulus appears in a block."""
    efficient_trials: int | None = Field(None, title="Efficient test: trials", ge=8, le=400)
    """Instead of repeating every stimulus, show this many, chosen to suit each participant."""


class Timing(Document):
    fixation_ms: int = Field(400, ge=100, le=10_000)
    """The pause before each stimulus."""
    exposure_ms: int | None = Field(None, ge=10, le=60_000)
    """How long the stimulus stays. Without it, until the response."""
    mask_ms: int = Field(0, ge=0, le=10_000)
    """How long a mask follows a limited exposure."""
    deadline_ms: int | None = Field(None, ge=200, le=600_000)
    """A trial with no response by then is missed."""
    feedback_ms: int = Field(900, ge=100, le=10_000)
    """How long the right answer is shown in training."""

    @model_validator(mode="after")
    def _mask_follows_exposure(self) -> Self:
        if self.mask_ms and self.exposure_ms is None:
            raise ValueError("mask_ms: a mask needs an exposure time")
        return self


class Display(Document):
    width_cm: float | None = Field(None, ge=1, le=40)
    """The width of the square that holds a stimulus, after calibration against a bank card."""
    jitter: float = Field(0.06, ge=0, le=0.25)
    """How far a stimulus is moved at random, as a share of that width."""
