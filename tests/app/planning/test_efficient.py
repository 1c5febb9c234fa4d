from random import Random

import numpy as np
import pytest

from app.design.presets import preset
from app.planning.crowd import simulate_crowd
from app.planning.premises import groups_of
from app.planning.question import Scenario
from app.simulation.assumptions import Assumptions
from app.storage.tables import TrialRow
from models.planning.precision import precision_of
from tests.app.simulation.test_learner import exemplar_chances, procedure_with, runs
from tests.browser.visitor import stored
from tests.people import Participant

SHORT = preset("semicircles-short").procedure


@pytest.mark.parametrize(("trials", "blocks"), [(48, 2), (8, 8), (13, 3)])
def test_the_plan_has_the_trials_asked_for_just_around_the_trained_levels(trials, blocks):
    procedure = procedure_with(test={"efficient_trials": trials, "blocks": blocks})
    plan = procedure.plan("diagonal", 0, Random(1))
    sizes = [len(block.stimuli) for block in plan.blocks if block.phase == "test"]
    assert (sum(sizes), len(sizes)) == (trials, blocks)
    assert max(sizes) - min(sizes) <= 1
    assert all(plan.trial(n, 0) == plan.trials[n] for n in range(97, 97 + trials))
    points = np.array([stimulus.coordinates for stimulus in plan.stimuli.values()])
    assert 0 <= points.min() < 1
    assert 4 < points.max() <= 5
    assert len(np.unique(points, axis=0)) == len(points)
    assert plan == procedure.plan("diagonal", 0, Random(1))


def test_half_the_trials_tell_as_much_about_c_and_w():
    def errors(name):
        design = preset(name)
        for group in groups_of(design, design.procedure, Scenario(), {}).values():
            crowd = simulate_crowd(design.procedure, group, 1024, seed=0)
            precision = precision_of(group.people, crowd.design, crowd.counts.responses)
            yield [*precision.person_errors(60).values()]

    full, short = (
        np.mean([*errors(name)], axis=0) for name in ("semicircles", "semicircles-short")
    )
    assert 2 * SHORT.test_trials == preset("semicircles").procedure.test_trials
    assert (short[:2] < full[:2]).all()


def test_sharper_people_get_harder_stimuli():
    def ease(c):
        typical = {"c": 1.5, "w_size": 0.5, "w_angle": 0.5, "b_1": 0.5, "b_2": 0.5}
        return np.mean(
            [
                abs(exemplar_chances(plan, typical, plan.stimuli[trial.stimulus].coordinates) - 0.5)
                for plan, _, trials in runs(SHORT, 4, "diagonal", Assumptions(c=c, c_spread=0))
                for trial, *_ in trials[-16:]
            ]
        )

    assert ease(3) + 0.05 < ease(1.5) < ease(0.8) - 0.03


def test_the_stimulus_of_the_reported_track_is_stored(database, client):
    person = Participant(client, "semicircles-short").consent()
    adaptation = person.run["script"]["adaptation"]
    lists = [track[adaptation["slots"][0]] for track in adaptation["tracks"]]
    other = next(track for track, name in enumerate(lists) if name != lists[0])

    for trial, track in ((97, len(lists)), (97, -1), (96, 0), (145, 0)):
        wrong = {"trial": trial, "track": track, "entered": "KeyF"}
        assert person.post("/responses", responses=[wrong]).status_code == 422
    person.post("/responses", responses=[{"trial": 97, "track": other, "entered": "KeyF"}])

    [row] = stored(database, TrialRow, "semicircles-short")
    point = person.run["script"]["stimuli"][lists[other]]["coordinates"]
    assert (row.stimulus, [*map(float, row.coordinates.split())]) == (lists[other], point)
