"""A color-naming study's results. The fits come from jobs; these views only show them."""

from dataclasses import asdict
from functools import partial
from typing import Any

from flask import Blueprint, render_template, request
from pydantic import TypeAdapter

from app.charts.table import Table
from app.color.jobs import Options, compared_models, fitted_charts, people_chart
from app.errors import NotFound
from app.jobs.job import Job
from app.studies.study import Study
from app.tasks.naming import ColorNaming
from app.web.context import analyze, counted_page, load_study

blueprint = Blueprint("color", __name__, url_prefix="/admin/studies/<slug>/color")


def naming_study(slug: str) -> Study:
    study = load_study(slug)
    if not isinstance(study.design.procedure, ColorNaming):
        raise NotFound(f"{slug} is not a color-naming study.")
    return study


@blueprint.get("")
def results(slug: str) -> str:
    from models.color.registry import find_model

    mapped = find_model(request.args.get("maps", "lammens")).name
    return _page("color/results.html", slug, fitted_charts, mapped=mapped)


@blueprint.get("/models")
def models(slug: str) -> str:
    return _page("color/models.html", slug, compared_models)


@blueprint.get("/name")
def name(slug: str) -> str:
    """What each model calls the color in the address."""
    from models.color.lexicon import Lexicon

    found = analyze(fitted_charts, naming_study(slug), options=_options()).result or {}
    color, verdicts = request.args.get("color", "")[:100], []
    for model, fit in found.get("fits", {}).items():
        lexicon = Lexicon.restore(model, fit["lexicon"])
        verdicts.append((fit, lexicon.name(color), list(lexicon.memberships(color).items())[:3]))
    return render_template("color/name.html", verdicts=verdicts, colors=found.get("colors"))


@blueprint.get("/projection")
def projection(slug: str) -> str:
    return render_template(
        "color/projection.html", progress=analyze(people_chart, naming_study(slug))
    )


def _options() -> Options:
    """Checked here, so that a mistake is refused at once and starts no job."""
    from models.color.spaces import find_space

    given = {name: value for name in asdict(Options()) if (value := request.args.get(name))}
    options = TypeAdapter(Options).validate_python(given)
    find_space(options.space)
    options.models()
    return options


def _page(template: str, slug: str, job: Job, **values: Any) -> str:
    from models.color.spaces import SPACES

    study, options, defaults = naming_study(slug), _options(), asdict(Options())
    changed = {name: value for name, value in asdict(options).items() if value != defaults[name]}
    values |= {"options": options, "changed": changed, "spaces": SPACES, "Table": Table}
    return counted_page(template, study, partial(analyze, job, study, options=options), **values)
