"""Nosofsky's data must give the published and the independently computed figures."""

import pytest

from models import fit

DIMS = ["size", "angle"]


def figures(result):
    return [result.parameters[name] for name in ("c", "w_angle", "b_1")]


@pytest.mark.parametrize(
    ("condition", "optimum", "log_likelihood", "published"),
    [
        ("size", [1.266, 0.103, 0.500], -814.688, [1.60, 0.10, 0.50]),
        ("angle", [1.789, 0.982, 0.428], -1050.486, [3.20, 0.98, 0.43]),
        ("criss-cross", [1.289, 0.813, 0.448], -1466.231, [1.62, 0.80, 0.45]),
        ("diagonal", [1.556, 0.807, 0.485], -1375.779, [2.42, 0.81, 0.49]),
    ],
)
def test_nosofsky_1989(reference_data, condition, optimum, log_likelihood, published):
    fits = fit(reference_data / "nosofsky1989.csv", dims=DIMS)
    (result,) = (each for each in fits if each.condition == condition)
    assert figures(result) == pytest.approx(optimum, abs=0.001)
    assert result.log_likelihood == pytest.approx(log_likelihood, abs=0.001)
    c, w, b = figures(result)
    assert [c**2, w, b] == pytest.approx(published, rel=0.035)  # Table 5 gives the square of our c.
    assert result.undetermined == ()
    assert "treat trials as independent" in str(result)


@pytest.mark.parametrize(
    ("condition", "optimum", "log_likelihood"),
    [
        ("dimensional", [1.096, 0, 0.465], -864.984),
        ("criss-cross", [2.548, 0.953, 0.485], -1551.589),
    ],
)
def test_nosofsky_1986(reference_data, condition, optimum, log_likelihood):
    fits = fit(reference_data / "nosofsky1986.csv", by="participant", dims=DIMS)
    (result,) = (each for each in fits if (each.participant, each.condition) == ("1", condition))
    assert result.method == "ml"
    assert figures(result) == pytest.approx(optimum, abs=0.001)
    assert result.log_likelihood == pytest.approx(log_likelihood, abs=0.001)
    assert ("w_angle" in result.at_bound) == (optimum[1] == 0)
