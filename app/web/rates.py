"""Limits on how often something may be tried. Saving responses is never limited.

The counts, and the addresses that they belong to, live in this process's memory alone.
"""

import math
import time
from dataclasses import dataclass

from flask import Flask, current_app, request
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.errors import TooMany


@dataclass(frozen=True)
class Rate:
    what: str
    limits: tuple[str, ...]
    per_address: bool = True


# A whole campus may share one address, so the participants' rates are far above a lecture hall's.
NEW_PARTICIPANTS = Rate("new participants", ("3000 per minute", "20000 per hour"))
CODE_GUESSES = Rate("private codes", ("600 per minute",))
LOGINS = Rate("wrong passwords", ("5 per minute", "30 per hour"))
ALL_LOGINS = Rate("logins", ("60 per minute",), per_address=False)


def count_rates(app: Flask) -> None:
    app.extensions["rates"] = FixedWindowRateLimiter(MemoryStorage())


def spend(rate: Rate) -> None:
    """Count this request, or refuse it."""
    counts = current_app.extensions["rates"]
    for limit in rate.limits:
        if not counts.hit(parse(limit), *_key(rate)):
            ends = counts.get_window_stats(parse(limit), *_key(rate)).reset_time
            wait = max(1, math.ceil(ends - time.time()))
            raise TooMany(
                f"Too many {rate.what}: the limit is {limit}. Try again in {wait} seconds.", wait
            )


def forgive(rate: Rate) -> None:
    for limit in rate.limits:
        current_app.extensions["rates"].clear(parse(limit), *_key(rate))


def _key(rate: Rate) -> tuple[str, ...]:
    return (rate.what, request.remote_addr or "") if rate.per_address else (rate.what,)
