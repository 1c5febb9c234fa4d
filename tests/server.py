"""The real server and the real command line, as processes."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import urllib3

from app.settings import ROOT
from tests.people import PASSWORD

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
        return self.launch().wait()

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log, cwd=self.log.parent
            )
        return self

    def wait(self):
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


class Researcher:
    """Logs in over HTTP. The cookie is sent by hand, so it can be shown to another server."""

    def __init__(self, url, web=None):
        self.url, self.web = url, web or urllib3.PoolManager(retries=False)
        self.headers = {}
        page = self._take_cookie(self.get("/admin/login"))
        self.headers["X-CSRFToken"] = re.search(r'"csrf_token" value="([^"]+)', page.data.decode())[
            1
        ]
        self._take_cookie(self.post("/admin/login", password=PASSWORD))

    def get(self, path, **options):
        return self.web.request("GET", self.url + path, headers=self.headers, **options)

    def post(self, path, **fields):
        headers = self.headers | {"Referer": self.url}
        return self.web.request("POST", self.url + path, headers=headers, fields=fields)

    def download(self, path):
        """Reads it without keeping it, and returns its number of lines."""
        reply = self.get(path, preload_content=False)
        assert reply.status == 200, reply.data
        return sum(chunk.count(b"\n") for chunk in reply.stream())

    def _take_cookie(self, reply):
        self.headers["Cookie"] = reply.headers["Set-Cookie"].split(";")[0]
        return reply
