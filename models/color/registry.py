"""The color models that can be asked for by name."""

from ..errors import InputError
from .exemplars import NamedChipGCM
from .lammens import Lammens
from .model import ColorModel
from .softmax import SoftmaxGaussians

_ALL: tuple[ColorModel, ...] = (Lammens(), SoftmaxGaussians(), NamedChipGCM())
COLOR_MODELS = {model.name: model for model in _ALL}


def find_model(model: str | ColorModel) -> ColorModel:
    if not isinstance(model, str):
        return model
    if model.lower() not in COLOR_MODELS:
        raise InputError(
            f'There is no color model "{model}". Choose from {", ".join(COLOR_MODELS)}.'
        )
    return COLOR_MODELS[model.lower()]
