"""The models that can be asked for by name."""

from collections.abc import Mapping
from types import MappingProxyType

from .alcove import ALCOVE
from .bounds import Linear, Quadratic, Rule
from .errors import InputError
from .gaussian import Gaussian
from .gcm import GCM
from .guessing import Guessing
from .model import Model
from .prototype import Prototype

_COMPARED = (GCM(), Prototype(), Gaussian(), Rule(), Linear(), Quadratic(), Guessing())
_OTHERS = (
    GCM(distance="city-block"),
    GCM(similarity="exponential"),
    GCM(distance="city-block", similarity="exponential"),
    GCM(response_scaling=True),
    GCM(lapse=True),
    Gaussian(free_centers=True),
    ALCOVE(),
)

STATIC_MODELS = tuple(model.name for model in _COMPARED)
MODELS: Mapping[str, Model] = MappingProxyType({m.name: m for m in (*_COMPARED, *_OTHERS)})


def as_model(model: Model | str) -> Model:
    if isinstance(model, Model):
        return model
    if model not in MODELS:
        raise InputError(f"There is no model {model!r}. Choose from {', '.join(MODELS)}.")
    return MODELS[model]
