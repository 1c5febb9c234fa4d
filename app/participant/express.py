"""The express lane for saves, which are nearly all requests and need nothing of Flask's.

Setting up a Flask request costs as much as the save itself. Whatever does not simply succeed here
goes on to the ordinary view, which tries the same save and words the refusal.
"""

import io
import json
import re
import threading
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
# Opening, starting and ending a run take milliseconds each. If a whole hall's ran at once, they
# would fight over the interpreter, and every save would queue behind all of them. Two, so
# that one can work while the other waits for the disk.
OTHERS_AT_ONCE = 2
LONGEST_WAIT_SECONDS = 10


def with_express_lane(application: WSGIApplication, database: Database) -> WSGIApplication:
    places = threading.Semaphore(OTHERS_AT_ONCE)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        line = f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}"
        length = int(environ.get("CONTENT_LENGTH") or 0)
        is_small = length <= LARGEST_BYTES and "HTTP_TRANSFER_ENCODING" not in environ
        if not (is_small and line.startswith(("POST /s/", "GET /s/"))):
            return application(environ, start_response)
        # Read first, so that a phone that drops off the network in mid-request holds no place.
        message = environ["wsgi.input"].read(length) if length else b""
        environ["wsgi.input"] = io.BytesIO(message)
        if address := SAVE.fullmatch(line):
            token = environ.get("HTTP_AUTHORIZATION", "").removeprefix("Bearer ")
            with suppress(Refusal, ValidationError, SQLAlchemyError):
                receipt = save(database, address[1], token, Batch.model_validate_json(message))
                start_response("200 OK", [("Content-Type", "application/json")])
                return [json.dumps(receipt.for_browser()).encode()]
            return application(environ, start_response)
        has_place = places.acquire(timeout=LONGEST_WAIT_SECONDS)
        try:
            return application(environ, start_response)
        finally:
            if has_place:
                places.release()

    return answer
