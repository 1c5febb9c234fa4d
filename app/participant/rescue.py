"""Taking in the file that a participant saved when the server was away or had lost the run."""

import json
from dataclasses import dataclass

from pydantic import ConfigDict, Field, Json, ValidationError
from sqlalchemy.orm import Session

from app.design.document import explain
from app.errors import Conflict, Refusal, Unauthorized
from app.participant.ending import end_run
from app.participant.origin import Origin, bring_back, was_deleted
from app.participant.responses import save_batch
from app.participant.run import Run, find_run
from app.storage.database import Database
from app.studies.study import find_study
from app.tasks.messages import Batch

MAX_FILE_BYTES = 4_000_000


class SavedRun(Batch):
    model_config = ConfigDict(extra="ignore")

    study: str = Field(max_length=100)
    token: str
    origin: Json[Origin] | None = None


@dataclass(frozen=True)
class Rescued:
    label: str
    study: str
    added: int
    kept_earlier: int
    finished: bool

    def __str__(self) -> str:
        kept = f" For {self.kept_earlier}, a different answer was stored earlier and stays."
        return (
            f"{self.label} in {self.study}: added {self.added} "
            f"trial{'' if self.added == 1 else 's'}.{kept if self.kept_earlier else ''} "
            f"The run is {'finished' if self.finished else 'not finished'}."
        )


def rescue(database: Database, content: bytes) -> Rescued:
    """Checked and stored as if the browser had sent it, so importing twice stores once."""
    saved = _read(content)
    with database.write() as session:
        try:
            run = find_run(session, saved.study, saved.token)
        except Unauthorized:
            run = _lost_run(database, session, saved)
        receipt = save_batch(session, run, saved)
        try:
            end_run(session, run, "completed")
            finished = True
        except Conflict:
            finished = False
    return Rescued(run.label, saved.study, receipt.added, len(receipt.kept_earlier), finished)


def _lost_run(database: Database, session: Session, saved: SavedRun) -> Run:
    if saved.origin is None:
        raise Refusal(
            f"It belongs to no run of the study {saved.study!r} here. The participant may "
            "have withdrawn, or taken part on another server."
        )
    if was_deleted(database, saved.study, saved.origin):
        raise Refusal("The participant has withdrawn, or you deleted the run. Delete the file too.")
    bring_back(session, find_study(session, saved.study), saved.token, saved.origin)
    return find_run(session, saved.study, saved.token)


def _read(content: bytes) -> SavedRun:
    problem = "It is not a file of responses that a participant saved"
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(f"{problem}: it is larger than {MAX_FILE_BYTES / 1e6:g} MB.")
    try:
        return SavedRun.model_validate(json.loads(content))
    except ValidationError as error:
        raise Refusal(f"{problem}: {explain(error)}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{problem}, or it is cut short: {error}.") from error
