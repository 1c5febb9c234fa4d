"""The part of a design that says how its data are analyzed. It stays editable."""

from pydantic import Field

from app.design.document import Document, Name
from app.quality.flags import Flag


class Analysis(Document):
    exclude: tuple[Flag, ...] = ()
    """Leave out everyone with one of these flags."""
    coordinates: dict[Name, tuple[float, ...]] = Field({}, max_length=400)
    """Measured coordinates of every stimulus, to use in place of its levels."""
    merges: dict[Name, Name] = Field({}, max_length=5000)
    """Spellings of a color term, each with the term that it counts as."""
