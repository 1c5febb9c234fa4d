"""What each server in the comparison provides, and what they share."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from abc import ABC, abstractmethod
from contextlib import closing
from pathlib import Path

import aiohttp
import platformdirs

from tests.server import Server

PEERS = Path(platformdirs.user_cache_dir("categorylab")) / "peers"


class Contender(ABC):
    name: str
    server: Server
    batch = 1  # trials per request

    def __init__(self, folder: Path, web: aiohttp.ClientSession) -> None:
        self.folder, self.web = folder, web
        self.repeated = 0
        folder.mkdir()

    @abstractmethod
    def prepare(self, trials: int) -> Server:
        """Write the project's files, and return its server, not yet started."""

    @abstractmethod
    async def enroll(self, participants: int) -> None: ...

    @abstractmethod
    async def save(self, participant: int, trials: range) -> None:
        """Returns once the server has acknowledged these trials."""

    @abstractmethod
    def count(self) -> int:
        """The trials in its database."""

    async def rest(self) -> None:
        """Called when its turn is over."""
        return

    async def request(self, method: str, path: str, **options) -> bytes:
        for _ in range(100):
            async with self.web.request(method, self.server.url + path, **options) as reply:
                body = await reply.read()
            if reply.status < 500:
                reply.raise_for_status()
                return body
            self.repeated += 1
            await asyncio.sleep(0.01)
        raise RuntimeError(f"{self.name} keeps failing:\n{self.server.log.read_text()[-2000:]}")

    def query(self, file: str, sql: str) -> int:
        with closing(sqlite3.connect(self.folder / file)) as connection:
            return connection.execute(sql).fetchone()[0]


def response(trial: int) -> dict:
    """What the browser reports about one trial. Every contender stores all of it."""
    return {
        "trial": trial,
        "entered": "KeyF" if trial % 3 else "KeyJ",
        "rt_ms": 500.5 + trial,
        "onset_ms": 1.8e12 + 2000 * trial,
        "shown_ms": 516.7 + trial,
        "input": "keyboard",
        "interrupted": False,
        "pixel_ratio": 2.0,
    }


def install(name: str, *requirements: str) -> Path:
    """The folder of programs in a peer's own virtual environment, which is kept between runs."""
    environment = PEERS / name
    done = environment / "installed"
    if not done.exists():
        uv = [sys.executable, "-m", "uv", "--quiet", "--system-certs"]
        subprocess.run([*uv, "venv", "--clear", "-p", sys.executable, environment], check=True)
        subprocess.run([*uv, "pip", "install", "-p", environment, *requirements], check=True)
        done.touch()
    return environment / "bin"


def bare_environment(programs: Path, home: Path, **variables: str) -> dict[str, str]:
    """Nothing of the user's, so that a peer finds no account or error service to contact."""
    path = f"{programs}{os.pathsep}{os.defpath}"
    return {"PATH": path, "HOME": str(home), "AWS_EC2_METADATA_DISABLED": "true", **variables}
