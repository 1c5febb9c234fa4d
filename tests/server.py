"""The real server and the real command line, as processes."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import urllib3

from app.settings import ROOT

COMMAND = [sys.executable, str(ROOT / "run.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(data_dir, **variables):
    ours = {name: value for name, value in os.environ.items() if "CATEGORYLAB" not in name}
    return ours | {"CATEGORYLAB_DATA_DIR": str(data_dir)} | variables


def run_command(data_dir, *arguments, **variables):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(data_dir, **variables),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


class Server:
    def __init__(self, data_dir, command=COMMAND, ready_at="/health", **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ready_at = self.url + ready_at
        self.command = [*command, "serve", "--port", str(self.port)]
        self.environment = environment(data_dir, **variables)
        self.log = data_dir.parent / f"server-{self.port}.log"

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log, cwd=self.log.parent
            )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(urllib3.exceptions.HTTPError):
                if urllib3.request("GET", self.ready_at, retries=False).status == 200:
                    return self
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def processes(self):
        """The server, the process that answers its requests, and that one's workers."""
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def web_process(self):
        """The one that answers requests."""
        return next(
            process
            for process in self.processes()
            if any(socket.status == "LISTEN" for socket in process.net_connections())
        )

    def kill(self):
        """As `kill -9` of the server and all of its children."""
        if self.process.poll() is None:
            # Parents first, or they would replace a child that dies.
            for process in self.processes():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()
