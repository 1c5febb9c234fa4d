"""Properties of the response endpoint, whatever is sent to it and in whatever order."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from app.storage.tables import EventRow, ParticipantRow, TrialRow
from tests.databases import count, rows
from tests.people import Participant, add_study

ODD = [None, True, -1, 0, 2**63, 10**400, 1e308, float("nan"), "", "\0", "\ud800", "KeyF", [], {}]
anything = st.sampled_from(ODD) | st.text() | st.lists(st.sampled_from(ODD), max_size=2)
FIELDS = ["trial", "entered", "selection", "rt_ms", "input", "pixel_ratio", "track", "correct"]


def mostly(valid, fields):
    spoiled = st.dictionaries(st.sampled_from(fields), anything, max_size=1)
    return st.lists(st.builds(lambda good, bad: good | bad, valid, spoiled), max_size=3)


batches = st.fixed_dictionaries(
    {
        "responses": mostly(
            st.fixed_dictionaries({"trial": st.integers(1, 192), "entered": st.just("KeyJ")}),
            FIELDS,
        ),
        "events": mostly(
            st.fixed_dictionaries({"name": st.sampled_from("abcdef"), "value": st.text()}),
            ["name", "value"],
        ),
    }
)


def test_any_message_is_stored_whole_or_refused_whole(client, database):
    person = Participant(client).consent()
    statuses = set()

    def stored():
        trials, events = rows(database, TrialRow), rows(database, EventRow)
        assert rows(database, ParticipantRow)[0].trials_done == len(trials)
        return {row.trial for row in trials}, {row.name for row in events}

    @settings(max_examples=120)
    @given(batches.map(json.dumps) | batches.map(json.dumps).map(str.encode) | st.binary())
    def send(message):
        trials, events = stored()
        reply = client.post(person.url + "/responses", data=message, headers=person.headers)
        statuses.add(reply.status_code)
        if reply.status_code == 200:
            trials |= {response["trial"] for response in json.loads(message)["responses"]}
            events |= {event["name"] for event in json.loads(message)["events"]}
        assert stored() == (trials, events)

    send()
    assert statuses == {200, 422}


def test_lost_repeated_and_reordered_requests_store_each_trial_once(client, database):
    small = {"blocks": 1, "repeats": 1}
    add_study(database, "small", procedure={"training": small, "test": small})

    @settings(max_examples=10)
    @given(st.lists(st.sets(st.integers(1, 24)) | st.sampled_from(["", "/end"]), max_size=8))
    def deliver(requests):
        person = Participant(client, "small").consent()
        answers = {r["trial"]: r | {"rt_ms": 300 + r["trial"]} for r in person.responses()}
        acknowledged = set()
        for request in requests:
            if isinstance(request, str):
                early = request == "/end" and len(acknowledged) < 24
                assert person.post(request).status_code == (409 if early else 200)
            else:
                reply = person.post("/responses", responses=[answers[n] for n in request])
                assert reply.json == {"kept_earlier": []}
                acknowledged |= request
        person.post("/responses", responses=[answers[n] for n in answers.keys() - acknowledged])
        assert person.post("/end").json["outcome"] == "completed"
        assert person.post("/responses", responses=[answers[1]]).status_code == 200
        last = rows(database, ParticipantRow)[-1]
        own = [row.rt_ms for row in rows(database, TrialRow) if row.participant_id == last.id]
        assert (own, last.trials_done) == (list(range(301, 325)), 24)

    deliver()


def test_too_many_events_take_their_trials_back_with_them(client, database):
    person = Participant(client).consent()
    events = [{"name": f"note.{number}", "value": ""} for number in range(501)]
    assert person.post("/responses", events=events[:500]).status_code == 200
    reply = person.post("/responses", responses=person.responses(), events=events[500:])
    assert reply.json["error"]["code"] == "too_many_events"
    assert (count(database, TrialRow), count(database, EventRow)) == (0, 500)
