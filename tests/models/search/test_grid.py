from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from benchmarks.fits.people import gcm_study, lattice, semicircles, with_responses
from models import InputError, fit, predict

STUDY = gcm_study(semicircles("diagonal"), 3, 10, seed=0)[0]


def test_the_default_grid_is_the_textbooks_and_weights_stimuli_equally():
    responses = STUDY.responses * np.arange(16)[:, None]  # The first stimulus goes unanswered.
    c, w, b = np.array(list(product(range(1, 51), range(11), range(11)))).T / 10
    predicted = predict(STUDY, {"c": c, "w_size": w, "b_1": b})[:, 1:, 0]
    counts = replace(STUDY, responses=responses)
    fits = [*fit(counts, method="mse", by="participant"), *fit(counts, method="mse")]
    for result, own in zip(fits, [*responses, responses.sum(axis=0)], strict=True):
        errors = ((predicted - own[1:, 0] / own[1:].sum(axis=1)) ** 2).mean(axis=1)
        best = errors.argmin()
        assert result.to_dict()["mse"] == pytest.approx(errors[best])
        assert [result.parameters[n] for n in ("c", "w_size", "b_1")] == [c[best], w[best], b[best]]


def test_range_and_step_can_be_set_in_any_number_of_dimensions():
    design = lattice(3, 3, 3)
    truth = {"c": 0.75, "w_d1": 0.25, "w_d2": 0.5, "w_d3": 0.25, "b_1": 0.2, "b_2": 0.3, "b_3": 0.5}
    counts = with_responses(design, 100 * predict(design, truth))
    grid = {"c": (0.25, 1, 0.25), "w": (0, 1, 0.25)}
    assert fit(counts, method="mse", grid=grid, fix={"b_3": 0.5})[0].parameters == truth
    (cramped,) = fit(counts, method="mse", grid=grid | {"c": (0.1, 0.3, 0.1)})
    assert cramped.parameters["c"] == 0.3
    assert "c lies at the end of the grid" in str(cramped)


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"c": (1, 2, 0)}, "positive steps"),
        ({"w": (0, 2, 0.1)}, "w_size must lie between 0 and 1"),
        ({"q": (0, 1, 0.1)}, "The grid names q"),
        ({"c": (0, 5, 1e-5)}, "nodes in the grid, and the limit is 5,000,000"),
    ],
)
def test_a_bad_grid_is_named(grid, message):
    with pytest.raises(InputError, match=message):
        fit(STUDY, method="mse", grid=grid)
