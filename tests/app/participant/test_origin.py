"""Runs that a restore took away, and the files that bring them back."""

import json

import pytest

from app.errors import Refusal
from app.participant.rescue import rescue
from app.storage.backups import back_up
from app.storage.restore import restore
from app.storage.tables import ParticipantRow, RecruiterIdRow, TrialRow
from app.studies.changes import delete_runs, delete_study, revise_part
from app.studies.study import find_study
from tests.databases import count, rows
from tests.people import Participant, add_study

PROLIFIC = {"recruiter": {"service": "prolific", "completed": "C0DE77"}}


@pytest.fixture
def go_back(database, tmp_path):
    add_study(database, "paid", recruitment=PROLIFIC)
    back_up(database, tmp_path / "older")
    return lambda: restore(database, tmp_path / "older")


def file_of(person, slug="semicircles", **changes):
    token = person.headers["Authorization"].removeprefix("Bearer ")
    origin = json.dumps(json.loads(person.run["origin"]) | changes)
    saved = {"study": slug, "token": token, "origin": origin, "responses": person.responses()}
    return json.dumps(saved).encode()


def is_deleted(person):
    return person.post("/fate", origin=person.run["origin"]).json["deleted"]


def trials(database):
    return [(t.trial, t.stimulus, t.shown, t.response, t.correct) for t in rows(database, TrialRow)]


@pytest.mark.parametrize("slug", ["semicircles-short", "paid"])
def test_a_lost_run_is_rebuilt_as_it_was(client, database, go_back, slug):
    with database.write() as session:
        revise_part(session, find_study(session, slug), "recruitment", target=5)
    person = Participant(client, slug).consent(recruiter_id="abc").finish()
    before = trials(database)
    go_back()
    assert (person.reload().status_code, is_deleted(person)) == (401, False)
    assert rescue(database, file_of(person, slug)).finished
    assert rescue(database, file_of(person, slug)).added == 0
    assert trials(database) == before
    for part in ("participant", "code", "exit", "blocks", "script"):
        assert person.reload().json[part] == person.run[part]
    assert count(database, RecruiterIdRow) == (slug == "paid")


def test_someone_who_took_part_again_is_not_counted_twice(client, database, go_back):
    first = Participant(client, "paid").consent(recruiter_id="abc")
    go_back()
    again = Participant(client, "paid").consent(recruiter_id="abc").finish()
    rescue(database, file_of(first, "paid"))
    reasons = {row.exclusion_reason for row in rows(database, ParticipantRow)}
    assert reasons == {None, f"The same person as {again.run['participant']}"}


def test_withdrawn_and_deleted_runs_stay_away(client, researcher, database, go_back):
    early, late = (Participant(client).consent() for _ in range(2))
    pilot, paid = Participant(researcher).consent(), Participant(client, "paid")
    paid.consent(recruiter_id="abc")
    early.withdraw()
    with database.write() as session:
        delete_runs(session, find_study(session, "semicircles"), "pilot")
        delete_study(session, find_study(session, "paid"))
    replaced = go_back()
    assert not is_deleted(late)
    assert late.withdraw().status_code == 200
    assert late.run["participant"].encode() not in replaced.read_bytes()
    for person, slug in zip(
        (early, late, pilot, paid), [*["semicircles"] * 3, "paid"], strict=True
    ):
        assert is_deleted(person)
        with pytest.raises(Refusal, match="has withdrawn, or you deleted"):
            rescue(database, file_of(person, slug))
    assert count(database, ParticipantRow) == 0


def test_a_file_must_fit_the_procedure_and_be_its_own(client, database, go_back):
    person = Participant(client).consent()
    go_back()
    other = Participant(client).consent()
    for content, message in [
        (file_of(person, seed=1), "procedure is not the one"),
        (file_of(person, condition=9), "procedure is not the one"),
        (file_of(person, "color-learning"), "procedure is not the one"),
        (file_of(person, "nowhere"), "no study named 'nowhere'"),
        (file_of(person, label=other.run["participant"]), "someone else's"),
        (file_of(person, code=other.run["code"].replace("-", "")), "someone else's"),
    ]:
        with pytest.raises(Refusal, match=message):
            rescue(database, content)
    assert (count(database, ParticipantRow), count(database, TrialRow)) == (1, 0)
