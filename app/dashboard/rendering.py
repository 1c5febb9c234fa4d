"""Templates that are rendered without Flask: in jobs, and for reports."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.charts.table import number
from app.dashboard.titles import model_title, parameter_title
from app.settings import ROOT
from models.spelling import counted
from models.text import listed

CARDS = "dashboard/cards/"

_environment = Environment(
    loader=FileSystemLoader(ROOT / "templates"),
    autoescape=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_environment.filters.update(
    number=number,
    counted=counted,
    listed=listed,
    model_title=model_title,
    parameter_title=parameter_title,
)
_environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(template: str, **values: Any) -> Markup:
    return Markup(_environment.get_template(CARDS + template).render(values))


def compile_templates() -> None:
    """Ahead of the first job, in which that would take longer than the counting."""
    for name in _environment.list_templates(["html"]):
        if name.startswith((CARDS, "charts/")):
            _environment.get_template(name)
