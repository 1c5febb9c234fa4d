"""Fitting a color model: the one way in for notebooks, the command line and the dashboard."""

from ..tables import Source
from .archives import is_language
from .model import ColorModel
from .naming import Naming
from .reading import read_naming
from .registry import find_model
from .results import ColorFit, ColorFits
from .spaces import find_space

Data = Source | Naming | list[Naming]


def fit_colors(
    data: Data,
    model: str | ColorModel = "lammens",
    space: str = "cielab",
    *,
    language: int | str | None = None,
) -> ColorFits:
    """One fit per language of an archive, or per condition of a study."""
    chosen, within = find_model(model), find_space(space)
    return ColorFits(
        ColorFit(naming, chosen, within, chosen.fit(naming, within))
        for naming in namings_of(data, language)
    )


def namings_of(data: Data, language: int | str | None) -> list[Naming]:
    if isinstance(data, Naming):
        data = [data]
    if not isinstance(data, list):
        return read_naming(data, language)
    return [naming for naming in data if is_language(language, naming.language, naming.title)]
