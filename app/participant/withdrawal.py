"""Withdrawing, which deletes everything that a participant gave."""

from sqlalchemy import delete

from app.errors import Unauthorized
from app.participant.run import Run, lock_participant
from app.storage.database import Database
from app.storage.erasure import finish_erasing, request_erasure
from app.storage.tables import ParticipantRow, WithdrawalRow
from app.studies.changes import forget_results


def withdraw(database: Database, run: Run) -> None:
    if not run.owner:
        raise Unauthorized("Withdrawing takes the private code of this run.", "needs_code")
    with database.write() as session:
        forget_results(session, run.study_id)
        kind = lock_participant(session, run).kind
        session.add(WithdrawalRow(label=run.label, study_id=run.study_id, kind=kind))
        session.execute(delete(ParticipantRow).where(ParticipantRow.id == run.participant_id))
        request_erasure(session.connection())
    finish_erasing(database)
