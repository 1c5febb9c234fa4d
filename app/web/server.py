"""The production server."""

import gc
import sys
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from sqlalchemy import delete
from werkzeug.middleware.proxy_fix import ProxyFix

from app.jobs.workers import end_with_parent
from app.settings import ROOT, Settings
from app.storage.database import Database
from app.storage.formats import format_of
from app.storage.tables import ResultRow
from app.storage.upkeep import start_upkeep
from app.web.open_files import allow_many_connections

if TYPE_CHECKING:
    from flask import Flask

# Most of them wait: for a shared commit, or for a slow connection to deliver its request.
THREADS = 256
QUEUED_REQUESTS = 4096
PATIENCE_SECONDS = 5


def run_server(settings: Settings, host: str, port: int) -> None:
    allow_many_connections()
    server = Granian(
        "categorylab",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        blocking_threads=THREADS,
        backlog=QUEUED_REQUESTS,
        backpressure=QUEUED_REQUESTS,
        # Served outside Python, so a hall that loads the page does not slow those who answer.
        static_path_mount=[ROOT / "static"],
        static_path_expires=0,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    server.serve(target_loader=partial(_load, settings), wrap_loader=False)
    # The last connection to close moves SQLite's log into the file, which is then whole by itself.
    with closing(Database(settings)) as database, database.engine.connect() as connection:
        format_of(connection)


def _load(settings: Settings) -> "Flask":
    """Runs in the process that Granian starts to answer requests."""
    end_with_parent()
    from app.jobs.warming import warm_up_for_researcher
    from app.web.factory import create_app

    database = Database(settings, PATIENCE_SECONDS)
    app = create_app(database)
    with database.write() as session:
        # They may come from another release's models, or from jobs that died with their server.
        session.execute(delete(ResultRow))
    start_upkeep(database)
    warm_up_for_researcher(app)
    if settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1, x_prefix=1)  # type: ignore[method-assign]
    # A save gives up the interpreter at each database call. Behind a thread that renders a page,
    # it would wait the default 5 ms every time.
    sys.setswitchinterval(0.001)
    gc.freeze()  # so that a full collection does not walk through every imported module
    return app
