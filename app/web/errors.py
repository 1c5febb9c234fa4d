"""One shape for errors: `{"error": {"code", "message"}}` for programs, and a page for people."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from app.design.document import explain
from app.errors import Refusal
from models.errors import InputError


def handle_errors(app: Flask) -> None:
    @app.errorhandler(InputError)
    def refused(error: InputError) -> ResponseReturnValue:
        refusal = error if isinstance(error, Refusal) else Refusal(str(error))
        return error_response(refusal.status, refusal.code, str(refusal))

    @app.errorhandler(ValidationError)
    def malformed(error: ValidationError) -> ResponseReturnValue:
        return error_response(422, "invalid", explain(error))

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> ResponseReturnValue:
        code = error.name.lower().replace(" ", "_")
        return error_response(error.code or 500, code, error.description or error.name)


def error_response(status: int, code: str, message: str) -> ResponseReturnValue:
    if request.accept_mimetypes.best == "text/html":
        return render_template("error.html", message=message), status
    return {"error": {"code": code, "message": message}}, status
