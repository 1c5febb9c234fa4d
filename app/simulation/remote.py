"""Talking to a running server as a browser does: a request is repeated until it is answered."""

import asyncio
import json
import re
import time
from contextlib import suppress
from random import uniform
from typing import Any

import aiohttp

from models.errors import InputError

PATIENCE_SECONDS = 120.0
FIRST_CONTACT_SECONDS = 10.0
LONGEST_PAUSE_SECONDS = 1.0


class Remote:
    """Participants send no cookie; the researcher's requests do."""

    def __init__(self, url: str) -> None:
        if not re.match(r"https?://[^/]", url):
            raise InputError(f"{url!r} is not an address such as http://127.0.0.1:8000.")
        # Either link that the server prints will do.
        self.url = re.sub(r"(?<!/)/(admin(/.*)?|s/[^/]+/?)?$", "", url.partition("?")[0])
        self.retries = 0
        self._cookies = ""
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=30),
        )

    async def close(self) -> None:
        await self._session.close()

    async def log_in(self, password: str) -> None:
        path = "/admin/login"
        page = await self._answered("GET", path, FIRST_CONTACT_SECONDS)
        token = re.search(rb'name="csrf_token" value="([^"]+)"', page[1])
        if not token:
            raise InputError(
                f"{self.url}{path} shows no categorylab login (status {page[0].status}). "
                "Check the address, and that the server has a password."
            )
        reply, _ = await self._answered(
            "POST",
            path,
            PATIENCE_SECONDS,
            data={"password": password, "csrf_token": token[1].decode()},
            headers={"Cookie": _cookies(page[0]), "Referer": self.url + path},
        )
        if reply.status != 302:
            cause = "refused the password" if reply.status == 401 else f"answered {reply.status}"
            raise InputError(f"The server at {self.url} {cause}.")
        self._cookies = _cookies(reply)

    async def ask(
        self, path: str, token: str = "", message: str | None = None, *, as_researcher: bool = False
    ) -> bytes:
        """POST the message, or GET without one."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        if as_researcher:
            headers["Cookie"] = self._cookies
        method = "GET" if message is None else "POST"
        reply, body = await self._answered(
            method, path, PATIENCE_SECONDS, data=message, headers=headers
        )
        if reply.status != 200:
            raise InputError(_complaint(reply, body))
        return body

    async def _answered(
        self, method: str, path: str, patience: float, **request: Any
    ) -> tuple[aiohttp.ClientResponse, bytes]:
        deadline, pause = time.monotonic() + patience, 0.05
        while True:
            try:
                async with self._session.request(
                    method, self.url + path, allow_redirects=False, **request
                ) as reply:
                    body = await reply.read()
                if reply.status < 500 and reply.status != 429:
                    return reply, body
                problem = _complaint(reply, body)
            except (aiohttp.ClientSSLError, aiohttp.InvalidURL) as error:
                raise InputError(f"Cannot use {self.url}: {error}") from error
            except (aiohttp.ClientError, TimeoutError) as error:
                problem = str(error) or "It did not answer."
            if time.monotonic() > deadline:
                raise InputError(f"Gave up on {self.url} after {patience:g} seconds. {problem}")
            self.retries += 1
            await asyncio.sleep(uniform(pause / 2, pause))
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


def _cookies(reply: aiohttp.ClientResponse) -> str:
    return "; ".join(f"{name}={cookie.value}" for name, cookie in reply.cookies.items())


def _complaint(reply: aiohttp.ClientResponse, body: bytes) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(body)["error"]["message"])
    return f"The server answered {reply.status} {reply.reason}."
