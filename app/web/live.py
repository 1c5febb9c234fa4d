"""Pages with a part that refreshes itself (see `static/admin/live.js`)."""

from typing import Any

from flask import render_template, request

HELD_SECONDS = 0.25  # `BUSY_MS` in live.js, which asks again at once after waiting that long


def patience() -> float:
    """How long this request may wait for a job's first result. A whole page is sent at once."""
    return HELD_SECONDS if "X-Live" in request.headers else 0


def live_page(template: str, **values: Any) -> str:
    """The page, or only its part `NAME_live.html` when live.js asks for the same address."""
    if "X-Live" in request.headers:
        template = template.replace(".html", "_live.html")
    return render_template(template, **values)
