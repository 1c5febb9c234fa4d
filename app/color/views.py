"""A color-naming study's results. The fits come from jobs; these views only show them."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, render_template, request
from pydantic import TypeAdapter

from app.charts.table import Table
from app.color.jobs import Options, compared_models, fitted_charts, people_chart
from app.errors import NotFound
from app.studies.study import Study
from app.tasks.naming import ColorNaming
from app.web.context import analyze, database, load_study, selection
from app.web.live import live_page

blueprint = Blueprint("color", __name__, url_prefix="/admin/studies/<slug>/color")


def naming_study(slug: str) -> Study:
    study = load_study(slug)
    if not isinstance(study.design.procedure, ColorNaming):
        raise NotFound(f"{slug} is not a color-naming study.")
    return study


def counted_page(template: str, study: Study, **values: Any) -> str:
    with database().read() as session:
        census = selection().census(session, study)
    return live_page(template, study=study, census=census, Table=Table, **values)


@blueprint.get("")
def results(slug: str) -> str:
    from models.color.registry import find_model

    study, options = naming_study(slug), _options()
    progress = analyze(fitted_charts, study, options=options)
    mapped = find_model(request.args.get("maps", "lammens")).name
    return counted_page(
        "color/results.html", study, progress=progress, mapped=mapped, **_chosen(options)
    )


@blueprint.get("/models")
def models(slug: str) -> str:
    study, options = naming_study(slug), _options()
    progress = analyze(compared_models, study, options=options)
    return counted_page("color/models.html", study, progress=progress, **_chosen(options))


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


def _chosen(options: Options) -> dict[str, Any]:
    from models.color.spaces import SPACES

    defaults = asdict(Options())
    changed = {name: value for name, value in asdict(options).items() if value != defaults[name]}
    return {"options": options, "changed": changed, "spaces": SPACES}
