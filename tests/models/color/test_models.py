import json
import math
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import softmax

from models.color import Lammens, compare_colors, fit_colors
from models.color.chart import chart
from models.color.drawing import draw_answers
from models.color.lammens import TermError
from models.color.lexicon import Lexicon
from models.color.registry import COLOR_MODELS
from models.color.scoring import participant_folds, score_model
from models.color.spaces import SPACES
from models.errors import InputError
from tests.models.color.namings import naming_of, shared_chart, three_terms, trial

LAB = SPACES["cielab"]


@pytest.fixture(scope="module")
def naming():
    return naming_of(shared_chart(3))


def test_lammens_error_and_starting_values_are_his():
    boundary, foci = np.array([[1.0, 0, 0], [0, 3, 0]]), np.array([[0.0, 0, 1], [0, 0, -1]])
    others = np.array([[0, 0, 2.0], [0, 0, 50]])
    error = TermError(Lammens(threshold=0.4, focus_weight=3, horizon=0.2), boundary, foci, others)

    def g(distance):  # centered between the foci, and at the threshold at the farthest point
        return 0.4 ** (distance**2 / 9)

    expected = (g(1) - 0.4) ** 2 + 3 * 2 * (g(1) - 1) ** 2 + (g(2) - 0.2) ** 2
    assert np.sum(error.residuals(error.start) ** 2) == pytest.approx(expected)
    steps = 1e-6 * np.eye(6)
    slopes = [error.residuals(error.start + h) - error.residuals(error.start - h) for h in steps]
    assert error.derivatives(error.start) == pytest.approx(np.transpose(slopes) / 2e-6, abs=1e-6)


def test_the_two_steps_recover_an_ellipsoid_from_its_boundary():
    center, widths = np.array([0.2, 0, -0.1]), np.array([0.2, 0.3, 0.45])
    ways = np.random.default_rng(0).normal(size=(100, 3))
    ways = np.vstack([ways, -ways]) / np.linalg.norm(np.vstack([ways, -ways]), axis=1)[:, None]
    boundary = center + math.sqrt(2 * math.log(2)) * widths * ways
    error = TermError(Lammens(), boundary, center[None] + 0.05, np.empty((0, 3)))
    found, sigma, found_widths, (first, second) = error.minimize()
    assert found == pytest.approx(center, abs=0.01)
    assert found_widths == pytest.approx(widths, rel=0.02)
    assert widths.min() < sigma < widths.max()
    assert second < first / 20


@pytest.mark.parametrize("setting", [{"threshold": 0.3}, {"focus_weight": 50}, {"horizon": 0.9}])
def test_each_of_lammens_settings_changes_the_fit(naming, setting):
    usual, changed = (fit_colors(naming, model)[0] for model in (Lammens(), Lammens(**setting)))
    assert np.abs(changed.categories.widths - usual.categories.widths).max() > 0.5


@pytest.mark.parametrize("setting", [{"threshold": 1}, {"focus_weight": -1}, {"horizon": math.nan}])
def test_an_impossible_setting_is_refused(setting):
    with pytest.raises(InputError, match=next(iter(setting)).replace("_", " ")):
        Lammens(**setting)


def test_naming_and_pointing(naming):
    [fit] = fit_colors(naming)
    assert fit.name("#e08050") == "warm"
    assert (fit.name("#0000ff"), fit.name("#0000ff", forced=True) in fit.terms) == (None, True)
    ranked = [
        fit.memberships(chart()[naming.chips.labels.index(c)].color) for c in fit.point("COOL")
    ]
    assert all(a["cool"] >= b["cool"] - 1e-12 for a, b in pairwise(ranked))
    with pytest.raises(InputError, match='There is no category "mauve"'):
        fit.point("mauve")


def test_the_softmax_gaussians_recover_true_gaussians(naming):
    points, random = naming.chips.points(LAB), np.random.default_rng(1)
    gaps = points[:, None] - [[60, 30, 20], [50, -20, -10], [30, 10, -10]]
    shapes = np.eye(3) / 18 + random.normal(0, 0.012, (3, 3, 3))
    truth = softmax(-np.sum(np.einsum("kij,ckj->cki", shapes, gaps) ** 2, axis=2) / 2, axis=1)
    people = shared_chart(90, lambda chip: str(random.choice(3, p=truth[chip.number - 1])))
    [fit] = fit_colors(naming_of(people), "gaussian")
    assert np.abs(np.exp(fit.log_membership) - truth[:, list(map(int, fit.terms))]).mean() < 0.02


def test_the_gcm_is_the_equation_at_its_leave_one_out_optimum():
    random = np.random.default_rng(2)

    def noisy(chip):
        return three_terms(chip) if random.random() < 0.8 else random.choice(["warm", "cool"])

    naming = naming_of(shared_chart(12, noisy, shares=10))
    [fit] = fit_colors(naming, "gcm")
    points, answers = naming.chips.points(LAB), naming.answers
    given, squares = np.eye(3)[answers.terms], (points[:, None] - points[answers.chips]) ** 2

    def chances(similarities, lapse):
        sums = similarities @ given
        return (1 - lapse) * sums / sums.sum(axis=1, keepdims=True) + lapse * given.mean(axis=0)

    def loss(logs):
        others = np.exp(-np.sqrt(squares[answers.chips] @ np.exp(logs[:3]))) * (
            1 - np.eye(len(given))
        )
        return -np.log((chances(others, min(np.exp(logs[3]), 0.5)) * given).sum(axis=1)).mean()

    c, w, lapse = fit.categories.c, fit.categories.w, fit.categories.lapse
    assert np.exp(fit.log_membership) == pytest.approx(
        chances(np.exp(-c * np.sqrt(squares @ w)), lapse)
    )
    best = minimize(loss, np.log([0.02, 0.02, 0.02, 0.1]), method="L-BFGS-B").fun
    assert loss(np.log([*(c**2 * w), lapse])) < best + 0.001


@pytest.mark.parametrize("model", COLOR_MODELS)
@pytest.mark.parametrize("people", [1, 3, 300])
def test_every_model_recovers_categories_with_a_term_used_once(model, people):
    [fit] = fit_colors(naming_of([*shared_chart(people), trial("puce", "E38")]), model)
    assert sum(fit.names[chip.number] == three_terms(chip) for chip in chart()) >= 0.87 * 330


TRIALS = st.builds(
    trial,
    st.sampled_from(["a", "<b>x</b>", "c\x01&"]),
    st.sampled_from([chip.label for chip in chart()]),
    st.sampled_from(["naming", "naming", "best-example", "extent"]),
    st.sampled_from("pqr"),
)


@settings(max_examples=12)
@given(st.lists(TRIALS, max_size=20), st.sampled_from(list(SPACES)))
def test_any_scrap_of_data_fits_and_draws_whatever_its_order(trials, space):
    trials = [trial("a", "F17"), *trials]
    naming, reordered = naming_of(trials), naming_of(trials[::-1])
    ElementTree.fromstring(draw_answers(naming))
    for model in COLOR_MODELS:
        fit, again = fit_colors([naming, reordered], model, space)
        assert json.dumps(fit.to_dict(), allow_nan=False) == json.dumps(again.to_dict())
        assert len(fit.names) == 330
        if fit.categories.probabilistic:
            assert np.exp(fit.log_membership).sum(axis=1) == pytest.approx(1)
        assert not ElementTree.fromstring(fit.chart()).findall(".//{*}b")


@pytest.mark.parametrize("model", COLOR_MODELS)
def test_a_saved_lexicon_names_colors_as_the_fit_does(naming, model):
    [fit] = fit_colors(naming, model, "oklab")
    restored = Lexicon.restore(model, json.loads(json.dumps(fit.lexicon.saved())))
    assert restored.memberships("teal") == pytest.approx(fit.memberships("teal"))


def test_held_out_people_teach_the_model_nothing():
    """Each has a word of their own, so nobody's answers can be predicted from the others'."""
    trials = [
        trial(f"word {n}", f"E{4 * n + 1}", phase, f"p{n}")
        for n in range(7)
        for phase in ("naming", "extent")
    ]
    folds = participant_folds(naming_of(trials))
    for model in COLOR_MODELS.values():
        score = score_model(folds, model, LAB)
        assert (score.answers, score.correct, score.log_loss) == (7, 0, None)


def test_scores_are_those_of_separate_fits():
    people = [
        shared_chart(1, rule, 5)
        for rule in (three_terms, lambda c: three_terms(chart()[c.number % 330]))
    ]
    halves = [
        naming_of([(name, *t[1:]) for t in own]) for name, own in zip("pq", people, strict=True)
    ]
    logs = [
        math.log(fit.memberships(other.chips.colors[chip])[other.terms[term]])
        for fit, other in zip(fit_colors(halves, "gaussian"), halves[::-1], strict=True)
        for chip, term in zip(other.answers.chips, other.answers.terms, strict=True)
    ]
    both = naming_of([(name, *t[1:]) for name, own in zip("pq", people, strict=True) for t in own])
    [comparison] = compare_colors(both, ["lammens", "gaussian"], ["cielab"])
    table, lammens, gaussian = comparison.scores
    assert (comparison.held_out, table.model, lammens.log_loss) == ("participants", "table", None)
    assert gaussian.log_loss == pytest.approx(-np.mean(logs), abs=1e-3)
