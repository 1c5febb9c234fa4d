import os
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from app.settings import ROOT
from app.startup import open_database
from app.storage import formats
from app.storage.backups import back_up, backup_folder, backup_path
from app.storage.restore import restore
from app.storage.tables import Base, TrialRow
from models.errors import InputError
from tests.databases import count, only_sqlite
from tests.people import Participant
from tests.server import environment

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{last}"

def upgrade():
    remake = "always" if op.get_bind().dialect.name == "sqlite" else "never"
    with op.batch_alter_table("participants", recreate=remake) as table:
        table.add_column(sa.Column("added", sa.Text))
    {then}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(then=""):
        folder = shutil.copytree(formats.MIGRATIONS, tmp_path / "migrations")
        source = NEXT_MIGRATION.format(last=formats.known_formats()[-1], then=then)
        (folder / "versions" / "9000_next.py").write_text(source)
        monkeypatch.setattr(formats, "MIGRATIONS", folder)

    return install


def format_of(database):
    with database.engine.connect() as connection:
        return formats.format_of(connection)


def differences(database):
    with database.engine.connect() as connection:
        return compare_metadata(MigrationContext.configure(connection), Base.metadata)


def test_the_migrations_make_the_tables_that_the_code_describes(database):
    assert differences(database) == []
    assert format_of(database) == formats.known_formats()[-1]


def test_a_migration_keeps_every_trial_and_leaves_a_backup_that_restores(
    client, database, next_release
):
    Participant(client).consent().finish()
    next_release()
    for _ in range(2):
        open_database(database.settings).close()
    assert (format_of(database), count(database, TrialRow)) == ("9000", 192)
    (backup,) = backup_folder(database).glob("before-migration-*")
    with database.transaction() as connection:
        connection.execute(text("DELETE FROM trials"))
    restore(database, backup)
    assert (format_of(database), count(database, TrialRow)) == ("9000", 192)


def test_a_migration_that_fails_changes_nothing(database, next_release):
    before = format_of(database)
    next_release(then="op.execute('SELECT missing FROM trials')")
    with pytest.raises(InputError, match="missing"):
        open_database(database.settings)
    assert (format_of(database), differences(database)) == (before, [])


def test_a_newer_database_is_refused_untouched(database):
    with database.transaction() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    database.close()
    before = {file: file.read_bytes() for file in database.settings.data_dir.iterdir()}
    with pytest.raises(InputError, match="format 9999, from a newer version"):
        open_database(database.settings)
    assert {file: file.read_bytes() for file in database.settings.data_dir.iterdir()} == before


@only_sqlite
def test_only_automatic_backups_expire(database):
    files = {}
    for occasion, days in (("before-migration", 31), ("before-restore", 29), ("backup", 400)):
        files[occasion] = backup_path(database, occasion)
        back_up(database, files[occasion])
        os.utime(files[occasion], (time.time() - days * 86400,) * 2)
    with closing(open_database(database.settings)):
        assert set(backup_folder(database).iterdir()) == {files["before-restore"], files["backup"]}


@only_sqlite
def test_opening_a_current_database_does_not_import_alembic(database):
    code = "import sys, app.startup; app.startup.open_database(); print('alembic' in sys.modules)"
    variables = environment(database.settings.data_dir)
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=variables) == b"False\n"
    )
