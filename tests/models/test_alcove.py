import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from models import fit, predict
from models.alcove import ALCOVE
from models.counts import Counts, Training
from models.errors import InputError
from models.learning_curve import predicted_accuracy

CUBE = np.array(list(product((0, 1), repeat=3)), float)
SHEPARD = {
    "I": "000 001 010 011",
    "II": "000 001 110 111",
    "III": "000 001 010 101",
    "IV": "000 001 010 100",
    "V": "000 001 010 111",
    "VI": "000 011 101 110",
}
TYPICAL = {"c": 6.5, "phi": 2.0, "lambda_w": 0.1, "lambda_a": 0.02}


def shepard(kind):
    first = [int(bits, 2) for bits in SHEPARD[kind].split()]
    return np.array([0 if stimulus in first else 1 for stimulus in range(8)])


def trained(points, labels, people, blocks, seed=0):
    """People who each saw the stimuli in an order of their own. Nobody has responded yet."""
    random = np.random.default_rng(seed)
    rounds = np.tile(np.arange(len(points)), (people, blocks, 1))
    shown = random.permuted(rounds, axis=2).reshape(people, -1)
    exemplars = np.eye(labels.max() + 1)[labels][None]
    return Counts(
        "one",
        tuple("xyz"[: points.shape[1]]),
        tuple("ABC"[: labels.max() + 1]),
        tuple(map(str, range(len(points)))),
        tuple(map(str, range(people))),
        points[None],
        exemplars,
        np.zeros((people, *exemplars.shape[1:])),
        Training(shown, labels[shown], np.full_like(shown, -1)),
    )


def responding(counts, parameters, seed=0):
    first = predict(counts, parameters, ALCOVE())[..., 0]
    responses = (np.random.default_rng(seed).random(first.shape) > first).astype(np.intp)
    return replace(counts, training=replace(counts.training, responses=responses))


def plain_alcove(points, shown, feedback, categories, c, phi, lambda_w, lambda_a):
    """Kruschke's equations 1 to 6, one number at a time."""
    nodes = points.tolist()
    dimensions, outputs = range(len(nodes[0])), range(categories)
    alpha = [1 / len(dimensions) for _ in dimensions]
    w = [[0.0 for _ in nodes] for _ in outputs]
    for stimulus, right in zip(shown, feedback, strict=True):
        gap = [[abs(node[i] - nodes[stimulus][i]) for i in dimensions] for node in nodes]
        hidden = [math.exp(-c * sum(alpha[i] * own[i] for i in dimensions)) for own in gap]
        out = [sum(w[k][j] * h for j, h in enumerate(hidden)) for k in outputs]
        yield [math.exp(phi * a) / sum(math.exp(phi * other) for other in out) for a in out]
        error = [(max(1, out[k]) if k == right else min(-1, out[k])) - out[k] for k in outputs]
        for i in dimensions:
            slope = sum(
                error[k] * w[k][j] * h * c * gap[j][i]
                for j, h in enumerate(hidden)
                for k in outputs
            )
            alpha[i] = max(0, alpha[i] - lambda_a * slope)
        for k, j in product(outputs, range(len(nodes))):
            w[k][j] += lambda_w * error[k] * hidden[j]


@pytest.mark.parametrize(("dimensions", "categories"), [(1, 2), (2, 2), (3, 3)])
def test_predictions_equal_a_plain_loop(dimensions, categories):
    random = np.random.default_rng(dimensions)
    points = random.normal(size=(7, dimensions)) * [1, 30, 0.01][:dimensions]
    counts = trained(points, np.arange(7) % categories, people=4, blocks=6)
    own = {name: value * random.uniform(0.5, 3, 4) for name, value in TYPICAL.items()}

    found = predict(counts, own, ALCOVE())

    for person, training in enumerate(zip(*vars(counts.training).values(), strict=True)):
        parameters = {name: values[person] for name, values in own.items()}
        scaled = points / np.ptp(points, axis=0)
        expected = list(plain_alcove(scaled, *training[:2], categories, **parameters))
        np.testing.assert_allclose(found[person], expected, atol=1e-9)


def errors_by_type(lambda_a):
    """With the parameters of Kruschke's figure 5."""
    errors = {}
    for kind in SHEPARD:
        counts = trained(CUBE, shepard(kind), people=10, blocks=50)
        parameters = {"c": 6.5, "phi": 2, "lambda_w": 0.03, "lambda_a": lambda_a}
        chances = predict(counts, parameters, ALCOVE())
        errors[kind] = np.take_along_axis(
            chances, 1 - counts.training.categories[..., None], 2
        ).mean()
    return errors


def test_attention_learning_orders_the_six_types_as_people_do():
    learning, rigid = errors_by_type(0.0033), errors_by_type(0)
    middle = [learning[kind] for kind in ("III", "IV", "V")]
    assert learning["I"] < learning["II"] < min(middle)
    assert max(middle) < learning["VI"]
    assert rigid["II"] > rigid["IV"]


def test_a_group_s_parameters_are_recovered():
    counts = responding(trained(CUBE, shepard("II"), people=150, blocks=6), TYPICAL)
    (found,) = fit(counts, ALCOVE(), intervals=False)
    assert found.parameters == pytest.approx(TYPICAL, rel=0.3)


def test_scouting_with_some_of_a_large_group_finds_the_peak_of_the_full_search(monkeypatch):
    counts = responding(trained(CUBE, shepard("IV"), people=130, blocks=4), TYPICAL)
    (scouted,) = fit(counts, ALCOVE(), intervals=False)
    monkeypatch.setattr("models.search.maximum.SCOUTED", 130)
    (searched,) = fit(counts, ALCOVE())
    assert scouted.undetermined == searched.undetermined != ()
    assert scouted.log_likelihood == pytest.approx(searched.log_likelihood, abs=0.01)


def test_each_person_s_fit_beats_their_truth_and_follows_it():
    phi = np.geomspace(0.3, 2, 24)
    truth = TYPICAL | {"phi": phi}
    counts = responding(trained(CUBE, shepard("IV"), people=24, blocks=16), truth)

    fits = fit(counts, ALCOVE(), by="participant", method="ml", intervals=False)

    given = counts.training.responses[..., None]
    at_truth = np.log(np.take_along_axis(predict(counts, truth, ALCOVE()), given, 2)).sum((1, 2))
    gains = np.array([own.log_likelihood for own in fits]) - at_truth
    assert gains.min() > -0.01
    assert gains.mean() < 4  # Chance gives four free parameters about 2.
    # In one person's data, a low learning rate can be made up for by a high phi.
    rates = {name: TYPICAL[name] for name in ("lambda_w", "lambda_a")}
    fits = fit(counts, ALCOVE(), by="participant", fix=rates, intervals=False)
    fitted = np.log([own.parameters["phi"] for own in fits])
    assert np.corrcoef(fitted.argsort().argsort(), np.arange(24))[0, 1] > 0.6


def test_a_short_run_and_a_missed_trial_count_only_what_was_answered():
    counts = responding(trained(CUBE, shepard("I"), people=2, blocks=4), TYPICAL)
    shown, feedback, responses = vars(counts.training).values()
    shown[1, 16:] = feedback[1, 16:] = responses[1, 16:] = responses[1, 5] = -1

    own = fit(counts, ALCOVE(), by="participant", method="ml", fix=TYPICAL)[1]

    chances = list(plain_alcove(CUBE, shown[1, :16], feedback[1, :16], 2, **TYPICAL))
    expected = sum(math.log(chances[t][responses[1, t]]) for t in range(16) if t != 5)
    assert (own.trials, own.log_likelihood) == (15, pytest.approx(expected))


def test_a_network_that_diverges_stays_finite():
    counts = trained(CUBE, shepard("VI"), people=1, blocks=300)
    wild = {"c": 0.1, "phi": 100, "lambda_w": 1, "lambda_a": np.array([0, 1])}
    np.testing.assert_allclose(predict(counts, wild, ALCOVE()).sum(axis=2), 1)


def test_counts_without_training_trials_are_refused():
    counts = replace(trained(CUBE, shepard("I"), people=2, blocks=1), training=None)
    with pytest.raises(InputError, match="needs the training trials"):
        fit(counts, ALCOVE())


@pytest.mark.parametrize("by", ["condition", "participant"])
def test_the_predicted_learning_curve_follows_the_observed_one(by):
    counts = responding(trained(CUBE, shepard("II"), people=30, blocks=6), TYPICAL)
    _, feedback, responses = vars(counts.training).values()
    responses[0] = -1

    curves = predicted_accuracy(counts, fit(counts, ALCOVE(), by=by, method="ml", intervals=False))

    assert np.isnan(curves[0]).all() == (by == "participant")
    observed = (responses == feedback)[1:].reshape(29, 3, 16).mean(axis=(0, 2))
    assert curves[1:].reshape(29, 3, 16).mean(axis=(0, 2)) == pytest.approx(observed, abs=0.04)
    assert observed[-1] - observed[0] > 0.2
