"""The production server."""

from functools import partial

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from app.settings import Settings
from app.storage.database import Database
from app.web.factory import create_app

THREADS = 8


def run_server(settings: Settings, host: str, port: int) -> None:
    server = Granian(
        "categorylab",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=THREADS,
        backpressure=2048,
        log_level=LogLevels.warning,
    )
    server.serve(target_loader=partial(_load, settings), wrap_loader=False)


def _load(settings: Settings) -> Flask:
    return create_app(Database(settings))
