"""A throwaway lab."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from app.settings import Settings
from app.startup import open_database
from tests.people import PASSWORD
from tests.server import Server


@contextmanager
def scratch_lab():
    """Yields the database, and its server not yet started."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "data"
        with closing(open_database(Settings(folder))) as database:
            yield database, Server(folder, CATEGORYLAB_ADMIN_PASSWORD=PASSWORD)
