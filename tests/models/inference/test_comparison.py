from dataclasses import replace

import numpy as np
import pytest

from benchmarks.fits.people import gcm_study, lattice, respond, semicircles
from models import MODELS, STATIC_MODELS, fit, predict
from models.estimation import Estimation
from models.inference.comparison import compare


def compared(counts, models=STATIC_MODELS):
    return compare([Estimation(MODELS[name], counts) for name in models])


def test_every_score_equals_what_separate_fits_give():
    counts, _ = gcm_study(semicircles("interior-exterior"), 4, 20, seed=0)
    score = compared(counts, ["gcm", "guessing"]).scores[0]
    own = fit(counts, by="participant", intervals=False)
    assert score.aic == pytest.approx(sum(6 - 2 * each.log_likelihood for each in own))
    assert score.bic == pytest.approx(
        sum(3 * np.log(320) - 2 * each.log_likelihood for each in own)
    )

    def held_out(masks):
        rest = fit(
            [replace(counts, responses=counts.responses * (1 - m)) for m in masks], intervals=False
        )
        return sum(
            (counts.responses * m * np.log(f.predicted)).sum()
            for f, m in zip(rest, masks, strict=True)
        )

    assert score.held_out_participants == pytest.approx(
        held_out(np.eye(4)[..., None, None]), abs=0.05
    )
    assert score.held_out_stimuli == pytest.approx(held_out(np.eye(16)[..., None]), abs=0.05)


def test_each_person_gets_their_model_and_guessers_are_found():
    design = semicircles("diagonal")
    kinds = {
        "gcm": {"c": 2.5},
        "rule": {"uses_size": 1, "intercept_1": 0, "slope_1": -8},
        "guessing": {"b_1": 0.7},
    }
    probabilities = np.concatenate(
        [predict(design, given, model) for model, given in kinds.items()]
    )
    comparison = compared(respond(design, probabilities, 60, np.random.default_rng(0)))
    assert [person.best for person in comparison.people] == list(kinds)
    assert [person.guessing for person in comparison.people] == [False, False, True]
    assert sum(comparison.people[0].weights.values()) == pytest.approx(1)
    assert "1 of 3 participants may be guessing" in comparison.verdict


def test_a_clear_winner_and_a_degenerate_rival():
    comparison = compared(gcm_study(semicircles("criss-cross"), 30, 6, seed=0)[0])
    assert (comparison.best, comparison.tied) == ("gcm", ())
    assert [score.model for score in comparison.scores if score.degenerate] == ["prototype"]
    assert "clearly ahead of every other model" in str(comparison)
    assert "prototypes coincide" in comparison.verdict
    assert "prototype" not in {person.best for person in comparison.people}


def test_models_that_predict_alike_cannot_be_told_apart():
    design = semicircles("dimensional")
    probabilities = predict(design, {"c": np.linspace(0.5, 1.5, 20)}, "prototype")
    comparison = compared(respond(design, probabilities, 6, np.random.default_rng(0)))
    assert comparison.best in {"prototype", "rule"}
    assert {"prototype", "rule"} <= {comparison.best, *comparison.tied}
    assert "guessing" not in comparison.tied
    assert "cannot tell it from" in comparison.verdict


def test_the_true_model_is_not_ruled_out_for_having_a_parameter_more():
    comparison = compared(
        gcm_study(semicircles("dimensional"), 30, 6, seed=0, w_size=0.9, w_angle=0.1)[0]
    )
    assert comparison.best != "gcm"
    assert "gcm" in comparison.tied + comparison.larger
    assert "Generalized Context Model" in comparison.verdict


def test_group_totals_are_compared_by_trial():
    counts, _ = gcm_study(semicircles("criss-cross"), 1, 200, seed=0)
    comparison = compared(replace(counts, participants=None), ["gcm", "linear"])
    assert (comparison.best, comparison.tied, comparison.people) == ("gcm", (), ())
    assert comparison.scores[0].held_out_participants is None


def test_two_people_with_many_trials_can_rule_out_guessing():
    comparison = compared(
        gcm_study(semicircles("diagonal"), 2, 200, seed=0)[0], ["gcm", "guessing"]
    )
    assert comparison.tied == ()
    assert "for these 2 participants" in comparison.verdict


def test_the_square_of_a_binary_feature_is_no_parameter():
    counts, _ = gcm_study(lattice(3, 2, 2), 1, 20, seed=0)
    assert fit(counts, "quadratic", intervals=False)[0].free_parameters == 1 + 3 + 3
