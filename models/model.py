"""The interface of a category model: named, bounded parameters and log-probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from .counts import Floats
from .design import Design
from .errors import InputError
from .parameters import Block

Values = Mapping[str, Floats]


@dataclass(frozen=True)
class StandIn:
    """A model that can make the same predictions as another, and is easier to fit."""

    model: "Model"
    translate: Callable[[Values, Design], Values]  # from its values to each of the other's, by name


class Model(ABC):
    """Subclass this and pass an instance wherever a model is asked for.

    A model is evaluated for N sets of parameters at once, on the last axis of every array.
    """

    phase = "test"  # or "training", to predict each training trial instead of each test stimulus

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    @property
    def title(self) -> str:
        return self.name

    @property
    def stand_in(self) -> StandIn | None:
        return None

    @abstractmethod
    def parameters(self, design: Design) -> Sequence[Block]: ...

    @abstractmethod
    def log_probabilities(self, values: Values, design: Design) -> Floats:
        """log P(category | stimulus), shape (K, S, N).

        A `Parameter` arrives in `values` with shape (N,), and `Shares` with shape (labels, N).
        """

    def starts(self, design: Design) -> int:
        """How many local searches a fit needs: 1 if the likelihood has a single peak."""
        return 8

    def degenerate(self, design: Design) -> str | None:
        """Why the model is mere guessing in this design, if it is."""
        return None


def require_exemplars(model: Model, design: Design) -> None:
    trained = design.exemplars.any(axis=(1, 2))
    if not trained.all():
        raise InputError(
            f"The model {model.name} needs trained stimuli in every category, and category "
            f"{design.categories[trained.argmin()]} has none."
        )
