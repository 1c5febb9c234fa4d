import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event, text
from sqlalchemy.exc import IntegrityError, OperationalError

from app.settings import Settings
from app.startup import open_database
from app.storage.backups import back_up, backup_path
from app.storage.database import Database, insert_new
from app.storage.tables import SettingRow, TrialRow
from app.web.factory import create_app
from models.errors import InputError
from tests.databases import count, only_sqlite, rows
from tests.people import Participant


def put(database, name, value="value"):
    with database.write() as session:
        session.add(SettingRow(name=name, value=value))


def names(database):
    return {row.name for row in rows(database, SettingRow)}


def in_one_group(database, *writes):
    """Start each write while the first still has its turn, and return what each raised."""
    with ThreadPoolExecutor(len(writes)) as threads:
        with database.sqlite_writer.alone():
            futures = []
            for write in writes:
                futures.append(threads.submit(write))
                while len(database.sqlite_writer._queued) < len(futures):
                    time.sleep(0.001)
                time.sleep(0.01)
        return [future.exception() for future in futures]


def test_a_commit_is_durable(database):
    with database.transaction() as connection:
        if database.is_sqlite:
            pragmas = ("journal_mode", "synchronous", "foreign_keys")
            assert [connection.scalar(text(f"PRAGMA {name}")) for name in pragmas] == ["wal", 2, 1]
        else:
            assert connection.scalar(text("SHOW synchronous_commit")) == "on"


def test_a_write_is_visible_to_others_as_soon_as_it_returns(database):
    def write_and_look(number):
        put(database, str(number))
        return str(number) in names(database)

    with ThreadPoolExecutor(12) as threads:
        assert all(threads.map(write_and_look, range(120)))


@only_sqlite
def test_simultaneous_writes_share_a_commit_and_fail_alone(database):
    def refused():
        with database.write() as session:
            session.add(SettingRow(name="refused", value=""))
            session.flush()
            raise InputError("no")

    commits = []
    event.listen(database.engine, "commit", commits.append)
    errors = in_one_group(
        database,
        lambda: put(database, "first"),
        refused,
        lambda: put(database, "password"),
        lambda: put(database, "last"),
    )
    assert [error and type(error) for error in errors] == [None, InputError, IntegrityError, None]
    assert names(database) & {"first", "refused", "last"} == {"first", "last"}
    assert len(commits) == 1


@only_sqlite
def test_nobody_in_a_group_is_told_of_a_success_that_a_full_disk_undid(database):
    with database.transaction() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count=1")  # which means: no more than now

    def too_large():
        with database.transaction() as connection:
            insert_new(connection, SettingRow, [{"name": "large", "value": "x" * 10**6}])

    errors = in_one_group(database, lambda: put(database, "small"), too_large)
    assert "full" in str(errors[1])
    assert ("small" in names(database)) == (errors[0] is None)
    put(database, "afterward")
    assert "afterward" in names(database)


def test_behind_a_lock_saves_are_refused_and_then_succeed(database):
    with closing(Database(database.settings, patience=0.2)) as impatient:
        app = create_app(impatient)
        people = [Participant(app.test_client()).consent() for _ in range(4)]

        def save(person):
            return person.post("/responses", responses=person.responses()[:3])

        with database.transaction() as other_program, ThreadPoolExecutor(4) as threads:
            other_program.execute(text("UPDATE participants SET flags = flags"))
            for reply in threads.map(save, people):
                assert (reply.status_code, reply.json["error"]["code"]) == (503, "unavailable")
                assert reply.headers["Retry-After"] == "1"
            assert people[0].reload().json["stored"] == []
        for person in people:
            assert person.finish().run["outcome"] == "completed"
    assert count(database, TrialRow) == 4 * 192


@only_sqlite
def test_a_queue_behind_a_lock_gives_up_together(database):
    with closing(Database(database.settings, patience=0.05)) as impatient:
        attempts = []
        event.listen(impatient.engine, "handle_error", attempts.append)
        with database.transaction():
            errors = in_one_group(impatient, *[lambda: put(impatient, "name")] * 5)
    assert [type(error) for error in errors] == [OperationalError] * 5
    assert len(attempts) == 1


def test_the_data_folder_is_private(tmp_path):
    (tmp_path / "data").mkdir(mode=0o755)
    with closing(open_database(Settings(tmp_path / "data"))) as database:
        Participant(create_app(database).test_client()).consent().withdraw()
        back_up(database, backup_path(database, "backup"))
        paths = [tmp_path / "data", *(tmp_path / "data").rglob("*")]
        assert {"categorylab.sqlite3-wal", "withdrawn.txt", "backups"} < {p.name for p in paths}
        assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("mysql://lab:secret@localhost/lab", "must look like postgresql://"),
        ("postgresql://lab:secret/lab", "must look like postgresql://"),
        ("postgresql://lab:secret@/lab?host={folder}", "The database lab cannot be used"),
        (None, "categorylab.sqlite3 cannot be used: file is not a database"),
    ],
)
def test_an_unusable_database_is_named_without_its_password(tmp_path, address, message):
    (tmp_path / "categorylab.sqlite3").write_text("Not a database. " * 100)
    with pytest.raises(InputError, match=message) as raised:
        open_database(Settings(tmp_path, address and address.format(folder=tmp_path)))
    assert "secret" not in str(raised.value)
