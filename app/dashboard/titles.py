"""What models and parameters are called in figures."""

from models.registry import MODELS


def model_title(name: str) -> str:
    """Short enough for a legend. A researcher's own model goes by its name."""
    title = MODELS[name].title if name in MODELS else name
    return title.replace("Generalized Context Model", "GCM")


def parameter_title(name: str) -> str:
    family, _, label = name.partition("_")
    titles = {"c": "Sensitivity", "w": f"Attention to {label}", "b": f"Bias to category {label}"}
    return f"{titles[family]}, {family}" if family in titles else name
