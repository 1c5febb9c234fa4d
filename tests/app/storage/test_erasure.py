import sqlite3
from contextlib import closing
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import update

from app.participant.responses import save_batch
from app.participant.run import find_run
from app.storage import erasure
from app.storage.backups import back_up, backup_path
from app.storage.engines import DATABASE_FILE
from app.storage.tables import Base, ErasureRow, ParticipantRow, ResultRow, TrialRow, now
from app.tasks.messages import Batch
from tests.databases import count, only_sqlite, rows
from tests.people import Participant, add_study


def files_with(database, text):
    files = (file for file in database.settings.data_dir.rglob("*") if file.is_file())
    return {file.name for file in files if text.encode() in file.read_bytes()}


@pytest.fixture
def person(client, database):
    add_study(
        database, "paid", recruitment={"recruiter": {"service": "prolific", "completed": "C"}}
    )
    person = Participant(client, "paid").consent(recruiter_id="RECRUITED123")
    return person.finish(events=[{"name": "question.story", "value": "A private story"}])


def test_withdrawing_deletes_every_row_and_cached_fit(database, person):
    cached = {"ticket": "", "fingerprint": "", "running": False, "fraction": 1, "note": ""}
    study_id = rows(database, ParticipantRow)[0].study_id
    with database.write() as session:
        session.add(ResultRow(key="fit", study_id=study_id, updated_at=now(), **cached))
    assert person.withdraw().status_code == 200
    left = {m.class_.__tablename__ for m in Base.registry.mappers if count(database, m.class_)}
    assert left == {"settings", "studies", "versions", "withdrawals"}
    late = person.post("/responses", responses=person.responses())
    assert (late.status_code, count(database, TrialRow)) == (401, 0)


def test_no_file_in_the_data_folder_keeps_a_byte(database, person):
    backup = backup_path(database, "backup")
    back_up(database, backup)
    secrets = ("RECRUITED123", "A private story", person.run["code"].replace("-", ""))
    assert all(backup.name in files_with(database, secret) for secret in secrets)
    person.withdraw()
    assert [files_with(database, secret) for secret in secrets] == [set()] * 3


@only_sqlite
def test_copies_left_in_split_pages_go_too(client, database):
    people, random = [Participant(client).consent() for _ in range(20)], Random(1)
    with database.write() as session:
        runs = [find_run(session, "semicircles", p.headers["Authorization"][7:]) for p in people]
        for step in range(60):
            for run in random.sample(runs, len(runs)):
                value = f"said-by-{run.label}" + "." * random.randrange(100)
                save_batch(session, run, Batch(events=[{"name": f"n{step}", "value": value}]))
    for person, run in zip(people, runs, strict=True):
        person.withdraw()
        assert files_with(database, f"said-by-{run.label}") == set()


@only_sqlite
def test_a_long_reader_only_delays_it(database, person, monkeypatch):
    monkeypatch.setattr(erasure, "READERS_AWAITED_SECONDS", 0.05)
    with closing(sqlite3.connect(database.settings.data_dir / DATABASE_FILE)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM trials").fetchone()
        assert person.withdraw().status_code == 200
        assert count(database, ErasureRow) == 1
    erasure.finish_erasing(database)
    assert (files_with(database, "A private story"), count(database, ErasureRow)) == (set(), 0)


@only_sqlite
def test_an_export_under_way_does_not_delay_it(client, researcher, database, person):
    Participant(client, "paid").consent(recruiter_id="OTHER").finish()
    with researcher.get("/admin/studies/paid/data/trials") as download:
        next(download.response)
        person.withdraw()
        assert files_with(database, "A private story") == set()


@only_sqlite
def test_a_large_file_is_rewritten_when_nobody_is_answering(client, database, person, monkeypatch):
    monkeypatch.setattr(erasure, "REWRITTEN_AT_ONCE_BYTES", 0)
    Participant(client).consent()
    person.withdraw()
    assert (count(database, TrialRow), count(database, ErasureRow)) == (0, 1)
    with database.write() as session:
        session.execute(update(ParticipantRow).values(last_seen_at=now() - timedelta(minutes=2)))
    erasure.finish_erasing(database)
    assert count(database, ErasureRow) == 0
