"""A study's boards. A page holds each picture once, and its figures refer to that."""

from collections.abc import Iterable
from random import Random

import numpy as np
from markupsafe import Markup

from app.dashboard.board import Board
from app.dashboard.grids import design_grid
from app.dashboard.rendering import render
from app.errors import NotFound
from app.stimuli.family import Arrangement, Stimulus
from app.studies.study import Study
from app.tasks.learning import Learning
from models.counts import Counts


def learning_of(study: Study) -> Learning:
    if not isinstance(study.design.procedure, Learning):
        raise NotFound(f"{study.slug} is not a category-learning study.")
    return study.design.procedure


def gallery(study: Study, arrangement: Arrangement = ()) -> Markup:
    """Every stimulus of the design, unseen until a figure uses it."""
    family = learning_of(study).stimuli
    pictures = "".join(
        f'<symbol id="stimulus-{index}">{_framed(family.draw(member, arrangement))}</symbol>'
        for index, member in enumerate(family.members)
    )
    return Markup(f'<svg class="visually-hidden" aria-hidden="true">{pictures}</svg>')


def board_of_study(study: Study, name: str, counts: Counts | None = None) -> Board:
    procedure = learning_of(study)
    family, condition = procedure.stimuli, procedure.condition(name)
    category_of = condition.category_of
    pictures = {
        member: f'<use href="#stimulus-{index}" width="100" height="100"/>'
        for index, member in enumerate(family.members)
    }
    efficient = procedure.test.efficient_trials is not None
    if efficient:
        met = {stimulus.name: stimulus for stimulus in _stimuli_of(counts)}
        members = {s.name: s for s in pictures if s.name in category_of or s.name in met}
        pictures = {s: pictures.get(s) or _framed(family.draw(s)) for s in (met | members).values()}
    return Board(
        family.dimensions,
        tuple(condition.categories),
        tuple(stimulus.name for stimulus in pictures),
        np.array([stimulus.coordinates for stimulus in pictures], dtype=float),
        [category_of.get(stimulus.name) for stimulus in pictures],
        [Markup(picture) for picture in pictures.values()],
        measured=bool(study.design.analysis.coordinates),
        efficient=efficient,
        shuffled=bool(family.arrange(Random(0))),
        block=procedure.training.repeats * len(condition.training_round),
    )


def design_cards(study: Study, names: Iterable[str]) -> Markup:
    """Conditions without data show what their participants will be taught."""
    grids = {name: design_grid(board_of_study(study, name)) for name in names}
    return render("design_cards.html", grids=grids)


def _stimuli_of(counts: Counts | None) -> Iterable[Stimulus]:
    if counts:
        for name, point in zip(counts.stimuli, counts.coordinates[0].tolist(), strict=True):
            yield Stimulus(name, tuple(point))


def _framed(picture: str) -> str:
    return f'<svg width="100" height="100">{picture}</svg>'
