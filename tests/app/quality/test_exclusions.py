import pytest

from app.quality.selection import Census, Selection
from app.studies.study import find_study
from tests.people import Participant

PAGE = "/admin/studies/semicircles/participants"


@pytest.fixture
def census(database):
    def census(**choices):
        with database.read() as session:
            return Selection(**choices).census(session, find_study(session, "semicircles"))

    return census


def test_a_rule_applies_to_earlier_and_later_runs_and_can_be_lifted(client, researcher, census):
    Participant(client).consent().finish()
    Participant(client).consent().finish(rt_ms=50)
    researcher.post(f"{PAGE}/rules", data={"exclude": ["fast"]})
    Participant(client).consent().finish(rt_ms=50)
    assert census() == Census(1, {"excluded": 2})
    assert researcher.get(PAGE).text.count("By rule: implausibly fast") == 2
    researcher.post(f"{PAGE}/rules")
    assert census() == Census(3, {})


def test_a_decision_by_hand_outlasts_the_rules_and_can_be_undone(client, researcher, census):
    kept = {"participant": Participant(client).consent().finish(rt_ms=50).run["participant"]}
    dropped = {"participant": Participant(client).consent().finish().run["participant"]}
    assert researcher.post(f"{PAGE}/exclude", data=dropped | {"reason": " "}).status_code == 422
    researcher.post(f"{PAGE}/exclude", data=dropped | {"reason": "<b>a friend</b>"})
    researcher.post(f"{PAGE}/rules", data={"exclude": ["fast"]})
    researcher.post(f"{PAGE}/include", data=kept)
    researcher.post(f"{PAGE}/rules", data={"exclude": ["fast", "left_tab"]})
    assert census() == Census(1, {"excluded": 1})
    left_out = researcher.get(f"{PAGE}?show=left out").text
    assert "&lt;b&gt;a friend&lt;/b&gt;" in left_out
    assert f"Exclude {kept['participant']}" not in left_out
    researcher.post(f"{PAGE}/include", data=dropped)
    assert census() == Census(2, {})


def test_everyone_is_counted_or_left_out_for_a_stated_reason(client, researcher, census):
    Participant(client).consent().finish()
    Participant(client).consent().finish(lambda stimulus: "KeyF")
    Participant(client).consent()
    Participant(client).consent().finish().withdraw()
    Participant(researcher).consent().finish()
    assert census() == Census(2, {"not finished": 1, "withdrawn": 1})
    assert census(unfinished=True) == Census(3, {"withdrawn": 1})
    assert census(learners=True).left_out["not shown to have learned"] == 1
    assert census(kind="pilot") == Census(1, {})


def test_swapping_who_is_excluded_changes_the_fingerprint(client, researcher, database):
    labels = [Participant(client).consent().finish().run["participant"] for _ in range(2)]
    fingerprints = set()
    for label in labels:
        researcher.post(f"{PAGE}/exclude", data={"participant": label, "reason": "swap"})
        with database.read() as session:
            fingerprints.add(Selection().fingerprint(session, find_study(session, "semicircles")))
        researcher.post(f"{PAGE}/include", data={"participant": label})
    assert len(fingerprints) == 2


def test_those_under_way_are_listed_first(client, researcher):
    behind, done = Participant(client).consent(), Participant(client).consent().finish()
    page = researcher.get(PAGE).text
    assert page.index(behind.run["participant"]) < page.index(done.run["participant"])
