"""The slow work behind the color pages. Each job yields all that its page shows so far."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from app.jobs.job import Step, read_study
from app.quality.selection import Selection
from app.storage.database import Database

if TYPE_CHECKING:
    from models.color.model import ColorModel
    from models.color.naming import Naming

# An empty result says that nobody has named a chip yet.
NOTHING = Step(1, result={})


@dataclass(frozen=True)
class Options:
    """What a researcher can choose on the pages. Only Lammens' model has settings."""

    space: str = "cielab"
    threshold: float = 0.5
    focus_weight: float = 1
    horizon: float = 0.1

    def models(self) -> "dict[str, ColorModel]":
        from models.color import Lammens
        from models.color.registry import COLOR_MODELS

        return COLOR_MODELS | {"lammens": Lammens(self.threshold, self.focus_weight, self.horizon)}


def _naming(database: Database, slug: str, selection: Selection) -> "Naming | None":
    from app.color.counted import study_naming

    return study_naming(database, read_study(database, slug), selection)


def people_chart(database: Database, slug: str, selection: Selection) -> Iterator[Step]:
    from app.color.findings import observed

    naming = _naming(database, slug, selection)
    yield Step(1, result=observed(naming)) if naming else NOTHING


def fitted_charts(
    database: Database, slug: str, selection: Selection, options: Options
) -> Iterator[Step]:
    from app.color.findings import fitted, observed
    from models.color import fit_colors

    if not (naming := _naming(database, slug, selection)):
        yield NOTHING
        return
    found: dict[str, Any] = observed(naming) | {"fits": {}}
    models = options.models()
    for done, (name, model) in enumerate(models.items(), 1):
        yield Step(done / (len(models) + 1), f"Fitting {model.title}", found)
        found["fits"][name] = fitted(fit_colors(naming, model, options.space)[0])
    yield Step(1, result=found)


def compared_models(
    database: Database, slug: str, selection: Selection, options: Options
) -> Iterator[Step]:
    from app.color.findings import compared, two_steps
    from models.color import fit_colors
    from models.color.comparison import compare_in_stages
    from models.color.drawing import draw_answers
    from models.color.spaces import SPACES

    if not (naming := _naming(database, slug, selection)):
        yield NOTHING
        return
    models, found = options.models(), {"chart": draw_answers(naming)}
    yield Step(0, f"Fitting {models['lammens'].title}", found)
    fits = {space: fit_colors(naming, models["lammens"], space)[0] for space in SPACES}
    found |= two_steps(fits, options.space)
    note, scores = "Scoring the models on held-out answers", len(models) * len(SPACES)
    yield Step(1 / (scores + 2), note, found)
    if naming.named.sum() > 1:
        for done, comparison in enumerate(compare_in_stages(naming, models.values(), SPACES), 1):
            if done <= scores:
                yield Step(done / (scores + 1), note)
            else:
                yield Step(1, result=found | {"comparison": compared(comparison)})


def spelled_terms(database: Database, slug: str, selection: Selection) -> Iterator[Step]:
    from app.color.counted import study_trials
    from app.color.spellings import list_spellings

    yield Step(
        1, result=list_spellings(study_trials(database, read_study(database, slug), selection))
    )
