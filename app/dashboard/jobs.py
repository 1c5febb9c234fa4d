"""The jobs behind the pages. Each reads the counted trials, analyzes them and draws the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from sqlalchemy import ColumnElement

from app.dashboard import grids
from app.dashboard.board import Board
from app.dashboard.condition import COLOR_MODEL, Condition
from app.dashboard.findings import findings_of, individuals_part, models_part
from app.dashboard.individuals import pooled_estimates
from app.dashboard.learning import fit_alcove
from app.dashboard.participant import participant_parts
from app.dashboard.pictures import board_of_study, design_cards, gallery, learning_of
from app.dashboard.rendering import render
from app.dashboard.report import render_report
from app.dashboard.response_times import ResponseTimes, response_times
from app.dashboard.results import results_card
from app.dashboard.sliders import totals_of
from app.errors import NotFound
from app.export.methods import describe_study
from app.jobs.job import Step, read_study
from app.quality.selection import Selection
from app.storage.database import Database
from app.storage.tables import ParticipantRow
from app.studies.study import Study
from models.analysis import Analysis, analyze_in_stages
from models.counts import Counts
from models.observed import observe

# Stands for a participant's label or a condition's name in an address.
BLANK = "__BLANK__"
ALCOVE = "Fitting ALCOVE"
DOCTYPE = b"<!doctype html>"


@dataclass(frozen=True)
class Counted:
    board: Board
    counts: Counts
    times: ResponseTimes | None


def results(database: Database, slug: str, selection: Selection) -> Iterator[Step]:
    """Kept apart from the full analysis, so that this page follows new data closely."""

    def page(conditions: Sequence[Condition], pending: bool) -> dict[str, Any]:
        totals = {c.name: totals_of(c.counts, c.main) for c in conditions if c.main}
        cards = Markup().join(results_card(condition, pending) for condition in conditions)
        cards += _waiting(study, conditions)
        return {"conditions": [c.name for c in conditions], "results": cards, "totals": totals}

    study = read_study(database, slug)
    counted = _count(database, study, selection.counted(study))
    if not counted:
        yield Step(1, result=page([], False))
        return
    data = [one.counts for one in counted]
    for stage, analysis in enumerate(
        analyze_in_stages(data, ("gcm", COLOR_MODEL), pooled_only=True)
    ):
        conditions = _conditions(counted, analysis, selection.kind)
        shown = page(conditions, not analysis.done) if stage == 0 or analysis.done else None
        yield Step(analysis.progress, analysis.step, shown)


def comparison(
    database: Database, slug: str, selection: Selection, person_url: str, sliders_url: str
) -> Iterator[Step]:
    def page(conditions: Sequence[Condition], analysis: Analysis) -> dict[str, Any]:
        return {
            "conditions": [condition.name for condition in conditions],
            "models": models_part(conditions, analysis, partial(_fill, sliders_url)),
            "individuals": individuals_part(conditions, analysis, partial(_fill, person_url)),
            "pooled": {k: v for c in conditions for k, v in pooled_estimates(c).items()},
        }

    study = read_study(database, slug)
    counted = _count(database, study, selection.counted(study))
    counted = [one for one in counted if one.counts.responses.any()]
    if not counted:
        return
    for analysis in analyze_in_stages([one.counts for one in counted]):
        conditions = _conditions(counted, analysis, selection.kind)
        yield Step(0.7 * analysis.progress, analysis.step or ALCOVE, page(conditions, analysis))
    for index, condition in enumerate(conditions):
        conditions[index] = _with_alcove(condition)
        yield Step(0.7 + 0.3 * (index + 1) / len(conditions), ALCOVE)
    yield Step(1, result=page(conditions, analysis))


def person(database: Database, slug: str, label: str) -> Iterator[Step]:
    counted = _count(database, read_study(database, slug), ParticipantRow.label == label)
    if not counted:
        return
    for analysis in analyze_in_stages([counted[0].counts]):
        (condition,) = _conditions(counted, analysis)
        parts = participant_parts(condition, not analysis.done)
        yield Step(0.8 * analysis.progress, analysis.step or ALCOVE, parts)
    yield Step(1, result=participant_parts(_with_alcove(condition), pending=False))


def projection(database: Database, slug: str, selection: Selection) -> Iterator[Step]:
    study = read_study(database, slug)
    counted = {o.counts.condition: o for o in _count(database, study, selection.counted(study))}
    panels = []
    for name in study.design.procedure.condition_names:
        if (one := counted.get(name)) and one.counts.responses.any():
            answers = grids.answers_on(one.board, one.counts, observe(one.counts))
            people = int(one.counts.responses.any(axis=(1, 2)).sum())
            panels.append((name, people, grids.observed_grid(one.board, answers, details=False)))
        elif name in study.design.open_conditions:
            panels.append((name, 0, grids.design_grid(board_of_study(study, name))))
    yield Step(
        1,
        result=render(
            "projection_grids.html",
            panels=panels,
            kind=selection.kind,
            efficient=learning_of(study).test.efficient_trials,
        ),
    )


def report(database: Database, slug: str, selection: Selection) -> Iterator[bytes]:
    study = read_study(database, slug)
    with database.read() as session:
        census = selection.census(session, study)
        methods = describe_study(session, study, selection)
    counted = _count(database, study, selection.counted(study))
    if not counted:
        raise NotFound(f"There are no responses of {selection.kind} participants to report on.")
    # The download begins at once, and blank lines keep a proxy from giving up on it.
    yield DOCTYPE
    for stage in analyze_in_stages([one.counts for one in counted]):
        analysis = stage
        yield b"\n"
    conditions = [
        _with_alcove(condition) for condition in _conditions(counted, analysis, selection.kind)
    ]
    findings = findings_of(conditions, analysis)
    findings["results"] += _waiting(study, conditions)
    statement = render("statement.html", census=census, selection=selection)
    title = f"{study.design.title} ({slug})"
    page = render_report(findings, title, statement, gallery=gallery(study), methods=methods)
    yield page.encode().removeprefix(DOCTYPE)


def _count(database: Database, study: Study, who: ColumnElement[bool]) -> list[Counted]:
    # Imported here, since the web process imports this module and should not load polars.
    from app.dashboard.counted import count, trials_by_condition

    counted = []
    for trials in trials_by_condition(database, study, who):
        counts = count(study, trials)
        board = board_of_study(study, str(counts.condition), counts)
        counted.append(Counted(board, counts, response_times(trials)))
    return counted


def _conditions(counted: Sequence[Counted], analysis: Analysis, kind: str = "") -> list[Condition]:
    return [
        Condition(str(one.counts.condition), one.board, found, one.times, kind=kind)
        for one, found in zip(counted, analysis.conditions, strict=True)
    ]


def _with_alcove(condition: Condition) -> Condition:
    return replace(condition, alcove=fit_alcove(condition.counts))


def _waiting(study: Study, conditions: Sequence[Condition]) -> Markup:
    met = {condition.name for condition in conditions}
    names = [name for name in study.design.open_conditions if name not in met]
    return design_cards(study, names)


def _fill(url: str, value: str) -> str:
    return url.replace(BLANK, quote(value, safe=""))
