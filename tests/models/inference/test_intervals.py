from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from benchmarks.fits.people import STRUCTURES, gcm_study, semicircles, with_responses
from models import fit, observe, predict
from models.inference.quantiles import student


def own_fits(counts, model="gcm", intervals=True):
    return fit(counts, model, by="participant", method="ml", intervals=intervals)


def test_students_t():
    degrees = np.array([1, 2, 3, 4, 5, 6, 10, 29, 1000])
    np.testing.assert_allclose(student(degrees), stats.t.ppf(0.975, degrees), atol=1e-3)


@pytest.mark.parametrize("structure", STRUCTURES)
def test_a_limit_is_where_the_best_fit_has_dropped_by_the_critical_amount(structure):
    counts, _ = gcm_study(semicircles(structure), 1, 60, seed=1)
    (result,) = own_fits(counts)
    for name, limits in result.intervals.items():
        for limit in limits:
            (held,) = fit(counts, fix={name: limit}, intervals=False)
            drop = result.log_likelihood - held.log_likelihood
            if limit in (0, 1) or name in result.undetermined:
                assert drop < 2.6
            else:
                blocked = set(held.at_bound) - set(result.at_bound)
                p = stats.chi2.sf(2 * drop, [1, 2] if blocked else [1]).mean()
                assert p == pytest.approx(0.05, abs=0.007)  # Another peak may be a little higher.


def test_an_interval_stops_at_the_bound():
    design = semicircles("diagonal")
    (result,) = fit(with_responses(design, 30 * predict(design, {"c": 1.5, "w_size": 0})))
    assert result.intervals["w_size"][0] == 0 < result.intervals["w_size"][1] < 0.1
    assert result.at_bound == ("w_size", "w_angle")


@pytest.mark.parametrize("intervals", [True, False])
def test_what_the_data_leave_open_is_shown_as_that(intervals):
    design = semicircles("dimensional")
    perfect = 6 * predict(design, {"c": 9, "w_size": 1})[0].round()
    ordinary = 200 * predict(design, {"c": 1, "w_size": 0.6})[0]
    responses = [perfect, np.full((16, 2), 30.0), np.tile([6.0, 0], (16, 1)), ordinary]
    perfect, guesser, one_key, ordinary = own_fits(
        with_responses(design, np.array(responses)), intervals=intervals
    )
    assert {"c", "b_1"} <= set(perfect.undetermined)
    assert "c          undetermined" in str(perfect)
    assert np.isfinite(
        [*perfect.parameters.values(), *np.ravel([*perfect.intervals.values()])]
    ).all()
    assert {"w_size", "w_angle"} <= set(guesser.undetermined)
    assert "b_1" not in guesser.undetermined + one_key.undetermined
    assert ordinary.undetermined == ()


def test_skipping_intervals_seldom_changes_what_is_undetermined():
    studies = [gcm_study(semicircles(name), 30, 6, seed=0)[0] for name in STRUCTURES]
    pairs = zip(own_fits(studies), own_fits(studies, intervals=False), strict=True)
    same = [(n in a.undetermined) == (n in b.undetermined) for a, b in pairs for n in a.parameters]
    assert np.mean(same) > 0.93


def test_pooled_intervals_match_the_spread_between_samples_of_people():
    design = semicircles("interior-exterior")
    studies = [gcm_study(design, 30, 100, seed)[0] for seed in range(80)]
    spread = np.std([each.parameters["c"] for each in fit(studies, intervals=False)])

    def half_width(counts):
        return np.ptp(fit(counts)[0].intervals["c"]) / 2

    assert np.mean([*map(half_width, studies[:12])]) == pytest.approx(2.045 * spread, rel=0.2)
    totals = replace(studies[0], participants=None, responses=studies[0].responses.sum(0)[None])
    assert half_width(totals) < spread


def test_observed_proportions_treat_the_participant_as_the_unit():
    design = semicircles("diagonal")
    truth = predict(design, gcm_study(design, 20_000, 1, seed=0)[1]).mean(axis=0)
    seen = [observe(gcm_study(design, 30, 30, seed)[0]) for seed in range(1, 150)]
    assert 0.92 < np.mean([(o.low <= truth) & (truth <= o.high) for o in seen]) < 0.98


def test_one_person_gets_wilsons_interval_and_an_unanswered_stimulus_none():
    responses = np.zeros((1, 16, 2))
    responses[0, :2] = [(7, 3), (10, 0)]
    observed = observe(with_responses(semicircles("diagonal"), responses))
    for s, successes in enumerate((7, 10)):
        wilson = stats.binomtest(successes, 10).proportion_ci(method="wilson")
        assert (observed.low[s, 0], observed.high[s, 0]) == pytest.approx(wilson)
    assert np.isnan(observed.proportions[2:]).all()
    assert (observed.unit, observed.trials[:3].tolist()) == ("trial", [10, 10, 0])
