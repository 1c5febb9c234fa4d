import json
from collections import deque

import pytest

from app.design.presets import preset
from app.planning import forecast
from app.planning.advice import Advice
from app.planning.crowd import simulate_crowd
from app.planning.job import plan_study
from app.planning.outlook import Outlook
from app.planning.premises import groups_of
from app.planning.question import Aim, Scenario
from app.simulation.adding import add_simulated, responding
from models import analyze
from models.errors import InputError
from models.planning import precision
from models.planning.rivals import contest
from tests.app.dashboard.pages import settled, table
from tests.people import add_study
from tests.server import run_command

DESIGN = preset("semicircles")
GROUPS = groups_of(DESIGN, DESIGN.procedure, Scenario(), {})


def only(database, slug, *conditions, **changes):
    off = [name for name in GROUPS if name not in conditions]
    return add_study(database, slug, recruitment={"conditions_off": off}, **changes)


def planned(database, slug, **scenario):
    [last] = deque(plan_study(database, slug, Scenario(**scenario)), maxlen=1)
    return Outlook.model_validate(last.result)


@pytest.fixture
def small_crowd(monkeypatch):
    monkeypatch.setattr(forecast, "CROWD", 256)
    monkeypatch.setattr(precision, "SIZES", dict.fromkeys(precision.SIZES, precision.NODES))


@pytest.mark.parametrize(("condition", "told"), [("dimensional", 0), ("interior-exterior", 1)])
def test_the_chance_of_telling_models_apart_agrees_with_the_analysis(condition, told):
    counts = simulate_crowd(DESIGN.procedure, GROUPS[condition], 64, seed=1).counts
    comparison = analyze(counts).conditions[0].comparison
    assert (comparison.best == "gcm" and not comparison.tied) == told
    assert contest(counts).chance_of_winning(64) == pytest.approx(told, abs=0.05)


def test_it_warns_of_attention_under_criss_cross_and_finds_no_size_for_it(database, small_crowd):
    only(database, "two", "criss-cross", "interior-exterior")
    outlook = planned(database, "two", parameter="w_size")
    assert [warning.split(":")[0] for warning in outlook.warnings] == [
        "In criss-cross, the test cannot determine w_size, for a person or for the group"
    ]
    assert outlook.trial_counts == [48, 96, 192]
    assert max(o.power for o in outlook.options if o.participants <= 30) < 0.2
    advice = Advice(outlook, Aim(person_error=0.1))
    assert advice.best is None
    assert advice.headline.startswith("No study of up to 500 participants")


def test_the_recommendation_is_the_cheapest_that_meets_every_aim(database, small_crowd):
    only(database, "one", "interior-exterior")
    outlook = planned(database, "one", difference=0.5, assume=["c=2", "interior-exterior:c=1.2"])
    assert str(outlook.contrast) == (
        "a typical c of 1.2 in interior-exterior against 1.7 in a second group"
    )
    loose, strict = Advice(outlook, Aim(pay=12)), Advice(outlook, Aim(power=0.8, person_error=0.14))
    enough = [option for option in outlook.options if option.power >= 0.8]
    assert loose.cost(loose.best) == pytest.approx(
        min(2 * option.participants * option.minutes / 5 for option in enough)
    )
    assert loose.best.trials < strict.best.trials == 192
    assert "With the 96 test trials that the design has now, no number" in strict.reasons[-1]


def test_assumptions_come_from_an_earlier_study(database, small_crowd):
    earlier = only(database, "earlier", "interior-exterior", procedure={"training": {"blocks": 1}})
    people = responding(["c=2", "w_size=0.7", "c_spread=0.15", "w_spread=1.2"])
    list(add_simulated(database, earlier, 80, 1, people))
    only(database, "next", "interior-exterior", "diagonal")

    outlook = planned(database, "next", like="earlier", like_kind="simulated", assume=["b_1=0.4"])

    same, other = outlook.assumed.values()
    wanted = {"c": 2, "w_size": 0.7, "b_1": 0.4, "c_spread": 0.15, "w_spread": 1.2}
    assert {name: same[name] for name in wanted} == pytest.approx(wanted, rel=0.2, abs=0.05)
    assert other["c"] == pytest.approx(same["c"])
    assert other["w_size"] < 0.5
    assert outlook.source == "the fit to 80 simulated participants of earlier, with your changes"


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({"parameter": "gamma"}, "must be one of c, w_size, b_1"),
        ({"first": "round"}, "There is no open condition 'round'"),
        ({"assume": ["round:c=2"]}, "There is no open condition 'round'"),
        ({"parameter": "w_size", "difference": 0.5}, "out of range"),
        ({"assume": ["lapse=0.1"]}, "people who follow the GCM"),
        ({"assume": ["c_spread=0"]}, "spreads of at least 0.05"),
        ({"assume": ["w_size=1"]}, "every typical w and b"),
        ({"assume": ["c=1000"]}, "everyone would answer alike"),
        ({"like": "semicircles"}, "no condition that 8 real participants finished"),
        ({"like": "color-learning"}, "other dimensions"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(database, scenario, message):
    with pytest.raises(InputError, match=message):
        planned(database, "semicircles", **scenario)


def test_a_fit_on_measured_coordinates_is_not_carried_over_to_levels(database):
    measured = {str(number): [number, number % 4] for number in range(1, 17)}
    add_study(database, "scaled", analysis={"coordinates": measured})
    with pytest.raises(InputError, match="on other coordinates"):
        planned(database, "semicircles", like="scaled")


def test_the_page_and_the_command_give_the_same_plan(database, researcher):
    condition = {"name": "<b>x</b>", "categories": {1: [6, 7, 10, 11], 2: [3, 5, 12, 14]}}
    add_study(database, "one", procedure={"conditions": [condition], "test": {"blocks": 1}})
    url = "/admin/studies/one/plan?1.0=2&difference=0.6"

    page = settled(researcher, url)
    asked = ["plan", "one", "--assume", "<b>x</b>:c=2", "--difference", 0.6]
    plan = json.loads(run_command(database.settings.data_dir, *asked, "--json").stdout)

    best = plan["recommended"]
    assert f"Run {best['participants']} participants per condition with {best['trials']} " in page
    assert len(table(page, "sizes")) >= len(plan["options"])
    assert "<b>x</b>" not in page
    other_aim = researcher.get(f"{url}&power=0.99&parameter=c&first=<b>x</b>&second=<b>x</b>").text
    assert "data-busy" not in other_aim
    assert "power: Input should be less than 1" in researcher.get(f"{url}&power=80").text
    assert researcher.get("/admin/studies/color-naming/plan").status_code == 404
