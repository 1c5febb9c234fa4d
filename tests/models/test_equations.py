"""Each model against its equation, written out one term at a time."""

from dataclasses import replace
from math import exp

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fits.people import lattice, semicircles
from models import GCM, MODELS, Counts, InputError, best_attention, predict
from models.design import distinct_designs
from models.space import Space

STATIC = [name for name, model in MODELS.items() if model.phase == "test"]


def gcm_by_hand(points, exemplars, c, w, b, r=2, p=2, gamma=1, lapse=0):
    rows = []
    for x in points:
        distances = [sum(w * abs(x - y) ** r) ** (1 / r) for y in points]
        evidence = b * (np.array([exp(-((c * d) ** p)) for d in distances]) @ exemplars) ** gamma
        rows.append((1 - lapse) * evidence / sum(evidence) + lapse / len(b))
    return np.array(rows)


@pytest.mark.parametrize(("distance", "r"), [("euclidean", 2), ("city-block", 1)])
@pytest.mark.parametrize(("similarity", "p"), [("gaussian", 2), ("exponential", 1)])
@pytest.mark.parametrize(("jitter", "designs"), [(0, 1), (0.2, 1), (0.2, 2)])
def test_gcm(distance, r, similarity, p, jitter, designs):
    random, design = np.random.default_rng(0), lattice(3, 3, 3)
    points = design.coordinates + jitter * random.normal(size=(designs, 27, 3))
    exemplars = design.exemplars * random.integers(1, 5, (designs, 27, 3))
    design = replace(design, coordinates=points, exemplars=exemplars, responses=0 * exemplars)
    given = {"c": 1.3, "w_d1": 0.5, "w_d2": 0.2, "b_1": 0.1, "b_2": 0.6, "gamma": 1.7, "lapse": 0.1}
    w, b = np.array([0.5, 0.2, 0.3]), np.array([0.1, 0.6, 0.3])
    expected = [
        gcm_by_hand(x, f, 1.3, w, b, r, p, 1.7, 0.1) for x, f in zip(points, exemplars, strict=True)
    ]
    np.testing.assert_allclose(predict(design, given, GCM(distance, similarity)), expected)


def test_weights_go_by_name_in_the_textbook_array():
    """Its rows are (category, angle, size), so angle comes first."""
    rows = [(1, 1, 1), (1, 2, 2), (1, 3, 2), (1, 4, 1), (2, 1, 4), (2, 2, 3), (2, 3, 3), (2, 4, 4)]
    ours = semicircles("dimensional")
    exemplars = np.zeros((1, 16, 2))
    for category, angle, size in rows:
        exemplars[0, 4 * (size - 1) + angle - 1, category - 1] = 1
    theirs = replace(
        ours,
        dimensions=("angle", "size"),
        coordinates=ours.coordinates[..., ::-1],
        exemplars=exemplars,
    )
    parameters = {"c": 1.5, "w_size": 0.9}
    np.testing.assert_allclose(predict(theirs, parameters), predict(ours, parameters))
    assert best_attention(theirs, {"c": 1.5}) == {"w_angle": 0, "w_size": 1}


def test_far_from_every_exemplar_the_nearer_one_still_counts():
    points = np.array([[[0.0], [0.01], [100.0]]])
    exemplars = np.array([[[1.0, 0], [0, 1], [0, 0]]])
    design = Counts(None, ("x",), ("a", "b"), ("1", "2", "3"), None, points, exemplars, exemplars)
    assert predict(design, {"c": 1})[0, 2, 0] == pytest.approx(1 / (1 + exp(100**2 - 99.99**2)))


@pytest.mark.parametrize(
    ("model", "parameters", "log_odds"),
    [
        ("guessing", {"b_1": 0.2}, lambda x, y: np.log(0.25) + 0 * x),
        (
            "prototype",
            {"c": 2, "w_size": 0.25},
            lambda x, y: (x - 3.5) ** 2 - (x - 1.5) ** 2,
        ),
        (
            "gaussian",
            {"width_1_size": 1, "width_2_size": 2, "width_1_angle": 1, "width_2_angle": 0.5},
            lambda x, y: (x - 3.5) ** 2 / 8 - (x - 1.5) ** 2 / 2 + 1.5 * (y - 2.5) ** 2,
        ),
        ("rule", {"uses_angle": 1, "intercept_1": 1, "slope_1": 6}, lambda x, y: 1 + 2 * (y - 2.5)),
        (
            "quadratic",
            {"intercept_1": 1, "slope_1_size": 2, "slope_1_angle": 0, "curvature_1_size_size": 0}
            | {"curvature_1_size_angle": -1, "curvature_1_angle_angle": 0.5},
            lambda x, y: 1 + 2 * (x - 2.5) - (x - 2.5) * (y - 2.5) + (y - 2.5) ** 2 / 2,
        ),
    ],
)
def test_rivals(model, parameters, log_odds):
    design = semicircles("dimensional")
    expected = 1 / (1 + np.exp(-log_odds(*design.coordinates[0].T)))
    np.testing.assert_allclose(predict(design, parameters, model)[0, :, 0], expected)


@given(st.sampled_from(STATIC), st.integers(1, 3), st.integers(2, 3), st.integers(0, 999))
def test_probabilities_sum_to_one(model, dimensions, categories, seed):
    counts = lattice(dimensions, 6 // dimensions, categories, seed)
    space = Space(MODELS[model].parameters(distinct_designs(counts, "test")[0]))
    scores = np.random.default_rng(seed).normal(0, 5, (len(space.low), 20))
    values = dict(zip(space.names, space.values(space.points_of_scores(scores)), strict=True))
    np.testing.assert_allclose(predict(counts, values, model).sum(axis=2), 1)


def test_best_attention_beats_every_other_weight():
    design, w = semicircles("diagonal"), np.linspace(0, 1, 1001)
    accuracy = (predict(design, {"c": 1.2, "w_size": w}) * design.exemplars).sum(axis=(1, 2))
    assert best_attention(design, {"c": 1.2})["w_size"] == pytest.approx(
        w[accuracy.argmax()], abs=1e-3
    )


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, "needs a value for c"),
        ({"c": -1}, "c must lie between 0"),
        ({"c": 1, "w_size": 0.5, "w_angle": 0.6}, r"w_size \+ w_angle must equal 1"),
        ({"c": 1, "w_1": 0.5}, "no parameter w_1. It has c, w_size, w_angle"),
    ],
)
def test_impossible_parameters_are_named(parameters, message):
    with pytest.raises(InputError, match=message):
        predict(semicircles("diagonal"), parameters)
