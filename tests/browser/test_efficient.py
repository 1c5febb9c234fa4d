from itertools import cycle

from app.storage.tables import PlanRow
from app.tasks.plan import Plan
from tests.browser.visitor import Learner, stored
from tests.people import add_study

BRIEF = {
    "training": {"blocks": 1, "repeats": 1},
    "test": {"blocks": 2, "efficient_trials": 12},
    "timing": {"fixation_ms": 100, "feedback_ms": 100},
}


def test_the_test_adapts_offline_and_across_a_reload_and_stores_what_was_shown(
    database, server, page
):
    study = add_study(
        database, "short", "semicircles-short", procedure=BRIEF, check={"questions": []}
    )
    names = cycle(["Dax", "Dax", "Wug"])
    learner = Learner(page, f"{server.url}/s/short", lambda _: next(names)).begin().answer(8 + 3)
    page.context.set_offline(True)
    learner.answer(4)
    page.context.set_offline(False)
    learner.resume().finish()

    plan = Plan.model_validate_json(stored(database, PlanRow)[0].document)
    trials = stored(database)[8:]
    tracks = plan.adaptation.follow(lambda number, _: trials[number - 9].entered)
    assert len(set(tracks.values())) > 1
    assert [t.stimulus for t in trials] == [plan.trial(*own).stimulus for own in tracks.items()]
    drawn = study.design.procedure.script(plan)["stimuli"]
    for trial, (picture, _) in zip(trials, learner.pressed[8:], strict=True):
        outline = drawn[trial.stimulus]["picture"].split(' d="')[1].split('"')[0]
        assert outline in picture
