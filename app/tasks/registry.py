"""The tasks that a design can name."""

from typing import Annotated

from pydantic import Field

from app.tasks.learning import Learning

AnyProcedure = Annotated[Learning, Field(discriminator="task")]
