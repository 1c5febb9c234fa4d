"""The results pages of a category-learning study."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.dashboard import jobs as work
from app.dashboard.pictures import board_of_study, design_cards, gallery, learning_of
from app.dashboard.sliders import counts_of, what_if
from app.errors import NotFound
from app.jobs.pool import Progress
from app.quality.flags import FLAGS
from app.quality.selection import Selection
from app.storage.tables import EventRow, ParticipantRow, PlanRow
from app.studies.study import Study, design_of
from app.tasks.plan import Plan
from app.web.context import analyze, counted_page, database, jobs, load_study, selection
from app.web.live import live_page, patience

blueprint = Blueprint("dashboard", __name__, url_prefix="/admin/studies/<slug>")


@blueprint.get("/results")
def results(slug: str) -> str:
    return _page(slug, "results")


@blueprint.get("/models")
def models(slug: str) -> str:
    return _page(slug, "models")


@blueprint.get("/individuals")
def individuals(slug: str) -> str:
    return _page(slug, "individuals")


@blueprint.get("/individuals/<label>")
def participant(slug: str, label: str) -> str:
    study = _learning_study(slug)
    with database().read() as session:
        own = (ParticipantRow.study_id == study.id) & (
            ParticipantRow.label == label.replace("\0", "")
        )
        person = session.scalar(select(ParticipantRow).where(own))
        if person is None:
            raise NotFound(f"{study.slug} has no participant {label!r}.")
        plan = Plan.model_validate_json(session.get_one(PlanRow, person.id).document)
        among = Selection(person.kind, selection().unfinished, selection().learners)
        standing = session.scalar(select(among.standing()).where(own))
        asked = _answers(session, person)
    state = f"{study.version_id} {person.trials_done}"
    progress = jobs().watch(work.person, study.id, state, patience(), slug=study.slug, label=label)
    counted = standing == "counted"
    return live_page(
        "dashboard/participant.html",
        study=study,
        person=person,
        plan=plan,
        asked=asked,
        flags=[meaning for flag, meaning in FLAGS.items() if flag in person.flags.split()],
        standing=standing,
        progress=progress,
        # Their own responses come first, and everyone's would hold those up.
        everyone=_comparison(study, among) if counted and progress.result else None,
        gallery=lambda: gallery(study, plan.arrangement),
    )


@blueprint.get("/sliders")
def sliders(slug: str) -> tuple[str, int]:
    """The status 202 says that a newer fit is on its way."""
    study, name = _learning_study(slug), request.args.get("condition", "")
    progress = analyze(work.results, study)
    totals = progress.result["totals"].get(name) if progress.result else None
    if totals is None and progress.running and name in study.design.procedure.condition_names:
        return "", 202
    if totals is None:
        raise NotFound(f"There is no fit to a condition {name!r}.")
    counts = counts_of(totals)
    panel = what_if(board_of_study(study, name, counts), counts, totals, request.args)
    return panel, 202 if progress.running else 200


@blueprint.get("/projection")
def projection(slug: str) -> str:
    study = _learning_study(slug)
    progress = analyze(work.projection, study)
    return render_template("dashboard/projection.html", progress=progress, gallery=gallery(study))


@blueprint.get("/report")
def report(slug: str) -> Response:
    study, chosen = _learning_study(slug), selection()
    filename = f"{study.slug}-{chosen.kind}-report.html"
    return Response(
        jobs().stream(work.report, slug=study.slug, selection=chosen),
        mimetype="text/html",
        headers={"Content-Disposition": f'attachment; filename="{filename}"'},
    )


def _page(slug: str, part: str) -> str:
    study = _learning_study(slug)
    return counted_page(
        "dashboard/page.html",
        study,
        partial(analyze, work.results, study)
        if part == "results"
        else partial(_comparison, study, selection(), patience()),
        part=part,
        designs=lambda: design_cards(study, study.design.open_conditions),
        gallery=lambda: gallery(study),
    )


def _comparison(study: Study, chosen: Selection, patience: float = 0) -> Progress:
    whom: dict[str, Any] = {
        "kind": chosen.kind,
        "unfinished": int(chosen.unfinished),
        "learners": int(chosen.learners),
    }
    with database().read() as session:
        fingerprint = chosen.fingerprint(session, study)
    return jobs().watch(
        work.comparison,
        study.id,
        fingerprint,
        patience,
        slug=study.slug,
        selection=chosen,
        person_url=url_for(".participant", slug=study.slug, label=work.BLANK, **whom),
        sliders_url=url_for(".sliders", slug=study.slug, condition=work.BLANK, **whom),
    )


def _answers(session: Session, person: ParticipantRow) -> list[tuple[str, str]]:
    """Each question as this person saw it, if they answered."""
    own = select(EventRow.name, EventRow.value).filter_by(participant_id=person.id)
    events = dict(session.execute(own).all())
    return [
        (question.prompt, answer)
        for question in design_of(session, person.version_id).questions
        if (answer := events.get(f"question.{question.name}"))
    ]


def _learning_study(slug: str) -> Study:
    study = load_study(slug)
    learning_of(study)
    return study
