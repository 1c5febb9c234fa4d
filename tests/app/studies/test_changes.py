from datetime import timedelta

import pytest
from sqlalchemy import func, select

from app.design.design import Design
from app.editor.history import versions
from app.errors import Conflict
from app.startup import open_database
from app.storage.tables import ParticipantRow, TrialRow, VersionRow
from app.studies.changes import count_runs, revise_study
from app.studies.study import all_studies, design_of, find_study
from tests.people import Participant, changed, welcome

SHORTER = {"training": {"blocks": 1}}


def revise(database, discard_tryouts=False, **changes):
    with database.write() as session:
        study = find_study(session, "semicircles")
        design = Design.model_validate(changed(study.design.model_dump(), changes))
        revised = revise_study(session, study, design, discard_tryouts=discard_tryouts)
        return count_runs(session, revised)


def test_real_data_freeze_the_procedure(client, database):
    Participant(client).consent()
    with pytest.raises(Conflict, match="the procedure is frozen"):
        revise(database, discard_tryouts=True, procedure=SHORTER)


def test_a_new_procedure_discards_pilots_only_when_told_to(researcher, database):
    Participant(researcher).consent()
    with pytest.raises(Conflict, match="deletes the 1 pilot and simulated runs"):
        revise(database, procedure=SHORTER)
    assert revise(database, title="Another title") == {"pilot": 1}
    assert revise(database, discard_tryouts=True, procedure=SHORTER) == {}


def test_each_person_keeps_the_consent_text_that_was_on_their_screen(client, database):
    revise(database, texts={"consent": "First wording"})
    version = welcome(client.get("/s/semicircles"))["version"]
    revise(database, texts={"consent": "Second wording"})
    slow_reader = Participant(client).consent(version=version)
    assert "First wording" in slow_reader.reload().json["texts"]["pages"]["consent"]
    assert "Second wording" in Participant(client).consent().run["texts"]["pages"]["consent"]


def test_the_default_consent_is_stored_in_words(client, database):
    Participant(client).consent()
    with database.read() as session:
        document = session.scalar(select(VersionRow.document).join(ParticipantRow))
    assert "You are invited to take part" in document


def test_old_versions_are_forgotten_unless_someone_saw_them(client, database, monkeypatch):
    monkeypatch.setattr("app.studies.changes.UNSEEN_KEPT_FOR", timedelta(0))
    revise(database, title="Seen")
    Participant(client).consent()
    for title in ("Unseen", "Just replaced", "In force"):
        revise(database, title=title)
    with database.read() as session:
        kept = versions(session, find_study(session, "semicircles"))
        titles = [design_of(session, version.id).title for version in kept]
    assert titles == ["In force", "Just replaced", "Seen"]


def test_a_page_from_before_a_change_of_procedure_starts_no_run(client, database):
    version = welcome(client.get("/s/semicircles"))["version"]
    revise(database, procedure=SHORTER)
    assert Participant(client).post("", version=version).json["error"]["code"] == "changed"


def test_deleting_a_study_takes_its_name_and_lasts(client, researcher, database):
    Participant(client).consent().finish()
    url = "/admin/studies/semicircles/delete"
    assert researcher.post(url, data={"name": "yes"}).status_code == 422
    assert client.get("/s/semicircles").status_code == 200
    researcher.post(url, data={"name": "semicircles"})
    restarted = open_database(database.settings)
    with restarted.read() as session:
        assert "semicircles" not in [study.slug for study in all_studies(session)]
        assert session.scalar(select(func.count()).select_from(TrialRow)) == 0
    restarted.close()
