"""Browser tests share one browser and one server, which take longer to start than most tests."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from app.settings import Settings
from app.storage.backups import back_up
from app.storage.database import Database
from app.storage.restore import restore
from tests.browser.visitor import CHROMIUM
from tests.people import PASSWORD
from tests.server import Server


@pytest.fixture(scope="package")
def lab(first_start, tmp_path_factory):
    """The shared database and server, with whatever earlier tests left there."""
    data_dir = shutil.copytree(first_start, tmp_path_factory.mktemp("lab") / "data")
    with closing(Database(Settings(data_dir))) as database:
        back_up(database, data_dir.parent / "first-start")
        with Server(data_dir) as server:
            yield database, server


@pytest.fixture
def database(lab):
    """As after the first start."""
    database, _ = lab
    restore(database, database.settings.data_dir.parent / "first-start")
    return database


@pytest.fixture
def server(lab, database):
    """A test that stops a server starts a `Server` of its own."""
    return lab[1]


@pytest.fixture(scope="package")
def browser():
    # Long enough for a fit on a busy machine; a test that passes does not wait for it.
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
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
