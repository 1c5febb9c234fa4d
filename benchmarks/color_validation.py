"""The color models against published human data: python -m benchmarks.color_validation"""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from app.settings import ROOT
from benchmarks.markdown import print_table
from models.color import compare_colors, fit_colors, read_naming
from models.color.naming import Naming
from models.color.registry import COLOR_MODELS
from models.color.scoring import chip_folds, score_model
from models.color.spaces import SPACES, Color

FOLDER = Path(os.environ.get("CATEGORYLAB_REFERENCE_DATA", ROOT / "../shared/data")) / "wcs"
SETTINGS_CHOSEN_ON = {1, 12, 23, 34, 45, 56, 67, 79, 89, 100}
# In the reference copy of the survey, these languages have lost their term NA.
DAMAGED = {7, 8, 10, 17, 19, 26, 27, 39, 42, 44, 46, 78, 86, 92, 95, 97, 99}
MISCODED = ("G8", "H8", "I8")  # as orange, in English
SHUFFLES = 20


def english(folder: Path) -> Naming:
    """Berlin and Kay's English, as if the miscoded chips had been left unnamed."""
    [naming] = read_naming(folder / "BK-term.txt", 6)
    miscoded = np.array([naming.chips.labels.index(label) for label in MISCODED])
    return replace(naming.without_chips(miscoded), hidden=())


def renamed_by_noise(naming: Naming, seed: int) -> int:
    """Of all 330 chips, with normal noise of SD 0.005 on every CIELAB coordinate."""
    lab = naming.chips.points(SPACES["cielab"])
    noisy = lab + np.random.default_rng(seed).normal(0, 0.005, lab.shape)
    xyz = np.array([Color("lab-d65", row).convert("xyz-d65").coords() for row in noisy.tolist()])
    before, after = fit_colors([naming, replace(naming, chips=replace(naming.chips, xyz=xyz))])
    return int(np.sum(before.chosen != after.chosen))


def held_out_chips(naming: Naming, model: str, shuffles: int) -> list[int]:
    """The chips named correctly under 10-fold cross-validation, for each way of dealing them."""
    folds = (chip_folds(naming, seed=seed) for seed in range(shuffles))
    return [score_model(each, COLOR_MODELS[model], SPACES["cielab"]).correct for each in folds]


def held_out_losses(naming: Naming, models: Iterable[str]) -> dict[str, float]:
    [comparison] = compare_colors(naming, models, ["cielab"])
    return {s.model: s.log_loss for s in comparison.scores if s.log_loss is not None}


def rows() -> Iterator[tuple[str, object]]:
    naming = english(FOLDER)
    for name, space in SPACES.items():
        agreeing = fit_colors(naming, space=name)[0].agreeing
        yield f"English, Lammens in {space.title}: fitted chips named, of 208", agreeing
    renamed = max(renamed_by_noise(naming, seed) for seed in range(SHUFFLES))
    yield f"English, Lammens: most chips renamed by noise of 0.005, in {SHUFFLES} draws", renamed
    for model in COLOR_MODELS:
        named = held_out_chips(naming, model, SHUFFLES)
        figure = f"English, {model}: held-out chips named, mean of {SHUFFLES} 10-fold splits"
        yield figure, f"{np.mean(named):.1f} (from {min(named)} to {max(named)})"

    survey = read_naming(FOLDER / "term.txt")
    usable = [each for each in survey if each.language not in SETTINGS_CHOSEN_ON | DAMAGED]
    losses = [held_out_losses(each, ["gcm", "gaussian"]) for each in usable]
    for model in ("gcm", "gaussian"):
        gains = np.array([loss["table"] - loss[model] for loss in losses])
        figure = f"WCS, {model}: languages with lower held-out log loss than the table"
        yield figure, f"{np.sum(gains > 0)} of {len(usable)} (median gain {np.median(gains):.3f})"

    languages, fitted = [*read_naming(FOLDER / "BK-term.txt"), *survey], 0
    for model, space_name in product(COLOR_MODELS, SPACES):
        for fit in fit_colors(languages, model, space_name):
            json.dumps(fit.to_dict(), allow_nan=False)
            fitted += bool(np.isfinite(fit.log_membership).all())
    tried = len(languages) * len(COLOR_MODELS) * len(SPACES)
    yield (
        f"Finite fits of {len(languages)} languages, every model and space",
        f"{fitted} of {tried}",
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        print_table("The color models on published data.", ["Figure", "Value"], rows(), labels=2)
