"""The real server under faults, with simulated participants over HTTP."""

import socket
from contextlib import ExitStack

import psutil
import pytest
import urllib3

from app.simulation import remote
from app.simulation.rehearsal import rehearse
from app.storage.tables import TrialRow
from models.errors import InputError
from tests.databases import count
from tests.people import PASSWORD, add_study
from tests.rehearsals import has_ended, rehearsing, until
from tests.server import free_port

SMALL = {"training": {"blocks": 2}, "test": {"blocks": 1}}


def test_everyone_finishes_once_through_kills(server, database):
    add_study(database, "small", procedure=SMALL)

    def more_saved():
        before = count(database, TrialRow)
        until(lambda: count(database, TrialRow) > before + 8)

    with rehearsing(database, [server.url], "small", 8, pace=0.05) as (rehearsal,):
        more_saved()
        family = server.processes()
        server.process.kill()  # the parent alone: its children must follow by themselves
        server.process.wait()
        until(lambda: all(map(has_ended, family)))
        server.start()
        more_saved()
        server.web_process().kill()  # the child alone: its parent must replace it
        more_saved()
    assert rehearsal.result().retries > 0


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on file size")
def test_a_full_disk_and_stalled_connections_lose_nothing(server, database):
    add_study(database, "small", procedure=SMALL)
    with ExitStack() as stalled, rehearsing(database, [server.url], "small", 8, pace=0.02):
        for _ in range(100):
            connection = stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(
                b"POST /s/small/run/responses HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{"
            )
        until(lambda: count(database, TrialRow))
        web = server.web_process()
        unlimited = web.rlimit(psutil.RLIMIT_FSIZE)
        web.rlimit(psutil.RLIMIT_FSIZE, (20_000, unlimited[1]))
        until(lambda: "The database is unavailable" in server.log.read_text())
        web.rlimit(psutil.RLIMIT_FSIZE, unlimited)

    urllib3.request("GET", f"{server.url}/s/small?PROLIFIC_PID=SECRET1")
    assert not any(word in server.log.read_text() for word in ("SECRET1", "Traceback"))
    for url, slug, password, message in [
        (server.url + "/admin", "small", "wrong", "refused the password"),
        (server.url + "/s/small", "none", PASSWORD, "no study named 'none'"),
        (server.url + "/other", "small", PASSWORD, "shows no categorylab login"),
    ]:
        with pytest.raises(InputError, match=message):
            rehearse(url, slug, password, 1, 0)

    database.close()
    server.process.terminate()
    assert server.process.wait(60) == 0
    assert [file.name for file in database.settings.data_dir.iterdir()] == ["categorylab.sqlite3"]


def test_a_rehearsal_gives_up_on_an_address_where_nothing_listens(monkeypatch):
    monkeypatch.setattr(remote, "FIRST_CONTACT_SECONDS", 0.1)
    with pytest.raises(InputError, match="Gave up on"):
        rehearse(f"http://127.0.0.1:{free_port()}", "semicircles", PASSWORD, 1, 0)
