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


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    # Long enough for a fit on a busy machine; a test that passes does not wait for it.
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        # Without a Chromium on the path, Playwright uses the one that it installed.
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh browser profile. A script error on any of them fails the test."""
    contexts, errors = [], []

    def new_page(**options):
        context = browser.new_context(**options)
        context.on("weberror", lambda error: errors.append(error.error))
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def researcher_page(new_page, server):
    page = new_page(base_url=server.url)
    page.goto("/admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("heading", name="Studies").wait_for()
    return page
