import shutil
import threading
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import select, text

from app.cli import cli
from app.researcher.password import is_password, set_password
from app.settings import Settings
from app.startup import open_database
from app.storage.backups import back_up
from app.storage.engines import DATABASE_FILE, file_engine
from app.storage.restore import restore
from app.storage.tables import Base, ParticipantRow, TrialRow, WithdrawalRow
from app.web.factory import create_app
from models.errors import InputError
from tests.databases import count, new_postgresql, only_sqlite, rows, variables
from tests.people import Participant


def contents(database):
    with database.read() as session:
        return {
            table.name: session.execute(select(table).order_by(*table.primary_key)).all()
            for table in Base.metadata.sorted_tables
            if table.name not in ("settings", "logins")
        }


def labels(database):
    return [row.label for row in rows(database, ParticipantRow)]


def command(database, *arguments):
    settings = {"CATEGORYLAB_DATA_DIR": str(database.settings.data_dir), **variables(database)}
    result = CliRunner().invoke(cli, arguments, env=settings)
    assert result.exit_code == 0, result.output
    return result


def test_backup_and_restore_under_a_running_application(client, researcher, database):
    Participant(client).consent().finish(events=[{"name": "question.why", "value": "为什么"}])
    under_way = Participant(client).consent()
    under_way.post("/responses", responses=under_way.responses()[:5])
    before = contents(database)
    backup = command(database, "backup").stdout.strip()
    later = Participant(client).consent().finish()
    after = contents(database)

    replaced = command(database, "restore", backup).stderr.split()[-1]
    assert contents(database) == before
    assert researcher.get("/admin/").status_code == 200
    newcomer = Participant(client).consent()
    assert later.post("/responses", responses=later.responses()).status_code == 401
    assert newcomer.reload().json["stored"] == []
    assert under_way.finish().run["outcome"] == "completed"

    command(database, "restore", replaced)
    assert contents(database) == after


def test_a_backup_taken_during_saves_is_of_one_moment(app, database, tmp_path):
    people = [Participant(app.test_client()).consent() for _ in range(3)]
    done = threading.Event()

    def keep_saving(person):
        for response in person.responses():
            if not done.wait(0.002):
                person.post("/responses", responses=[response])

    threads = [threading.Thread(target=keep_saving, args=(person,)) for person in people]
    people[0].post("/responses", responses=people[0].responses()[:1])
    for thread in threads:
        thread.start()
    back_up(database, tmp_path / "copy")
    done.set()
    for thread in threads:
        thread.join()
    with file_engine(tmp_path / "copy").connect() as copy:
        counted = copy.scalar(text("SELECT sum(trials_done) FROM participants"))
        assert copy.scalar(text("SELECT count(*) FROM trials")) == counted > 0


def test_restoring_brings_back_neither_someone_who_withdrew_nor_an_old_password(
    client, database, tmp_path
):
    stays, leaves = (Participant(client).consent().finish() for _ in range(2))
    back_up(database, tmp_path / "elsewhere")
    leaves.withdraw()
    set_password(database, "a newer password")
    restore(database, tmp_path / "elsewhere")
    assert labels(database) == [stays.run["participant"]]
    assert count(database, TrialRow) == 192
    (withdrawal,) = rows(database, WithdrawalRow)
    assert withdrawal.study_id == rows(database, ParticipantRow)[0].study_id
    assert is_password(database, "a newer password")


@only_sqlite
def test_withdrawals_outlast_a_lost_database(client, database, tmp_path):
    stays, leaves = (Participant(client).consent().finish() for _ in range(2))
    back_up(database, tmp_path / "elsewhere")
    leaves.withdraw()
    database.close()
    (database.settings.data_dir / DATABASE_FILE).unlink()
    command(database, "restore", str(tmp_path / "elsewhere"))
    assert labels(database) == [stays.run["participant"]]


@only_sqlite
def test_a_lab_moves_from_sqlite_to_postgresql(client, database, tmp_path):
    Participant(client).consent().finish()
    back_up(database, tmp_path / "copy")
    with closing(open_database(Settings(tmp_path / "new", new_postgresql()))) as moved:
        restore(moved, tmp_path / "copy")
        assert contents(moved) == contents(database)
        Participant(create_app(moved).test_client()).consent().finish()
        assert count(moved, TrialRow) == 2 * 192


@only_sqlite
def test_a_file_that_is_no_whole_backup_changes_nothing(client, database, tmp_path):
    Participant(client).consent().finish()
    before = contents(database)
    back_up(database, tmp_path / "good")
    whole = (tmp_path / "good").read_bytes()
    for content in (b"", b"participant,trial\n" * 100, whole[: len(whole) // 2]):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(InputError, match="not a categorylab backup, or it is damaged"):
            restore(database, tmp_path / "bad")
    with file_engine(shutil.copy(tmp_path / "good", tmp_path / "newer")).begin() as newer:
        newer.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="from a newer version"):
        restore(database, tmp_path / "newer")
    with pytest.raises(InputError, match="already exists"):
        back_up(database, tmp_path / "good")
    assert contents(database) == before
