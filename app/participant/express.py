"""The express lane for saves, which are nearly all requests and need nothing of Flask's.

Setting up a Flask request costs as much as the save itself. Whatever does not simply succeed here
goes on to the ordinary view, which tries the same save and words the refusal.
"""

import io
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from app.errors import Refusal
from app.participant.responses import save
from app.storage.database import Database
from app.tasks.messages import Batch

SAVE = re.compile(r"POST /s/([a-z0-9-]+)/run/responses")
LARGEST_BYTES = 100_000


def with_express_lane(application: WSGIApplication, database: Database) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        address = SAVE.fullmatch(f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}")
        if address and 0 < (length := int(environ.get("CONTENT_LENGTH") or 0)) <= LARGEST_BYTES:
            message = environ["wsgi.input"].read(length)
            token = environ.get("HTTP_AUTHORIZATION", "").removeprefix("Bearer ")
            with suppress(Refusal, ValidationError, SQLAlchemyError):
                receipt = save(database, address[1], token, Batch.model_validate_json(message))
                start_response("200 OK", [("Content-Type", "application/json")])
                return [json.dumps(receipt.for_browser()).encode()]
            environ["wsgi.input"] = io.BytesIO(message)
        return application(environ, start_response)

    return answer
