"""Running a generator in another process, which may die or hang without harming this one."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from app.settings import Settings
from app.storage.database import Database
from models.errors import InputError

SILENCE_LIMIT_SECONDS = 300.0
KEPT_IDLE = 3

Item = TypeVar("Item")
WarmUp = Callable[[Database], None]


class WorkerError(Exception):
    """The process died, fell silent, or met a bug."""


class Workers:
    """Processes are kept between calls, since importing the numerical libraries takes a second."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    def run(
        self, function: Callable[..., Iterator[Item]], arguments: Mapping[str, Any]
    ) -> Generator[Item, None, None]:
        """The items of `function(database, **arguments)`. Closing early stops the process."""
        worker = self._take()
        try:
            yield from worker.run(function, arguments)
        finally:
            self._put_back(worker)

    def keep_spare(self, warm_up: WarmUp) -> None:
        """If the next call would have to start a process, start it now, if a core is free."""
        room = min(KEPT_IDLE, os.cpu_count() or 1)
        with self._lock:
            if not self._idle and not self._closed and len(self._busy) < room:
                self._idle.append(Worker(self._settings, warm_up))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
            while self._idle:
                self._idle.pop().stop()

    def _take(self) -> "Worker":
        with self._lock:
            if self._closed:
                raise WorkerError("The server is stopping.")
            while self._idle and not self._idle[-1].process.is_alive():
                self._idle.pop().stop()
            worker = self._idle.pop() if self._idle else Worker(self._settings)
            self._busy.add(worker)
            return worker

    def _put_back(self, worker: "Worker") -> None:
        with self._lock:
            self._busy.remove(worker)
            if worker.ready and not self._closed and len(self._idle) < KEPT_IDLE:
                self._idle.append(worker)
                return
        worker.stop()


class Worker:
    def __init__(self, settings: Settings, warm_up: WarmUp | None = None) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, other_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(settings, other_end), daemon=True)
        self.process.start()
        # As an argument it would load NumPy before `_serve` has limited its threads.
        self.pipe.send(warm_up)
        other_end.close()
        self.ready = True

    def run(
        self, function: Callable[..., Iterator[Item]], arguments: Mapping[str, Any]
    ) -> Iterator[Item]:
        self.ready = False
        try:
            self.pipe.send((function, arguments))
            while self.pipe.poll(SILENCE_LIMIT_SECONDS):
                more, value = self.pipe.recv()
                if not more:
                    break
                yield value
            else:
                raise WorkerError(f"The process was silent for {SILENCE_LIMIT_SECONDS:g} seconds.")
        except (EOFError, OSError) as error:
            raise WorkerError("The process died.") from error
        self.ready = True
        if value:
            raise value

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def end_with_parent() -> None:
    """Even after `kill -9` of the parent, so that no orphan holds the port or the database."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, name="end with parent", daemon=True).start()


def _serve(settings: Settings, pipe: Connection) -> None:
    """Sends (True, item) for each item, then (False, the error or None)."""
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Participants' saves come first.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)
    database = Database(settings)
    with suppress(EOFError, ConnectionError):
        if warm_up := pipe.recv():
            warm_up(database)
        while True:
            function, arguments = pipe.recv()
            failure: Exception | None = None
            try:
                for item in function(database, **arguments):
                    pipe.send((True, item))
            except InputError as error:
                failure = error
            except Exception:  # noqa: BLE001 (whatever it is, the parent logs it)
                failure = WorkerError(traceback.format_exc())
            pipe.send((False, failure))
