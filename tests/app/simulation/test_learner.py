from collections import Counter
from random import Random

import numpy as np
import pytest

from app.design.design import Design
from app.design.presets import preset, preset_names
from app.simulation.assumptions import Assumptions
from app.simulation.learner import simulate_learner
from app.tasks.learning import Learning
from models.errors import InputError
from tests.people import changed

LEARNING = [name for name in preset_names() if isinstance(preset(name).procedure, Learning)]


def procedure_with(base="semicircles", **changes):
    design = changed(preset(base).model_dump(), {"procedure": changes})
    return Design.model_validate(design).procedure


def runs(procedure, people, condition=None, assumptions=None):
    """For each person: their plan, their truth, and (trial, response, score) for each trial."""
    for seed in range(people):
        name = condition or procedure.condition_names[seed % len(procedure.conditions)]
        plan = procedure.plan(name, seed % procedure.variants, Random(seed))
        run = simulate_learner(procedure, plan, Random(f"responses {seed}"), assumptions)
        planned = [(plan.trial(r.trial, r.track), r) for r in run.batch.responses]
        yield plan, run.truth, [(t, r, procedure.score(plan, t, r)) for t, r in planned]


def exemplar_chances(plan, truth, point):
    """The GCM's probability of category 1, written out."""
    sums = Counter()
    for exemplar in plan.stimuli.values():
        size, angle = np.subtract(exemplar.coordinates, point) ** 2
        distance = truth["w_size"] * size + truth["w_angle"] * angle
        sums[exemplar.category] += np.exp(-(truth["c"] ** 2) * distance)
    first, second = truth["b_1"] * sums["1"], truth["b_2"] * sums["2"]
    return first / (first + second)


@pytest.mark.parametrize("lapse", [0, 0.3])
def test_test_responses_follow_the_gcm_with_the_true_parameters(lapse):
    procedure = procedure_with(test={"blocks": 12, "repeats": 50})
    for plan, truth, trials in runs(procedure, 3, assumptions=Assumptions(lapse=lapse)):
        firsts = Counter(
            t.stimulus for t, _, s in trials if t.phase == "test" and s.response == "1"
        )
        for name, stimulus in plan.stimuli.items():
            expected = lapse / 2 + (1 - lapse) * exemplar_chances(plan, truth, stimulus.coordinates)
            assert firsts[name] / 600 == pytest.approx(expected, abs=0.07)


def test_people_come_from_the_stated_population():
    stated = Assumptions().amended(["c=2", "w_angle = 0.25", "c_spread=0.5"])
    procedure = procedure_with(training={"blocks": 1}, test={"blocks": 1, "repeats": 1})
    truths = [truth for _, truth, _ in runs(procedure, 400, assumptions=stated)]
    c = np.log([truth["c"] for truth in truths])
    w = np.log([truth["w_size"] / truth["w_angle"] for truth in truths])
    assert (c.mean(), c.std()) == pytest.approx((np.log(2), 0.5), abs=0.06)
    assert (w.mean(), w.std()) == pytest.approx((np.log(3), 0.8), abs=0.1)


def test_accuracy_rises_from_chance_and_responses_get_faster():
    everyone = [trials for *_, trials in runs(procedure_with(), 100, "dimensional")]
    correct = np.array([[score.correct for *_, score in trials[:96]] for trials in everyone])
    times = np.array([[response.rt_ms for _, response, _ in trials] for trials in everyone])
    assert correct[:, :2].mean() < 0.6 < correct[:, 16:32].mean() < correct[:, 64:].mean() < 0.98
    assert 300 < times.min() < np.median(times) < times.mean() < 1500
    assert times[:, :16].mean() > 1.2 * times[:, 80:96].mean()


def test_training_ends_with_the_first_block_that_meets_the_criterion():
    blocks = set()
    for plan, _, trials in runs(procedure_with(training={"criterion": 0.9}), 20):
        assert not plan.missing({trial.number: score.correct for trial, _, score in trials})
        right = Counter(
            t.block for t, _, score in trials if t.phase == "training" and score.correct
        )
        assert all(right[block] < 15 for block in range(1, max(right)))
        blocks.add(max(right))
    assert len(blocks) > 2


def test_a_deadline_hurries_people_and_is_sometimes_missed():
    procedure = procedure_with(timing={"deadline_ms": 800, "exposure_ms": 150})
    responses = [response for *_, trials in runs(procedure, 10) for _, response, _ in trials]
    missed = [response for response in responses if response.entered is None]
    assert 0 < len(missed) < 0.1 * len(responses)
    assert {response.rt_ms for response in missed} == {None}
    assert max(response.rt_ms or 0 for response in responses) <= 800
    assert {response.shown_ms for response in responses} == {150}


@pytest.mark.parametrize("name", LEARNING)
def test_people_finish_every_preset_and_learn_something(name):
    everyone = list(runs(preset(name).procedure, 12))
    scored = []
    for plan, _, trials in everyone:
        assert not plan.missing({trial.number: score.correct for trial, _, score in trials})
        scored += [score.correct for *_, score in trials if score.correct is not None]
    assert 0.6 < np.mean(scored) < 0.98


def test_people_learn_three_categories():
    procedure = procedure_with(
        names=["A", "B", "C"],
        keys=["KeyA", "KeyB", "KeyC"],
        conditions=[{"name": "x", "categories": {"p": [1, 2], "q": [4, 8], "r": [13, 14]}}],
    )
    [(_, truth, trials)] = runs(procedure, 1)
    assert list(truth) == ["c", "w_size", "w_angle", "b_p", "b_q", "b_r"]
    assert np.mean([score.correct for *_, score in trials[96:] if score.correct is not None]) > 0.8


def test_a_rule_ignores_one_dimension_and_coinciding_prototypes_leave_guessing():
    procedure = procedure_with(test={"blocks": 8, "repeats": 50})

    def grid(condition, follow):
        [(*_, trials)] = runs(procedure, 1, condition, Assumptions(follow=follow))
        firsts = Counter(
            t.stimulus for t, _, s in trials if t.phase == "test" and s.response == "1"
        )
        return np.array([firsts[str(number)] / 400 for number in range(1, 17)]).reshape(4, 4)

    rule = grid("dimensional", "rule")
    assert np.ptp(rule, axis=1).max() < 0.1 < 0.8 < np.ptp(rule, axis=0).min()
    assert np.ptp(grid("criss-cross", "prototype")) < 0.15 < np.ptp(grid("criss-cross", "gcm"))


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        (["speed=2"], "'speed=2' is not NAME=VALUE"),
        (["c"], "'c' is not NAME=VALUE"),
        (["c=-1"], "c: Input should be greater than 0"),
        (["w_hue=0.5"], "There is no w_hue. This study has w_size, w_angle."),
        (["w_size=0.5", "w_angle=0.7"], "The w values must sum to 1, not 1.2."),
    ],
)
def test_a_wrong_assumption_is_named(statements, message):
    with pytest.raises(InputError, match=message):
        next(runs(procedure_with(), 1, assumptions=Assumptions().amended(statements)))
