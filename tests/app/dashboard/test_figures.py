import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.dashboard import jobs
from app.dashboard.board import board_of_counts
from app.dashboard.counted import study_counts
from app.dashboard.findings import describe
from app.dashboard.learning import learning_curve
from app.dashboard.placement import place
from app.dashboard.space import stretched_space
from app.quality.selection import Selection
from models import analyze
from models.counts import Counts, Training
from tests.app.dashboard.pages import simulated_study, table, tiles, words


def results_of(database):
    return list(jobs.results(database, "demo", Selection("simulated")))[-1].result["results"]


@given(st.integers(2, 90), st.integers(1, 5), st.integers(2, 30), st.integers(0, 1000))
def test_tiles_never_overlap(count, dimensions, levels, seed):
    coordinates = np.random.default_rng(seed).integers(levels, size=(count, dimensions)) / 7
    centers = place(coordinates, list("abcde")[:dimensions], dots=False).centers
    gaps = np.abs(centers[:, None] - centers).max(axis=2) + np.eye(count)
    assert gaps.min() > 0.99


def test_the_first_dimension_runs_up_and_the_second_across():
    placement = place(np.array([[1, 10], [1, 20], [2, 10], [2, 20]]), ["size", "angle"])
    assert placement.centers.tolist() == [[0, 0], [1, 0], [0, 1], [1, 1]]
    assert (placement.up.title, placement.across.title) == ("size", "angle")


def test_whoever_met_the_criterion_stays_in_the_curve_and_a_miss_is_no_error():
    categories = np.array([[0, 1, -1, -1], [0, 1, 0, 1], [0, 1, -1, -1]])
    responses = np.array([[0, 1, -1, -1], [1, -1, 1, 0], [0, 1, -1, -1]])
    tested = np.ones((3, 2, 2)) * [[[1]], [[1]], [[0]]]  # the third is still in training
    stimuli = (np.arange(2.0).reshape(1, 2, 1), np.eye(2)[None])
    labels = (("x",), ("1", "2"), ("a", "b"), ("p", "q", "r"))
    counts = Counts(None, *labels, *stimuli, tested, Training(categories, categories, responses))
    curve = learning_curve(counts, block=2)
    assert curve.accuracy == pytest.approx([4 / 5, 2 / 4])
    assert curve.stopped_early == 1


def test_published_totals_are_drawn_with_their_published_fit(reference_data):
    findings = describe(analyze(reference_data / "nosofsky1989.csv", dims=("size", "angle")))
    text = words(findings["results"])
    assert "c = 1.27" in text
    assert "The largest share, 98%, went to angle" in text
    assert "treat trials as independent" in text
    assert "On levels" not in text
    assert findings["individuals"] == ""


def test_an_undetermined_parameter_gets_no_number():
    exemplars = np.eye(2)[None]
    labels = (("x",), ("1", "2"), ("a", "b"), None)
    perfect = Counts("perfect", *labels, np.arange(2.0).reshape(1, 2, 1), exemplars, 50 * exemplars)
    results = describe(analyze(perfect))["results"]
    assert "Sensitivity c undetermined" in words(results)
    assert table(results, "perfect-parameters")[0]["estimate"] == "undetermined"


@pytest.mark.parametrize("base", ["five-four", "color-learning"])
def test_each_family_gets_both_models_side_by_side(database, base):
    study = simulated_study(database, 2, base)
    results = results_of(database)
    condition = results.split('data-condition="')[1].split('"')[0]
    names = {stimulus.name for stimulus in study.design.procedure.stimuli.members}
    for figure in ("observed", "gcm", "gaussian"):
        shown = tiles(results, f"{condition}-{figure}")
        assert shown.keys() == names
        assert all(shown.values())


def test_three_categories_keep_their_order_and_their_names_stay_text(database):
    categories = {"z": ["flower-1"], "=1+1": ["flower-9"], "<i>a": ["flower-3"]}
    procedure = {"names": ["A", "B", "C"], "keys": ["KeyF", "KeyG", "KeyH"]}
    procedure["conditions"] = [{"name": "<b>x</b>", "categories": categories}]
    simulated_study(database, 4, "own-images", procedure)
    results = results_of(database)
    assert "<b>x" not in results
    assert "<i>a" not in results
    rows = {row["stimulus"]: row for row in table(results, "<b>x</b>-stimuli")}
    assert rows["flower-9"]["trained as"] == "'=1+1"
    for category, (member,) in categories.items():
        assert float(rows[member][f"P({category}) observed"]) > 0.5
        assert float(rows[member][f"P({category}) GCM"]) > 0.5


def test_an_efficient_test_is_not_presented_as_a_fixed_design(database):
    simulated_study(database, 4, "semicircles-short")
    text = words(results_of(database))
    assert "chosen for their information" in text
    assert "of the variance" not in text


def test_a_model_of_training_is_drawn_over_the_curve_and_not_on_the_grid(database):
    study = simulated_study(database, 1)
    findings = describe(analyze(study_counts(database, study, Selection("simulated")), "alcove"))
    assert "Predictions" not in findings["results"]
    assert "ALCOVE lies within" in findings["models"]


def test_the_space_stretches_each_dimension_by_the_root_of_its_weight():
    corners = np.array([[[0.0, 0], [0, 1], [1, 0], [1, 1]]])
    labels = (("size", "angle"), ("1", "2"), ("a", "b", "c", "d"), None)
    counts = Counts(None, *labels, corners, np.zeros((1, 4, 2)), np.zeros((1, 4, 2)))
    values = {"c": 3, "w_size": 0.9, "w_angle": 0.1}
    drawing = stretched_space(board_of_counts(counts, False), counts, values)
    centers = np.array(re.findall(r'translate\(([\d.]+) ([\d.]+)\)">\s*<title>', drawing), float)
    across, up = np.ptp(centers, axis=0)
    assert up / across == pytest.approx(3, abs=0.01)
