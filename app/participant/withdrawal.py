"""Withdrawing, which deletes everything that a participant gave."""

from contextlib import suppress

from sqlalchemy import delete, select
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from app.errors import Unauthorized
from app.participant.run import Run, lock_participant, token_digest, unknown_run
from app.storage.backups import backup_folder
from app.storage.database import Database
from app.storage.engines import file_engine
from app.storage.erasure import finish_erasing, request_erasure
from app.storage.tables import Kind, ParticipantRow, TokenRow, WithdrawalRow
from app.studies.changes import forget_results


def withdraw(database: Database, run: Run) -> None:
    if not run.owner:
        raise Unauthorized("Withdrawing takes the private code of this run.", "needs_code")
    with database.write() as session:
        forget_results(session, run.study_id)
        _erase(session, run.label, lock_participant(session, run).kind, run.study_id)
    finish_erasing(database)


def withdraw_lost(database: Database, token: str) -> None:
    """A run that a restore took away is still in a backup, and must not come back from it."""
    label, kind = _in_backups(database, token)
    with database.write() as session:
        study_id = session.scalar(select(ParticipantRow.study_id).filter_by(label=label))
        if study_id:
            forget_results(session, study_id)
        _erase(session, label, kind, study_id)
    finish_erasing(database)


def _erase(session: Session, label: str, kind: Kind, study_id: int | None) -> None:
    session.merge(WithdrawalRow(label=label, study_id=study_id, kind=kind))
    session.execute(delete(ParticipantRow).where(ParticipantRow.label == label))
    request_erasure(session.connection())


def _in_backups(database: Database, token: str) -> tuple[str, Kind]:
    owner = select(ParticipantRow.label, ParticipantRow.kind).join(TokenRow)
    owner = owner.filter_by(digest=token_digest(token), owner=True)
    for file in backup_folder(database).glob("*.sqlite3"):
        # Erasing reports a damaged backup.
        with suppress(DatabaseError), file_engine(file).connect() as connection:
            for label, kind in connection.execute(owner).all():
                return label, kind
    raise unknown_run()
