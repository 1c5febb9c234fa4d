"""The stimulus families that a design can name."""

from typing import Annotated

from pydantic import Field

from app.stimuli.semicircles import Semicircles

AnyFamily = Annotated[Semicircles, Field(discriminator="family")]
