import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from app.researcher.password import adopt_configured_password
from app.settings import ROOT, Settings
from app.startup import open_database
from app.storage.database import Database
from app.web.factory import create_app
from tests.people import PASSWORD, log_in
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")

TURNS = {"browser": 0, "app": 2, "models": 3}  # the rest, such as the manual's examples, take 1


def pytest_collection_modifyitems(items):
    """Short tests come last, so that parallel processes end together."""
    items.sort(key=lambda item: TURNS.get(item.path.relative_to(ROOT / "tests").parts[0], 1))


@pytest.fixture(scope="session")
def reference_data():
    """The folder of published human data, which is not part of the project."""
    folder = Path(os.environ.get("CATEGORYLAB_REFERENCE_DATA", ROOT / "../shared/data"))
    if not folder.is_dir():
        pytest.skip("no reference data: set CATEGORYLAB_REFERENCE_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    """A data folder as it is after the first start. Each test gets a copy."""
    settings = Settings(tmp_path_factory.mktemp("first-start"), admin_password=PASSWORD)
    database = open_database(settings)
    adopt_configured_password(database)
    database.close()
    return settings.data_dir


@pytest.fixture
def database(first_start, tmp_path):
    database = Database(Settings(shutil.copytree(first_start, tmp_path / "data")))
    yield database
    database.close()


@pytest.fixture
def app(database):
    app = create_app(database)
    app.config.update(TESTING=True)
    yield app
    app.extensions["jobs"].close()


@pytest.fixture
def client(app):
    """A visitor who is not logged in."""
    return app.test_client()


@pytest.fixture
def researcher(app):
    """A logged-in researcher, whose requests carry the CSRF token."""
    return log_in(app)


@pytest.fixture
def server(database):
    """The real server, as a process, on the same data folder as `database`."""
    with Server(database.settings.data_dir) as server:
        yield server
