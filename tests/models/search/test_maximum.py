import numpy as np
import pytest

from benchmarks.fits.people import (
    STRUCTURES,
    gcm_study,
    hard_cases,
    lattice,
    semicircles,
    with_responses,
)
from benchmarks.fits.scipy_loop import OBJECTIVES, best_log_likelihoods
from models import fit, predict


def own_fits(counts, model="gcm"):
    return fit(counts, model, by="participant", method="ml", intervals=False)


@pytest.mark.parametrize("structure", STRUCTURES)
def test_hard_cases_reach_the_best_of_scipy(structure):
    design = semicircles(structure)
    cases = hard_cases(design, 2, seed=3).values()
    counts = with_responses(design, np.concatenate([case.responses for case in cases]))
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
