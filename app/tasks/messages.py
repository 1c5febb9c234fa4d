"""What a browser reports: responses and their timing, never stimuli or correctness."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from app.design.document import NO_NUL, Document, Name
from app.stimuli.family import MAX_STIMULI
from app.tasks.plan import MAX_TRIALS

MAX_EVENTS = 500

Milliseconds = Annotated[float, Field(ge=0, le=1e13, strict=True)]


class Response(Document):
    trial: StrictInt
    entered: Annotated[str, StringConstraints(max_length=200, pattern=NO_NUL)] | None
    """The key's position (also for its button) or the typed text. None for a missed trial."""
    selection: tuple[Name, ...] | None = Field(None, max_length=MAX_STIMULI)
    """The stimuli picked, in a trial that asks for that."""
    track: StrictInt | None = None
    """Which of the plan's tracks a trial that adapts came from."""
    rt_ms: Milliseconds | None = None
    onset_ms: Milliseconds | None = None
    """On the browser's clock, since 1970."""
    shown_ms: Milliseconds | None = None
    """How long the stimulus was on the screen."""
    input: Literal["keyboard", "mouse", "touch", "pen"] | None = None
    interrupted: StrictBool = False
    pixel_ratio: float | None = Field(None, gt=0, le=100)


class Event(Document):
    name: str = Field(pattern=r"^[a-z][a-z0-9_.]*$", max_length=60)
    value: str = Field(max_length=5000, pattern=NO_NUL)


class Batch(Document):
    responses: tuple[Response, ...] = Field((), max_length=MAX_TRIALS)
    events: tuple[Event, ...] = Field((), max_length=MAX_EVENTS)
