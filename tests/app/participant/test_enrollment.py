from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import update

from app.design.design import Design
from app.storage.tables import ParticipantRow, TokenRow, now
from app.studies.changes import revise_study, set_status
from tests.databases import count, only_sqlite, rows
from tests.people import Participant, add_study, changed

SONA = {"service": "sona", "credit_url": "https://lab.example/credit?survey_code=XXXX"}


def refusal(reply):
    return reply.status_code, reply.json["error"]["code"]


def at_once(actions):
    with ThreadPoolExecutor(16) as threads:
        return list(threads.map(lambda action: action(), actions))


def test_simultaneous_starts_from_one_address_fill_the_cells_evenly(app, database):
    at_once([Participant(app.test_client()).consent for _ in range(32)])
    cells = Counter((row.condition, row.variant) for row in rows(database, ParticipantRow))
    assert list(cells.values()) == [2] * 16


def test_simultaneous_starts_do_not_pass_the_target(app, database):
    add_study(database, "few", recruitment={"target": 5})
    people = [Participant(app.test_client(), "few") for _ in range(12)]
    replies = at_once([lambda person=person: person.post("") for person in people])
    assert Counter(reply.status_code for reply in replies) == {200: 5, 409: 7}


def test_a_double_click_starts_and_ends_one_run(app, database):
    clicks = [Participant(app.test_client()) for _ in range(6)]
    for click in clicks:
        click.headers = clicks[0].headers
    at_once([lambda click=click: click.consent().finish() for click in clicks])
    assert [(row.trials_done, row.outcome) for row in rows(database, ParticipantRow)] == [
        (192, "completed")
    ]


@only_sqlite
def test_opening_the_link_starts_nothing(client, database):
    assert client.get("/s/semicircles").status_code == 200
    assert refusal(Participant(client).reload()) == (401, "no_run")
    assert count(database, ParticipantRow) == 0


@pytest.mark.parametrize(
    "unusable",
    [
        {"kind": "pilot"},
        {"exclusion_reason": "Asleep"},
        {"last_seen_at": now() - timedelta(hours=1)},
    ],
)
@only_sqlite
def test_someone_unusable_frees_their_slot(client, database, unusable):
    for _ in range(4):
        Participant(client).consent()
    with database.write() as session:
        session.execute(update(ParticipantRow).where(ParticipantRow.id == 2).values(unusable))
    Participant(client).consent()
    people = rows(database, ParticipantRow)
    assert (people[4].condition, people[4].variant) == (people[1].condition, 0)


def test_a_full_study_opens_again_as_time_passes_in_silence(client, database, monkeypatch):
    add_study(database, "single", recruitment={"target": 1})
    assert Participant(client, "single").post("").status_code == 200
    assert refusal(Participant(client, "single").post("")) == (409, "full")
    monkeypatch.setattr("app.participant.assignment.now", lambda: now() + timedelta(minutes=16))
    assert Participant(client, "single").post("").status_code == 200


def test_a_recruiter_id_carries_on_one_run_but_cannot_look_back_or_delete(client, database):
    add_study(database, "class", recruitment={"recruiter": SONA})
    first = Participant(client, "class").consent(recruiter_id="1234")
    story = {"name": "question.story", "value": "private"}
    first.post("/responses", responses=first.responses()[:3], events=[story])
    again = Participant(client, "class").consent(recruiter_id="1234")
    assert (again.run["participant"], again.run["stored"]) == (first.run["participant"], [1, 2, 3])
    assert (again.run["code"], again.run["events"]) == (None, {"question.story": None})
    assert "answers" not in again.run
    assert refusal(again.withdraw()) == (401, "needs_code")
    assert "debrief" not in again.finish().run
    third = Participant(client, "class").post("", recruiter_id="1234")
    assert refusal(third) == (409, "already_finished")


def test_the_private_code_reaches_its_own_run_from_a_new_browser(client):
    owner, other = (Participant(client).consent() for _ in range(2))
    typed = owner.run["code"].lower().replace("-", " ")
    assert Participant(client).post("/resume", code=typed).json == owner.run
    assert refusal(Participant(client).post("/resume", code="BCDF")) == (404, "bad_code")
    assert refusal(other.post("/resume", code=typed)) == (409, "token_in_use")


@only_sqlite
def test_tokens_are_long_and_stored_only_as_digests(client, database):
    person = Participant(client).consent()
    assert rows(database, TokenRow)[0].digest not in person.headers["Authorization"]
    person.headers = {"Authorization": "Bearer 1234"}
    assert refusal(person.post("")) == (401, "bad_token")


@only_sqlite
def test_only_a_researcher_starts_a_run_that_is_not_real(client, researcher):
    assert refusal(Participant(client).post("", kind="simulated")) == (401, "needs_login")
    assert Participant(researcher).consent().run["kind"] == "pilot"


def test_a_token_that_starts_again_after_withdrawing_saves_to_its_new_run(client, database):
    person = Participant(client).consent().finish()
    person.withdraw()
    person.consent().finish()
    assert [row.trials_done for row in rows(database, ParticipantRow)] == [192]


@only_sqlite
@pytest.mark.parametrize("status", ["paused", "closed"])
def test_a_study_that_takes_nobody_new_lets_its_runs_finish(client, database, status):
    study = add_study(database, "ending")
    under_way = Participant(client, "ending").consent()
    with database.write() as session:
        set_status(session, study, status)
    assert refusal(Participant(client, "ending").post("")) == (409, status)
    assert under_way.consent().finish().reload().json["outcome"] == "completed"


@only_sqlite
def test_consent_to_a_procedure_that_has_since_changed_is_refused(client, database):
    study = add_study(database, "edited")
    shorter = changed(study.design.model_dump(), {"procedure": {"training": {"blocks": 1}}})
    with database.write() as session:
        revise_study(session, study, Design.model_validate(shorter))
    late = Participant(client, "edited").post("", version=study.version_id)
    assert (refusal(late), count(database, ParticipantRow)) == ((409, "changed"), 0)
