from dataclasses import replace

import numpy as np
import pytest

from benchmarks.fits.people import gcm_population, gcm_study, respond, semicircles
from models import InputError, fit, predict
from models.inference.sampler import MEAN_PRIOR, SPREAD_PRIOR, Sampler


def test_the_sampler_agrees_with_quadrature_on_a_curved_ridge():
    """Each person's data measure the first score plus the square of the second."""
    data, noise = np.array([0.1, 0.9, 0.4, 1.3, 0.6, 0.2]), 0.25
    sampler = Sampler(
        lambda z: -(((z[0] + z[1] ** 2 / 2 - data) / noise) ** 2) / 2,
        np.zeros((2, len(data))),
        groups=np.arange(2),
        chains=40,
    )
    sampler.warm_up()
    draws = sampler.run(600)

    # The population is drawn from its prior. Given the second score, the first integrates out.
    random = np.random.default_rng(0)
    mean = random.normal(0, MEAN_PRIOR, (2, 40_000, 1, 1))
    spread = np.exp(random.normal(*SPREAD_PRIOR, mean.shape))
    nodes, weights = np.polynomial.hermite_e.hermegauss(30)
    variance = spread[0] ** 2 + noise**2
    misses = data[:, None] - mean[0] - (mean[1] + spread[1] * nodes) ** 2 / 2
    posterior = (np.exp(-(misses**2) / variance / 2) / np.sqrt(variance) @ weights).prod(axis=1)
    for drawn, exact in (
        (draws.mean, mean),
        (draws.mean**2, mean**2),
        (np.log(draws.spread), np.log(spread)),
    ):
        expected = exact[..., 0, 0] @ posterior / posterior.sum()
        assert drawn.mean(axis=(0, 2, 3)) == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("structure", ["dimensional", "criss-cross"])
def test_pooling_halves_the_error_and_its_intervals_cover(structure):
    counts, truth = gcm_study(semicircles(structure), 60, 6, seed=1)
    pooled, alone = (
        fit(counts, by="participant"),
        fit(counts, by="participant", method="ml", intervals=False),
    )
    assert {each.method for each in pooled} == {"hierarchical"}

    def error(fits):
        c = np.clip([each.parameters["c"] for each in fits], 0.1, 5)
        return np.sqrt(np.mean(np.log(c / truth["c"]) ** 2))

    assert error(pooled) < 0.6 * error(alone)
    (population,) = pooled.populations
    for name, values in truth.items():
        low, high = np.array([each.intervals[name] for each in pooled]).T
        assert np.mean((low <= values) & (values <= high)) > 0.85
        assert population.mean[name].low < values.mean() < population.mean[name].high
    assert population.spread["c"].low < truth["c"].std() < population.spread["c"].high
    assert ("w_size" in pooled[0].undetermined) == (structure == "criss-cross")
    assert ("w_size" in population.undetermined) == (structure == "criss-cross")


def test_conditions_differ_only_where_they_do():
    design, random = semicircles("interior-exterior"), np.random.default_rng(0)
    conditions = []
    for name, factor in (("sharp", 1.6), ("dull", 1)):
        truth = gcm_population(design, 25, random)
        probabilities = predict(design, truth | {"c": factor * truth["c"]})
        conditions.append(replace(respond(design, probabilities, 12, random), condition=name))
    fits = fit(conditions, by="condition", method="hierarchical")
    (found,) = (difference for difference in fits.differences if difference.credible)
    assert (found.parameter, found.first, found.second) == ("c", "sharp", "dull")
    assert found.estimate.low < 0.6 * 1.21 < found.estimate.high
    assert fits[0].parameters["c"] == pytest.approx(fits.populations[0].mean["c"].value)
    assert "c, sharp minus dull" in str(fits)


def test_the_order_of_participants_does_not_matter_and_fixed_values_stay():
    counts, _ = gcm_study(semicircles("diagonal"), 8, 6, seed=0)
    backward = replace(
        counts, participants=counts.participants[::-1], responses=counts.responses[::-1]
    )
    fits = fit([counts, backward], method="hierarchical", fix={"w_size": 0.4})
    assert [each.to_dict() for each in fits[:8]] == [each.to_dict() for each in fits[:7:-1]]
    assert {each.parameters["w_size"] for each in fits} == {0.4}


def test_too_few_people_cannot_be_pooled():
    counts, _ = gcm_study(semicircles("diagonal"), 2, 6, seed=0)
    with pytest.raises(
        InputError, match="at least 3 participants in a condition, and diagonal has 2"
    ):
        fit(counts, method="hierarchical")
