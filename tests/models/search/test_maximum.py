import numpy as np
import pytest

from benchmarks.fits.people import (
    STRUCTURES,
    gcm_study,
    hard_cases,
    hard_study,
    lattice,
    semicircles,
    with_responses,
)
from benchmarks.fits.scipy_loop import OBJECTIVES, best_log_likelihoods
from models import fit, predict
from models.bounds import Separable


def own_fits(counts, model="gcm"):
    return fit(counts, model, by="participant", method="ml", intervals=False)


@pytest.mark.parametrize("structure", STRUCTURES)
def test_hard_cases_reach_the_best_of_scipy(structure):
    counts = hard_study(semicircles(structure), 2, seed=3)
    ours = np.array([each.log_likelihood for each in own_fits(counts)])
    assert (best_log_likelihoods("gcm", counts, 4) - ours).max() < 0.01


@pytest.mark.parametrize("model", OBJECTIVES)
def test_every_model_agrees_with_an_independent_fit(model):
    counts, _ = gcm_study(lattice(2, 4, 3, seed=1), 1, 40, seed=0, c=0.7)
    (result,) = own_fits(counts, model)
    (theirs,) = best_log_likelihoods(model, counts, 6)
    assert theirs - 0.01 < result.log_likelihood < theirs + 0.2
    again = predict(counts, result.parameters, model)
    assert np.vdot(counts.responses, np.log(again)) == pytest.approx(result.log_likelihood)


def test_a_near_guesser_s_peak_in_a_far_corner_is_found():
    counts = hard_cases(lattice(3, 3, 2), 30, seed=1)["nearly one key"]
    corner = {"c": 192, "w_d2": 8.4e-6, "w_d3": 4.2e-6, "b_1": 0.9947}
    there = np.vdot(counts.responses[10], np.log(predict(counts, corner)[0]))
    assert own_fits(counts)[10].log_likelihood > there - 0.001


def test_free_gaussians_reach_the_peak_of_the_same_logistic_regression():
    counts = hard_study(lattice(2, 6, 4), 2, seed=1)
    ours, peaks = (
        [each.log_likelihood for each in own_fits(counts, model)]
        for model in ("gaussian-free", Separable())
    )
    assert ours == pytest.approx(peaks, abs=0.01)


def test_the_higher_of_two_twin_peaks_is_found():
    counts = hard_cases(semicircles("criss-cross"), 25, seed=78)["many trials"]
    swapped = counts.responses.reshape(25, 4, 4, 2).swapaxes(1, 2).reshape(25, 16, 2)
    ours, mirrored = (own_fits(with_responses(counts, r)) for r in (counts.responses, swapped))
    for first, second in zip(ours, mirrored, strict=True):
        assert first.log_likelihood == pytest.approx(second.log_likelihood, abs=0.005)


def test_batches_do_not_mix_people_up(monkeypatch):
    counts, _ = gcm_study(semicircles("diagonal"), 25, 6, seed=0)
    whole = [each.log_likelihood for each in own_fits(counts)]
    monkeypatch.setattr("models.search.likelihood.BATCH_ELEMENTS", 600)
    assert [each.log_likelihood for each in own_fits(counts)] == pytest.approx(whole, abs=1e-4)
