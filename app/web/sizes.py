"""Limits on the size of a request."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, request
from werkzeug.exceptions import RequestEntityTooLarge

MEGABYTE = 1_000_000
DEFAULT_MEGABYTES = 4
MAX_FORM_PARTS = 20_000  # files and fields, since a data set may be a file per person

View = TypeVar("View", bound=Callable[..., Any])


def accepts(*, megabytes: int) -> Callable[[View], View]:
    """Give a view its own limit. The CSRF check reads the form before the view could set one."""

    def mark(view: View) -> View:
        view.megabytes = megabytes  # type: ignore[attr-defined]
        return view

    return mark


def limit_sizes(app: Flask) -> None:
    """Call this before anything that reads a request's body is registered."""
    app.config.update(MAX_FORM_MEMORY_SIZE=None, MAX_FORM_PARTS=MAX_FORM_PARTS)

    @app.before_request
    def limit() -> None:
        view = app.view_functions.get(request.endpoint or "")
        megabytes = getattr(view, "megabytes", DEFAULT_MEGABYTES)
        request.max_content_length = megabytes * MEGABYTE
        if (request.content_length or 0) > megabytes * MEGABYTE:
            raise RequestEntityTooLarge(f"This request is larger than the limit of {megabytes} MB.")


def body() -> bytes:
    """The whole body. One that came without a length would otherwise be cut at the limit."""
    data = request.get_data()
    if request.content_length is None:
        request.stream.read(1)  # raises if there is more than the limit allows
    return data
