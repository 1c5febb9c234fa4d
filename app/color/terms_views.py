"""The terms that people gave, and the researcher's merges. A merge changes no stored trial."""

from functools import partial

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.color.jobs import spelled_terms
from app.color.views import naming_study
from app.errors import Refusal
from app.studies.changes import revise_part
from app.studies.study import Study
from app.web.context import analyze, counted_page, database
from models.color.terms import LONGEST_TERM, term_key, tidy_term, with_merge, without_merge

blueprint = Blueprint("color_terms", __name__, url_prefix="/admin/studies/<slug>/color/terms")


@blueprint.get("")
def index(slug: str) -> str:
    study = naming_study(slug)
    terms = partial(analyze, spelled_terms, study)
    return counted_page("color/terms.html", study, terms, longest=LONGEST_TERM)


@blueprint.post("/merge")
def merge(slug: str) -> ResponseReturnValue:
    study = naming_study(slug)
    spelling, term = (tidy_term(request.form.get(name, "")) for name in ("spelling", "term"))
    if not (term_key(spelling) and term_key(term)):
        raise Refusal("A merge needs a spelling, and the term that it counts as.")
    merges = with_merge(study.design.analysis.merges, spelling, term)
    return _save(study, merges, f"“{spelling}” now counts as “{term}”.")


@blueprint.post("/separate")
def separate(slug: str) -> ResponseReturnValue:
    study, spelling = naming_study(slug), request.form.get("spelling", "")
    merges = without_merge(study.design.analysis.merges, spelling)
    return _save(study, merges, f"“{spelling}” is a term of its own again.")


def _save(study: Study, merges: dict[str, str], message: str) -> ResponseReturnValue:
    with database().write() as session:
        revise_part(session, study, "analysis", merges=merges)
    flash(message)
    return redirect(url_for(".index", slug=study.slug))
