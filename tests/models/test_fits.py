import json
import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fits.people import STRUCTURES, gcm_study, lattice, semicircles, with_responses
from models import GCM, InputError, Model, Parameter, fit, log_choice, predict

studies = st.builds(
    lambda name, seed: gcm_study(semicircles(name), 5, 6, seed)[0],
    st.sampled_from(list(STRUCTURES)),
    st.integers(0, 999),
)
STUDY = gcm_study(semicircles("diagonal"), 6, 10, seed=0)[0]


def expected_responses(design, parameters, model="gcm"):
    return with_responses(design, 1000 * predict(design, parameters, model))


@pytest.mark.parametrize(
    ("design", "model", "truth"),
    [
        *((semicircles(s), "gcm", {"c": 1.4, "w_size": 0.3, "b_1": 0.6}) for s in STRUCTURES),
        (lattice(3, 3, 4), "gcm", {"c": 0.9, "w_d1": 0.1, "w_d2": 0.6, "b_1": 0.4}),
        (lattice(1, 8, 2), "gcm", {"c": 0.9, "b_1": 0.4}),
        (
            semicircles("interior-exterior"),
            GCM("city-block", "exponential", response_scaling=True, lapse=True),
            {"c": 2, "w_size": 0.7, "gamma": 3, "lapse": 0.1},
        ),
        (lattice(2, 4, 3), "prototype", {"c": 0.8, "w_d1": 0.7, "b_2": 0.5}),
        (semicircles("diagonal"), "rule", {"uses_angle": 1, "intercept_1": 0.5, "slope_1": -4}),
    ],
)
def test_parameters_are_recovered(design, model, truth):
    (result,) = fit(expected_responses(design, truth, model), model)
    for name, value in truth.items():
        assert result.parameters[name] == pytest.approx(value, rel=0.005)
        assert result.intervals[name][0] <= value <= result.intervals[name][1]


@settings(max_examples=10)
@given(studies, st.randoms())
def test_order_and_labels_do_not_matter(counts, random):
    stimuli, people = random.sample(range(16), 16), random.sample(range(5), 5)
    shuffled = replace(
        counts,
        dimensions=("angle", "size"),
        categories=("two", "one"),
        coordinates=counts.coordinates[:, stimuli, ::-1],
        exemplars=counts.exemplars[:, stimuli, ::-1],
        responses=counts.responses[people][:, stimuli, ::-1],
    )
    first, second = fit([counts, shuffled], intervals=False)
    assert second.log_likelihood == pytest.approx(first.log_likelihood, abs=1e-4)
    assert second.parameters["b_one"] == pytest.approx(first.parameters["b_1"], abs=1e-3)
    np.testing.assert_allclose(second.predicted, first.predicted[stimuli, ::-1], atol=1e-3)


@settings(max_examples=15)
@given(
    studies,
    st.sampled_from(["gcm", "gcm-city-block", "prototype", "gaussian", "rule", "quadratic"]),
    st.lists(st.integers(-4, 4), min_size=2, max_size=2),
)
def test_units_do_not_matter(counts, model, exponents):
    rescaled = replace(counts, coordinates=(counts.coordinates + 30) * 10.0 ** np.array(exponents))
    first, second = fit([counts, rescaled], model, intervals=False)
    assert second.log_likelihood == pytest.approx(first.log_likelihood, abs=1e-4)
    assert second.free_parameters == first.free_parameters
    np.testing.assert_allclose(second.predicted, first.predicted, atol=1e-3)


def test_a_pooled_fit_gives_each_person_their_own_design():
    random = np.random.default_rng(0)
    design = replace(
        STUDY,
        coordinates=STUDY.coordinates + random.normal(0, 0.3, (6, 16, 2)),
        exemplars=STUDY.exemplars * random.integers(1, 9, (6, 16, 2)),
    )
    truth = {"c": 1.1, "w_size": 0.6, "w_angle": 0.4, "b_1": 0.45, "b_2": 0.55}
    counts = expected_responses(design, truth)
    for result in (*fit(counts), *fit(counts, by="participant")):
        assert result.parameters == pytest.approx(truth, abs=1e-3)
    np.testing.assert_allclose(fit(counts)[0].predicted, counts.responses.mean(0) / 1000, atol=1e-4)


@pytest.mark.parametrize(
    ("fix", "held", "free"),
    [
        ({"w": "equal", "b": "equal"}, {"w_size": 0.5, "w_angle": 0.5, "b_1": 0.5, "b_2": 0.5}, 1),
        ({"c": "2"}, {"c": 2}, 2),
        ({"W_Angle": 1}, {"w_size": 0, "w_angle": 1}, 2),
        ({"gamma": 2}, {"gamma": 2}, 3),
    ],
)
def test_fixed_parameters_stay_and_the_others_do_their_best(fix, held, free):
    (result,) = fit(STUDY, fix=fix)
    assert {name: result.parameters[name] for name in result.fixed} == held
    assert result.free_parameters == free
    assert not set(held) & set(result.intervals)
    random = np.random.default_rng(0)
    drawn = {
        "c": random.uniform(0, 3, 9999),
        "w_size": random.random(9999),
        "b_1": random.random(9999),
    }
    others = np.log(predict(STUDY, drawn | held))
    best = (others * STUDY.responses.sum(axis=0)).sum(axis=(1, 2)).max()
    assert best - 1e-6 <= result.log_likelihood < best + 3


def test_a_model_of_ones_own():
    class Threshold(Model):
        def parameters(self, design):
            return [Parameter("criterion", 0, 5), Parameter("noise", 0.01, 100, (0.2, 2), power=0)]

        def log_probabilities(self, values, design):
            log_odds = (values["criterion"] - design.coordinates[0]) / values["noise"]
            return log_choice(np.stack([log_odds, 0 * log_odds]))

    truth = {"criterion": 2.2, "noise": 0.5}
    (result,) = fit(expected_responses(STUDY, truth, Threshold()), Threshold())
    assert result.model == "threshold"
    assert result.parameters == pytest.approx(truth, abs=1e-3)


def test_a_dataframe_goes_to_a_result_that_explains_itself():
    table = pd.DataFrame(
        {"stimulus": [1, 2, 3], "x": [1, 2, 3], "category": ["A", None, "B"]}
        | {"n_A": [90, 50, 10], "n_B": [10, 50, 90]}
    )
    fits = pickle.loads(pickle.dumps(fit(table, dims=["x"])))
    assert "c          0.741" in repr(fits)  # The log odds of stimulus 1 are 4 c^2 = log 9.
    (document,) = json.loads(json.dumps(fits.to_dict(), allow_nan=False))["fits"]
    assert document["parameters"].keys() == {"c", "w_x", "b_A", "b_B"}
    assert (document["participant"], document["undetermined"]) == (None, [])
    assert fits.rows()[0]["c_low"] == document["intervals"]["c"][0] < 0.741


def test_whoever_gave_no_response_is_left_out_and_counted():
    silent = replace(STUDY, condition="empty", responses=0 * STUDY.responses)
    counts = replace(STUDY, responses=STUDY.responses * np.array([1, 0, 1, 1, 0, 1])[:, None, None])
    untrained = STUDY.exemplars * np.array([1, 0, 1, 1, 1, 1])[:, None, None]
    fits = fit([replace(counts, exemplars=untrained), silent], by="participant", intervals=False)
    assert [each.participant for each in fits] == ["p1", "p3", "p4", "p6"]
    assert fits.notes == (
        "There are no test responses in condition empty.",
        "Left out in condition diagonal for having no responses: 2.",
    )


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({}, {"model": "nope"}, "no model 'nope'. Choose from gcm, prototype"),
        ({}, {"by": "stimulus"}, "by must be one of condition, participant"),
        ({}, {"fix": {"c": "big"}}, "c must be fixed at a number"),
        ({}, {"fix": {"c": "nan"}}, "c must lie between"),
        ({}, {"fix": {"w": 0.5}}, "Fix w=equal, or one of w_size, w_angle"),
        ({}, {"grid": {"c": (1, 2, 1)}}, "only to the method mse"),
        ({"exemplars": STUDY.exemplars * [1, 0]}, {}, "category 2 has none"),
        ({"exemplars": STUDY.exemplars * np.arange(6)[:, None, None]}, {}, "Participant p1: The"),
        ({"responses": 0 * STUDY.responses}, {}, "no test responses"),
        ({"responses": -STUDY.responses}, {}, "0 or more"),
        ({"coordinates": STUDY.coordinates * np.nan}, {}, "finite number"),
        (
            {"participants": None, "responses": STUDY.responses[:1]},
            {"by": "participant"},
            "does not name participants",
        ),
        (
            {"responses": np.broadcast_to(1.0, (100_001, 16, 2))},
            {},
            "100,001 participants in a condition, and the limit is 100,000",
        ),
    ],
)
def test_what_cannot_be_fitted_is_named(changes, options, message):
    with pytest.raises(InputError, match=message):
        fit(replace(STUDY, **changes), **options)
