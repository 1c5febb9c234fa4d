"""Fixtures that run a test on SQLite and again on a throwaway PostgreSQL cluster."""

import atexit
import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import func, select

from app.researcher.password import adopt_configured_password
from app.settings import Settings
from app.startup import open_database
from app.storage.database import Database
from tests.people import PASSWORD

only_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
only_postgresql = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, first_start, tmp_path):
    if request.param == "sqlite":
        settings = Settings(shutil.copytree(first_start, tmp_path / "data"))
    else:
        settings = Settings(tmp_path / "data", new_postgresql(template="first_start"))
    with closing(Database(settings)) as database:
        yield database


def variables(database):
    """What a server or a command needs besides the data folder."""
    return {"CATEGORYLAB_DATABASE_URL": database.settings.database_url or ""}


def rows(database, table):
    with database.read() as session:
        return session.scalars(select(table).order_by(*table.__table__.primary_key)).all()


def count(database, table):
    with database.read() as session:
        return session.scalar(select(func.count()).select_from(table))


def new_postgresql(template="template1"):
    """The address of a new database."""
    return _create(_cluster(), f"test_{secrets.token_hex(8)}", template)


def _create(folder, name, template):
    with psycopg.connect(host=str(folder), user="lab", dbname="postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"postgresql://lab@/{name}?host={folder}"


@cache
def _cluster():
    """It listens on a socket in its own private folder, and on no port."""
    initdb = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if not initdb:
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("PostgreSQL is not installed")
    folder = Path(tempfile.mkdtemp(prefix="postgresql-"))
    atexit.register(shutil.rmtree, folder)
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    if user:
        shutil.chown(folder, user)

    def run(program, *arguments):
        command = [Path(initdb).resolve().with_name(program), "-D", folder / "data", *arguments]
        subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    run("initdb", "--no-sync", "--auth=trust", "--username=lab", "--encoding=UTF8", "--locale=C")
    run("pg_ctl", "start", "-l", folder / "log", "-o", f"-k {folder} -h '' -c fsync=off")
    atexit.register(run, "pg_ctl", "stop", "-m", "immediate")
    settings = Settings(folder / "lab", _create(folder, "first_start", "template1"), PASSWORD)
    with closing(open_database(settings)) as database:
        adopt_configured_password(database)
    return folder
