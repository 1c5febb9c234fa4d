"""Models scored on participants, or chips, that they were not fitted to.

Accuracy is the share of held-out answers that equal the model's forced choice. Log loss is the
mean of -ln P(answer), for models that give probabilities. No model can give a probability to a
term that it never met, so such answers count as wrong and are left out of every log loss.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar

from ..counts import Floats, Integers
from .model import ColorModel
from .naming import Naming
from .spaces import Space

FOLDS = 5
CHIP_FOLDS = 10


@dataclass(frozen=True, eq=False)
class Fold:
    training: Naming
    held_out: Floats  # (C, K) answers


@dataclass(frozen=True)
class Score:
    model: str  # "table" for the smoothed table of the other participants' answers
    space: str | None
    answers: int
    correct: int
    log_loss: float | None

    @property
    def accuracy(self) -> float:
        return self.correct / self.answers


def participant_folds(naming: Naming, folds: int = FOLDS) -> list[Fold]:
    people = np.unique(naming.answers.participants)
    return _folds(naming, map(naming.without_participants, _deal(people, folds)))


def chip_folds(naming: Naming, folds: int = CHIP_FOLDS, seed: int = 0) -> list[Fold]:
    return _folds(
        naming, map(naming.without_chips, _deal(np.flatnonzero(naming.named), folds, seed))
    )


def _deal(indexes: Integers, folds: int, seed: int = 0) -> list[Integers]:
    return np.array_split(
        np.random.default_rng(seed).permutation(indexes), min(folds, len(indexes))
    )


def _folds(naming: Naming, trainings: Iterator[Naming]) -> list[Fold]:
    return [Fold(rest, naming.counts - rest.counts) for rest in trainings if len(rest.answers)]


def score_model(folds: list[Fold], model: ColorModel, space: Space) -> Score:
    predictions, probabilistic = [], True
    for fold in folds:
        categories = model.fit(fold.training, space)
        logs = np.full(fold.held_out.shape, -np.inf)
        logs[:, categories.terms] = categories.log_membership(fold.training.chips.points(space))
        predictions.append(logs)
        probabilistic = categories.probabilistic
    return _score(model.name, space.name, folds, predictions, probabilistic)


def score_table(folds: list[Fold]) -> Score:
    with np.errstate(divide="ignore"):
        predictions = [np.log(smoothed_table(fold.training.counts)) for fold in folds]
    return _score("table", None, folds, predictions, probabilistic=True)


def smoothed_table(counts: Floats) -> Floats:
    """(C, K) each chip's answers, plus a few more in proportion to the terms' frequencies.

    How many more is chosen to predict each answer best from the others, as for the GCM.
    """
    frequencies, totals = counts.sum(axis=0) / counts.sum(), counts.sum(axis=1)
    chip, term = np.nonzero(counts)
    answers = counts[chip, term]

    def loss(log_added: float) -> float:
        added = np.exp(log_added)
        chances = (answers - 1 + added * frequencies[term]) / (totals[chip] - 1 + added)
        return float(-answers @ np.log(chances))

    added = np.exp(minimize_scalar(loss, bounds=np.log([0.01, 100]), method="bounded").x)
    return np.asarray((counts + added * frequencies) / (totals[:, None] + added))


def _score(
    model: str, space: str | None, folds: list[Fold], predictions: list[Floats], probabilistic: bool
) -> Score:
    answers = correct = scored = loss = 0.0
    for fold, logs in zip(folds, predictions, strict=True):
        answers += fold.held_out.sum()
        correct += np.take_along_axis(fold.held_out, logs.argmax(axis=1)[:, None], axis=1).sum()
        cells = (fold.held_out > 0) & fold.training.counts.any(axis=0)
        scored += fold.held_out[cells].sum()
        loss -= float(fold.held_out[cells] @ logs[cells])
    log_loss = float(loss / scored) if probabilistic and scored else None
    return Score(model, space, int(answers), int(correct), log_loss)
