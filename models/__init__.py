"""The science: arrays in, results out.

Names are imported on first use, so that a process which only needs `InputError` loads no more.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .alcove import ALCOVE as ALCOVE
    from .analysis import Analysis as Analysis
    from .analysis import ConditionAnalysis as ConditionAnalysis
    from .analysis import analyze as analyze
    from .analysis import analyze_in_stages as analyze_in_stages
    from .attention import best_attention as best_attention
    from .choice import log_choice as log_choice
    from .counts import Counts as Counts
    from .design import Design as Design
    from .errors import InputError as InputError
    from .fits import fit as fit
    from .gaussian import Gaussian as Gaussian
    from .gcm import GCM as GCM
    from .inference.comparison import Comparison as Comparison
    from .inference.comparison import Score as Score
    from .inference.comparison import Suitability as Suitability
    from .learning_curve import predicted_accuracy as predicted_accuracy
    from .model import Model as Model
    from .observed import Observed as Observed
    from .observed import observe as observe
    from .observed import proportion_interval as proportion_interval
    from .parameters import Parameter as Parameter
    from .prediction import predict as predict
    from .registry import MODELS as MODELS
    from .registry import STATIC_MODELS as STATIC_MODELS
    from .results import Difference as Difference
    from .results import Estimate as Estimate
    from .results import Fit as Fit
    from .results import Fits as Fits
    from .results import Population as Population
    from .shares import Attention as Attention
    from .shares import Shares as Shares
    from .surface import Surface as Surface
    from .tables import read_table as read_table

_EXPORTS = {
    "alcove": ["ALCOVE"],
    "analysis": ["Analysis", "ConditionAnalysis", "analyze", "analyze_in_stages"],
    "attention": ["best_attention"],
    "choice": ["log_choice"],
    "counts": ["Counts"],
    "design": ["Design"],
    "errors": ["InputError"],
    "fits": ["fit"],
    "gaussian": ["Gaussian"],
    "gcm": ["GCM"],
    "inference.comparison": ["Comparison", "Score", "Suitability"],
    "learning_curve": ["predicted_accuracy"],
    "model": ["Model"],
    "observed": ["Observed", "observe", "proportion_interval"],
    "parameters": ["Parameter"],
    "prediction": ["predict"],
    "registry": ["MODELS", "STATIC_MODELS"],
    "results": ["Difference", "Estimate", "Fit", "Fits", "Population"],
    "shares": ["Attention", "Shares"],
    "surface": ["Surface"],
    "tables": ["read_table"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
