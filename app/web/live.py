"""Pages with a part that refreshes itself (see `static/admin/live.js`)."""

from typing import Any

from flask import render_template, request


def live_page(template: str, **values: Any) -> str:
    """The page, or only its part `NAME_live.html` when live.js asks for the same address."""
    if "X-Live" in request.headers:
        template = template.replace(".html", "_live.html")
    return render_template(template, **values)
