import multiprocessing
import os
from contextlib import closing

import psutil
import pytest
from sqlalchemy import delete

from app.errors import Refusal, TooMany
from app.jobs import pool, workers
from app.jobs.pool import STOPPED, Jobs
from app.jobs.warming import prepare_worker, warm_up_for_researcher
from app.storage.tables import ResultRow
from tests.app.jobs import troubles
from tests.databases import count
from tests.people import Participant, log_in
from tests.rehearsals import until


@pytest.fixture
def jobs(database):
    with closing(Jobs(database)) as jobs:
        yield jobs


def finished(jobs, job, fingerprint="1", **arguments):
    def look():
        progress = jobs.watch(job, None, fingerprint, **arguments)
        return None if progress.running else progress

    return until(look)


def test_a_result_comes_from_another_process_and_is_kept_until_its_data_change(jobs):
    first = finished(jobs, troubles.stamp).result
    assert first["process"] != os.getpid()
    assert finished(jobs, troubles.stamp).result == first
    meanwhile = jobs.watch(troubles.stamp, None, "2")
    assert (meanwhile.running, meanwhile.result) == (True, first)
    second = finished(jobs, troubles.stamp, "2").result
    assert (second["process"], second["time"] > first["time"]) == (first["process"], True)
    assert finished(jobs, troubles.refuse).error == "Too little data."


def test_a_process_that_dies_or_hangs_costs_only_its_own_job(jobs, client, monkeypatch):
    assert finished(jobs, troubles.die).error == STOPPED
    idle = psutil.Process(finished(jobs, troubles.stamp).result["process"])
    monkeypatch.setattr(workers, "SILENCE_LIMIT_SECONDS", 1)
    jobs.watch(troubles.hang, None, "1")
    assert Participant(client).consent().finish().run["outcome"] == "completed"
    assert finished(jobs, troubles.hang).error == STOPPED
    assert not idle.is_running()
    monkeypatch.setattr(pool, "RETRY_AFTER", pool.RETRY_AFTER * 0)
    assert jobs.watch(troubles.hang, None, "1").running


def test_a_job_whose_data_were_deleted_stops_and_stores_nothing(jobs, database):
    process = psutil.Process(until(lambda: jobs.watch(troubles.go_on, None, "1").result))
    with database.write() as session:
        session.execute(delete(ResultRow))
    until(lambda: not process.is_running())
    assert count(database, ResultRow) == 0


def test_downloads_stream_refuse_early_and_are_limited(database, monkeypatch):
    monkeypatch.setattr(pool, "DOWNLOADS_AT_ONCE", 1)
    with closing(Jobs(database)) as jobs:
        with pytest.raises(Refusal, match="Too little data"):
            jobs.stream(troubles.refuse)
        assert list(jobs.stream(troubles.chunks, count=3)) == [b"0", b"1", b"2"]
        endless = jobs.stream(troubles.chunks, count=10**12)
        with pytest.raises(TooMany):
            jobs.stream(troubles.chunks, count=1)
        endless.close()
        assert list(jobs.stream(troubles.chunks, count=1)) == [b"0"]


def test_a_request_that_can_wait_gets_the_first_result_as_it_comes(jobs):
    assert jobs.watch(troubles.go_on, None, "1").result is None
    progress = jobs.watch(troubles.go_on, None, "1", patience=600)
    assert (progress.running, progress.result is None) == (True, False)
    assert jobs.watch(troubles.refuse, None, "1", patience=600).error == "Too little data."


def test_a_worker_is_warmed_up_by_a_researcher_and_by_nobody_else(app):
    def children():
        return {process.pid for process in multiprocessing.active_children()}

    warm_up_for_researcher(app)
    before = children()
    app.test_client().get("/admin/")
    assert children() == before
    researcher = log_in(app)
    for _ in range(2):
        researcher.get("/admin/")
    (spare,) = children() - before
    assert finished(app.extensions["jobs"], troubles.stamp).result["process"] == spare


def test_a_worker_that_was_readied_leaves_the_other_cores_to_the_saves(database, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    with closing(workers.Workers(database.settings)) as kept:
        kept.keep_spare(prepare_worker)
        [threads] = kept.run(troubles.threads, {})
    assert set(threads) == {1}
