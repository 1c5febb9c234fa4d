from collections import Counter
from random import Random

import pytest
from coloraide import Color
from pydantic import ValidationError

from app.color import screen
from app.design.presets import preset
from app.stimuli.colors import Colors
from app.storage.tables import ParticipantRow
from app.tasks.naming import ColorNaming
from models.color.chart import chart
from tests.browser.visitor import stored
from tests.people import Participant, add_study


def named_chips(blocks):
    return next(block["stimuli"] for block in blocks if block["phase"] == "naming")


def first_trial(person, phase):
    return next(block["first"] for block in person.run["blocks"] if block["phase"] == phase)


def test_participants_cover_the_chart_evenly(client):
    people = [Participant(client, "color-naming").consent() for _ in range(6)]
    shown = Counter(label for person in people for label in named_chips(person.run["blocks"]))
    assert shown == {chip.label: 2 for chip in chart()}
    assert 9 <= preset("color-naming").procedure.minutes <= 11


@pytest.mark.parametrize("shares", range(1, 11))
def test_each_share_is_spread_over_every_row_and_hue_family(shares):
    plans = [ColorNaming(shares=shares).plan("everyone", v, Random(v)) for v in range(shares)]
    own = [named_chips(plan.model_dump()["blocks"]) for plan in plans]
    assert sorted(sum(own, ())) == sorted(chip.label for chip in chart())
    for labels in own:
        assert {label[0] for label in labels} >= set("BCDEFGHI")
        assert {(int(label[1:]) + 3) // 4 for label in labels} >= set(range(1, 11))


@pytest.mark.parametrize(
    ("phase", "response", "message"),
    [
        ("screen", {"entered": "sideways"}, "takes one of up"),
        ("naming", {"entered": "teal"}, "takes one of red"),
        ("naming", {"entered": None}, "needs a response"),
        ("naming", {"entered": "red", "selection": ["F1"]}, "takes no selection"),
        ("extent", {}, "needs a selection"),
        ("extent", {"entered": "teal", "selection": ["F1"]}, "takes one of"),
        ("extent", {"selection": ["F1", "plate 1"]}, "takes chips of the chart"),
        ("best-example", {"selection": ["F1", "F2"]}, "takes one best example"),
    ],
)
def test_a_response_that_the_trial_does_not_allow_is_refused(
    client, database, phase, response, message
):
    person = Participant(client, "color-naming").consent()
    asked = {
        "trial": first_trial(person, phase),
        "entered": person.run["script"]["asked"]["term 1"],
    }
    reply = person.post("/responses", responses=[asked | response])
    assert reply.status_code in range(400, 500)
    assert message in reply.json["error"]["message"]
    assert stored(database, slug="color-naming") == []


def test_the_typed_text_and_the_displayed_colors_are_kept(client, database):
    add_study(database, "short", "color-naming", procedure={"terms": []})
    person = Participant(client, "short").consent()
    typed = {"entered": "  Sky\u3000 Blue "}
    responses = [
        typed | {"trial": first_trial(person, "naming")},
        typed | {"trial": first_trial(person, "extent"), "selection": ["F17", "A0", "F17"]},
    ]
    assert person.post("/responses", responses=responses).status_code == 200
    named, marked = stored(database)
    assert (named.entered, named.response) == (typed["entered"], "Sky Blue")
    assert named.shown == person.run["script"]["chips"][named.stimulus]
    assert marked.selection == "F17=#228b56 A0=#f1f1f1"


@pytest.mark.parametrize(("errors", "flags"), [(1, ""), (2, "color_screen")])
def test_two_errors_fail_the_screen(client, database, errors, flags):
    procedure = {"best_examples": False, "extents": False, "shares": 10}
    add_study(database, "short", "color-naming", procedure=procedure)
    person = Participant(client, "short").consent()
    gaps = {screen.plate(kind, gap): gap for kind in screen.CONTRASTS for gap in screen.GAPS}
    seen = [gaps[plate] for _, plate in sorted(person.run["script"]["plates"].items())]
    entered = [*["none"] * errors, *seen[errors:], *["red"] * 33]
    person.post(
        "/responses", responses=[{"trial": n, "entered": e} for n, e in enumerate(entered, 1)]
    )
    assert person.post("/end").status_code == 200
    assert stored(database, ParticipantRow)[0].flags == flags


@pytest.mark.parametrize("kind", ["protan", "deutan", "tritan"])
def test_a_plate_is_plain_to_normal_vision_and_blank_to_a_dichromat(kind):
    for background, ring in zip(*screen.plate_colors(kind), strict=True):
        background, ring = Color(background), Color(ring)
        assert background.delta_e(ring, method="2000") > 20
        assert background.filter(kind).delta_e(ring.filter(kind), method="2000") < 1.5


@pytest.mark.parametrize("terms", [["red"], ["red", "RED"], ["red", "\u200b"]])
def test_a_list_of_terms_must_offer_a_choice(terms):
    with pytest.raises(ValidationError, match=r"at least two terms|more than once"):
        ColorNaming(terms=terms)


def test_learning_colors_have_the_designed_lightness_and_chroma():
    colors = Colors()
    for stimulus in colors.members:
        lightness, chroma = stimulus.coordinates
        designed = [colors.lightnesses[lightness - 1], colors.chromas[chroma - 1], colors.hue]
        assert Color("lch-d65", designed).delta_e(colors.describe(stimulus)) < 0.6
        assert colors.describe(stimulus) in colors.draw(stimulus)
    with pytest.raises(ValidationError, match="screens cannot show chroma 57 at lightness 40"):
        Colors(hue=200, chromas=(10, 57))
