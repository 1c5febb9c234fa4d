"""The researcher's own images, each with its coordinates."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from app.design.document import Document, Name, require_distinct
from app.stimuli.family import MAX_STIMULI, Arrangement, Family, Stimulus, svg
from app.stimuli.pictures import checked_picture
from models.spelling import column_key, label_key
from models.text import listed

MAX_DIMENSIONS = 12
# Every participant loads all the pictures before the first trial.
MAX_PICTURE_MEGABYTES = 12


def _dimension(name: str) -> str:
    if not f"_{column_key(name)}".isidentifier():
        raise ValueError("a dimension's name is letters, digits and underscores")
    return column_key(name)


Picture = Annotated[str, StringConstraints(max_length=1_500_000), AfterValidator(checked_picture)]
Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]


class Image(Document):
    name: Name
    coordinates: tuple[Coordinate, ...] = Field(max_length=MAX_DIMENSIONS)
    """One number for each dimension."""
    scale: float = Field(1, ge=0.01, le=1)
    """The share of the square that its longer side fills."""
    picture: Picture


class Images(Family):
    """Your own images"""

    family: Literal["images"] = "images"
    axes: tuple[Annotated[Name, AfterValidator(_dimension)], ...] = Field(
        ("x", "y"), title="Dimensions", min_length=1, max_length=MAX_DIMENSIONS
    )
    """The ways in which the images differ. Each gets an attention weight of its name."""
    images: tuple[Image, ...] = Field(min_length=2, max_length=MAX_STIMULI)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        require_distinct(self.axes, "axes: the dimension")
        # Tables of results are read without regard to case or spacing.
        require_distinct((label_key(image.name) for image in self.images), "images: the name")
        for index, image in enumerate(self.images):
            if len(image.coordinates) != len(self.axes):
                needed = ", ".join(self.axes)
                raise ValueError(f"images.{index}.coordinates: give a number for each of {needed}")
        for place, name in enumerate(self.axes):
            if len({image.coordinates[place] for image in self.images}) == 1:
                raise ValueError(f"axes.{place}: all images have the same value of {name}")
        megabytes = sum(len(image.picture) for image in self.images) / 1e6
        if megabytes > MAX_PICTURE_MEGABYTES:
            raise ValueError(
                f"images: they take {megabytes:.1f} MB, and the limit is {MAX_PICTURE_MEGABYTES} MB"
            )
        return self

    @property
    def dimensions(self) -> tuple[str, ...]:
        return self.axes

    @property
    def members(self) -> tuple[Stimulus, ...]:
        return tuple(Stimulus(image.name, image.coordinates) for image in self.images)

    def draw(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        image = next(image for image in self.images if image.name == stimulus.name)
        half = 100 * image.scale
        box = f'x="{-half:g}" y="{-half:g}" width="{2 * half:g}" height="{2 * half:g}"'
        return svg(f'<image href="{image.picture}" {box}/>')

    def describe(self, stimulus: Stimulus, arrangement: Arrangement = ()) -> str:
        return f"image {stimulus.name}"

    def methods(self) -> str:
        return f"The stimuli were {len(self.images)} images that varied in {listed(self.axes)}."
