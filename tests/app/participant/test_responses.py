import json

import pytest
from flask import request_started
from sqlalchemy import select

from app.storage.tables import ParticipantRow, TrialRow
from tests.databases import rows
from tests.people import Participant, add_study


def test_a_whole_run_is_stored_and_ends(client, database):
    participant = Participant(client).consent().finish()
    assert participant.run["outcome"] == "completed"
    assert [row.trial for row in rows(database, TrialRow)] == list(range(1, 193))
    assert all(row.response == row.category for row in rows(database, TrialRow) if row.category)


def test_sending_twice_stores_once_and_never_rewrites(client, database):
    participant = Participant(client).consent()
    first = {"trial": 1, "entered": "KeyF", "rt_ms": 512.5}
    for _ in range(2):
        assert participant.post("/responses", responses=[first]).json == {"kept_earlier": []}
    other = participant.post("/responses", responses=[first | {"entered": "KeyJ"}])
    assert other.json == {"kept_earlier": [1]}
    assert [(row.entered, row.rt_ms) for row in rows(database, TrialRow)] == [("KeyF", 512.5)]
    with database.read() as session:
        assert session.scalars(select(ParticipantRow.trials_done)).all() == [1]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"trial": 193}, "Trial 193 is not in this run's plan."),
        ({"trial": 0}, "Trial 0 is not in this run's plan."),
        ({"trial": 1}, "A trial appears more than once in this batch."),
        ({"entered": "KeyX"}, "Trial 2 takes one of the keys KeyF, KeyJ."),
        ({"entered": None}, "Trial 2 has no deadline, so it needs a response."),
        ({"selection": ["1"]}, "Trial 2 takes a key, not a selection."),
        ({"rt_ms": -1}, "responses.1.rt_ms: Input should be greater than or equal to 0"),
        ({"correct": True}, "responses.1.correct: Extra inputs are not permitted"),
    ],
)
def test_a_bad_response_is_refused_with_its_whole_batch(client, database, bad, message):
    good = {"trial": 1, "entered": "KeyF", "rt_ms": 500}
    batch = [good, good | {"trial": 2} | bad]
    reply = Participant(client).consent().post("/responses", responses=batch)
    assert (reply.status_code, reply.json["error"]["message"]) == (422, message)
    assert rows(database, TrialRow) == []


def test_a_token_reaches_only_its_own_run_in_its_own_study(client, database):
    add_study(database, "other")
    response = {"trial": 1, "entered": "KeyF"}
    enrolled, stranger = Participant(client).consent(), Participant(client)
    enrolled.url = "/s/other/run"
    for sender in (enrolled, stranger):
        reply = sender.post("/responses", responses=[response])
        assert (reply.status_code, reply.json["error"]["code"]) == (401, "no_run")
    assert rows(database, TrialRow) == []


def test_a_run_does_not_end_while_a_trial_is_missing(client):
    participant = Participant(client).consent()
    responses = participant.responses()
    participant.post("/responses", responses=responses[:40] + responses[41:])
    assert participant.post("/end").json["error"]["code"] == "incomplete"
    assert participant.reload().json["outcome"] is None
    participant.post("/responses", responses=responses[40:41])
    assert participant.post("/end").json["outcome"] == "completed"


def test_a_missed_trial_is_no_category(client, database):
    add_study(database, "timed", procedure={"timing": {"deadline_ms": 1000}})
    participant = Participant(client, "timed").consent()
    participant.post("/responses", responses=[{"trial": 1, "entered": None}])
    assert [(row.response, row.correct) for row in rows(database, TrialRow)] == [(None, None)]


def test_meeting_the_criterion_skips_the_rest_of_training(client, database):
    add_study(database, "criterion", procedure={"training": {"criterion": 0.9}})
    for press, status in ((None, 200), (lambda stimulus: "KeyF", 409)):
        participant = Participant(client, "criterion").consent()
        responses = participant.responses(press)
        participant.post("/responses", responses=responses[:16] + responses[96:])
        assert participant.post("/end").status_code == status


def test_an_ordinary_save_is_answered_ahead_of_flask_and_a_large_one_alike(app, client, database):
    participant, through_flask = Participant(client).consent(), []
    message = json.dumps({"responses": participant.responses()[:1]})
    with request_started.connected_to(lambda sender, **_: through_flask.append(sender), app):
        for padding, so_far in ((0, 0), (200_000, 1)):
            reply = client.post(
                participant.url + "/responses",
                data=message + " " * padding,
                headers=participant.headers,
            )
            assert (reply.json, len(through_flask)) == ({"kept_earlier": []}, so_far)
    assert len(rows(database, TrialRow)) == 1
