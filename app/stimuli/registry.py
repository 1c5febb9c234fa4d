"""The stimulus families that a design can name."""

from typing import Annotated

from pydantic import Field

from app.stimuli.colors import Colors
from app.stimuli.images import Images
from app.stimuli.semicircles import Semicircles
from app.stimuli.shapes import Shapes

AnyFamily = Annotated[Semicircles | Colors | Shapes | Images, Field(discriminator="family")]
