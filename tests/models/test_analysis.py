import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.fits.people import gcm_study, hard_cases, lattice, semicircles
from models import STATIC_MODELS, InputError, analyze, analyze_in_stages, fit

STUDY = gcm_study(semicircles("interior-exterior"), 10, 12, seed=0)[0]


@pytest.fixture(scope="module")
def stages():
    return list(analyze_in_stages(STUDY))


def test_the_observed_data_come_first_and_progress_only_grows(stages):
    first, second = (stage.conditions[0] for stage in stages[:2])
    assert (first.observed.trials.tolist(), first.pooled) == ([120] * 16, {})
    assert list(second.pooled) == ["gcm"]
    progress = [stage.progress for stage in stages]
    assert progress == sorted(set(progress))
    assert [stage.done for stage in stages] == [p == 1 for p in progress]


def test_it_gives_the_numbers_of_fit(stages):
    analysis = pickle.loads(pickle.dumps(stages[-1]))
    (condition,) = analysis.conditions
    assert tuple(condition.pooled) == tuple(condition.own_fits) == STATIC_MODELS
    document = json.loads(json.dumps(analysis.to_dict(), allow_nan=False))
    assert document["fits"] == fit(STUDY).to_dict()["fits"]
    assert (
        document["conditions"][0]["individuals"] == fit(STUDY, by="participant").to_dict()["fits"]
    )
    assert condition.comparison.verdict in repr(analysis)


def test_a_row_per_stimulus_sets_predictions_beside_the_responses(stages):
    (condition,) = stages[-1].conditions
    row = condition.rows()[5]
    assert (row["stimulus"], row["category"]) == ("6", "1")
    assert row["p_1"] == STUDY.responses[:, 5, 0].sum() / 120
    assert row["gcm_1"] == fit(STUDY, intervals=False)[0].predicted[5, 0]


def test_the_surface_is_the_best_fit_at_each_c_and_w(stages):
    (condition,) = stages[-1].conditions
    surface = condition.surface
    (held,) = fit(STUDY, fix={"c": surface.c[5], "w_size": surface.w[30]})
    assert surface.log_likelihood[5, 30] == pytest.approx(held.log_likelihood, abs=0.01)
    assert surface.log_likelihood.max() == pytest.approx(
        condition.pooled["gcm"].log_likelihood, abs=0.2
    )
    assert surface.best_attention == pytest.approx({"w_size": 0.5, "w_angle": 0.5})


def test_one_empty_condition_or_oversized_rival_does_not_stop_the_rest():
    empty = replace(STUDY, responses=0 * STUDY.responses)
    large, _ = gcm_study(lattice(6, 2, 4), 1, 3, seed=0)
    first, second = analyze([empty, large], ["prototype", "quadratic"], pooled_only=True).conditions
    assert first.notes == ("There are no test responses in condition interior-exterior.",)
    assert list(second.pooled) == ["prototype"]
    assert second.notes == ("Too large to fit: 84 parameters in quadratic, and the limit is 60.",)


@pytest.mark.parametrize("kind", ["perfect", "one key", "sparse"])
def test_extreme_responders_give_finite_numbers(kind):
    analysis = analyze(hard_cases(semicircles("criss-cross"), 2, seed=0)[kind])
    assert json.dumps(analysis.to_dict(), allow_nan=False)
    assert np.isfinite(analysis.conditions[0].surface.log_likelihood).all()


def test_without_training_only_the_bounds_can_be_fitted():
    untrained = replace(STUDY, exemplars=0 * STUDY.exemplars)
    (condition,) = analyze(untrained, ["linear", "gcm"], pooled_only=True).conditions
    assert list(condition.pooled) == ["linear"]
    assert "gcm needs trained stimuli" in condition.notes[0]


def test_a_mistaken_fix_is_refused():
    with pytest.raises(InputError, match="no parameter q"):
        analyze(STUDY, fix={"q": 1})
