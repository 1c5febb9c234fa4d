"""The tasks that a design can name."""

from typing import Annotated

from pydantic import Field

from app.tasks.learning import Learning
from app.tasks.naming import ColorNaming

AnyProcedure = Annotated[Learning | ColorNaming, Field(discriminator="task")]
