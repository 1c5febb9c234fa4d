"""Starting a worker while the researcher is still choosing a study, so results come sooner."""

import importlib
import threading
from collections.abc import Iterator

from flask import Flask, request

from app.storage.database import Database

MODULES = ("app.dashboard.jobs", "app.dashboard.counted", "app.color.counted", "app.color.findings")


def warm_up_for_researcher(app: Flask) -> None:
    first = threading.Lock()

    @app.before_request
    def warm_up() -> None:
        if request.endpoint == "studies.index" and first.acquire(blocking=False):
            app.extensions["jobs"].start(load_libraries)


def load_libraries(database: Database) -> Iterator[object]:
    for module in MODULES:
        yield importlib.import_module(module).__name__
