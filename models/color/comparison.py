"""Models by spaces, scored on held-out data."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any, Literal

from ..errors import InputError
from .fits import Data, namings_of
from .model import ColorModel
from .naming import Naming
from .registry import COLOR_MODELS, find_model
from .scoring import Score, chip_folds, participant_folds, score_model, score_table
from .spaces import SPACES, find_space


@dataclass(frozen=True, repr=False)
class ColorComparison:
    title: str
    language: int | None
    held_out: Literal["participants", "chips"]
    folds: int
    scores: tuple[Score, ...]

    @property
    def rule(self) -> str:
        return (
            f"The {self.held_out} are dealt into {self.folds} groups, and each group’s answers are "
            "predicted by a fit to the others. Accuracy is the share of answers that equal the "
            "forced choice. Log loss is the mean of −ln P(answer), so lower is better; it leaves "
            "out answers with a term that the others never used. Lammens’ model gives no "
            "probabilities, and so has no log loss."
        )

    def to_dict(self) -> dict[str, Any]:
        scores = [asdict(score) | {"accuracy": score.accuracy} for score in self.scores]
        return asdict(self) | {"scores": scores, "rule": self.rule}

    def __repr__(self) -> str:
        lines = [
            f"{self.title}: held-out {self.held_out}",
            "model     space      accuracy  log loss",
        ]
        for score in self.scores:
            loss = "" if score.log_loss is None else f"{score.log_loss:10.3f}"
            lines.append(f"{score.model:10}{score.space or '':11}{score.accuracy:8.1%}{loss}")
        return "\n".join(lines)


def compare_colors(
    data: Data,
    models: Iterable[str | ColorModel] = tuple(COLOR_MODELS),
    spaces: Iterable[str] = tuple(SPACES),
    *,
    language: int | str | None = None,
) -> list[ColorComparison]:
    """One comparison per language of an archive, or per condition of a study."""
    models, spaces = list(models), list(spaces)
    return [
        [*compare_in_stages(naming, models, spaces)][-1] for naming in namings_of(data, language)
    ]


def compare_in_stages(
    naming: Naming, models: Iterable[str | ColorModel], spaces: Iterable[str]
) -> Iterator[ColorComparison]:
    """Each has one more score. With a single participant, chips are held out instead."""
    held_out: Literal["participants", "chips"]
    if folds := participant_folds(naming):
        held_out, baseline = "participants", [score_table(folds)]
    elif folds := chip_folds(naming):
        held_out, baseline = "chips", []
    else:
        raise InputError(f"{naming.title} has one named chip, so nothing can be held out.")
    comparison = ColorComparison(naming.title, naming.language, held_out, len(folds), (*baseline,))
    yield comparison
    for model, space in product(map(find_model, models), map(find_space, spaces)):
        comparison = replace(
            comparison, scores=(*comparison.scores, score_model(folds, model, space))
        )
        yield comparison
