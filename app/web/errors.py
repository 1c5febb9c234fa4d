"""One shape for errors: `{"error": {"code", "message"}}` for programs, and a page for people."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from app.design.document import explain
from app.errors import Refusal, TooMany
from models.errors import InputError


def handle_errors(app: Flask) -> None:
    @app.errorhandler(InputError)
    def refused(error: InputError) -> ResponseReturnValue:
        refusal = error if isinstance(error, Refusal) else Refusal(str(error))
        return error_response(refusal.status, refusal.code, str(refusal))

    @app.errorhandler(TooMany)
    def throttled(error: TooMany) -> ResponseReturnValue:
        return error_response(error.status, error.code, str(error), error.retry_after)

    @app.errorhandler(OperationalError)
    @app.errorhandler(PoolTimeout)
    def unavailable(error: OperationalError | PoolTimeout) -> ResponseReturnValue:
        """A full disk, a lock that another program holds, or a database that is out of reach."""
        app.logger.error("The database is unavailable: %s", getattr(error, "orig", error))
        message = "The server cannot use its database just now. Try again in a moment."
        return error_response(503, "unavailable", message, retry_after=1)

    @app.errorhandler(ValidationError)
    def malformed(error: ValidationError) -> ResponseReturnValue:
        return error_response(422, "invalid", explain(error))

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> ResponseReturnValue:
        code = error.name.lower().replace(" ", "_")
        return error_response(error.code or 500, code, error.description or error.name)


def error_response(
    status: int, code: str, message: str, retry_after: int | None = None
) -> ResponseReturnValue:
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    if request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html":
        return render_template("error.html", message=message), status, headers
    return {"error": {"code": code, "message": message}}, status, headers
