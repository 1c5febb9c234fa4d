"""Storing responses: all of a batch or none of it, and each trial once however often it is sent."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update
from sqlalchemy.orm import Session

from app.errors import Conflict, Refusal, Unauthorized
from app.participant.run import Run, find_run, unknown_run
from app.storage.database import Database, insert_new
from app.storage.tables import Base, EventRow, ParticipantRow, TrialRow, now
from app.tasks.messages import MAX_EVENTS, Batch, Response

REMEMBERED_RUNS = 2000

Row = dict[str, Any]

# Built once and on the plain table, since every save runs it. The label is checked too, because
# after a restore an id may be someone else's.
_people = Base.metadata.tables[ParticipantRow.__tablename__]
COUNT = (
    update(_people)
    .where(_people.c.id == bindparam("who"), _people.c.label == bindparam("known_as"))
    .values(trials_done=_people.c.trials_done + bindparam("more"), last_seen_at=bindparam("at"))
)
COUNT_IF_OPEN = COUNT.where(_people.c.outcome.is_(None))


@dataclass(frozen=True)
class Receipt:
    """The server holds everything in the batch."""

    added: int  # trials that it did not have before
    # Trials for which it keeps an earlier, different response, as from another tab.
    kept_earlier: list[int]

    def for_browser(self) -> dict[str, Any]:
        return {"kept_earlier": self.kept_earlier}


def save(database: Database, slug: str, token: str, batch: Batch) -> Receipt:
    """Returns once the batch is on disk."""
    run = _remembered_run(database, slug, token)
    try:
        with database.transaction() as connection:
            return _store(connection, run, batch)
    except Unauthorized:
        # That run is gone, by withdrawal or restore, but the token may have a new one.
        _remembered_run.cache_clear()
        run = _remembered_run(database, slug, token)
        with database.transaction() as connection:
            return _store(connection, run, batch)


def save_batch(session: Session, run: Run, batch: Batch) -> Receipt:
    """As part of a larger transaction."""
    return _store(session.connection(), run, batch)


@lru_cache(REMEMBERED_RUNS)
def _remembered_run(database: Database, slug: str, token: str) -> Run:
    with database.read() as session:
        return find_run(session, slug, token)


def _store(connection: Connection, run: Run, batch: Batch) -> Receipt:
    """The usual save, of new trials for an open run, takes two statements and reads nothing."""
    rows = [_trial_row(run, response) for response in batch.responses]
    if len({row["trial"] for row in rows}) < len(rows):
        raise Refusal("A trial appears more than once in this batch.")
    # Counting first also locks the participant against another process's save or withdrawal.
    who = {"who": run.participant_id, "known_as": run.label, "at": now()}
    is_open = connection.execute(COUNT_IF_OPEN, who | {"more": len(rows)}).rowcount
    if not is_open and not connection.execute(COUNT, who | {"more": len(rows)}).rowcount:
        raise unknown_run()
    added = insert_new(connection, TrialRow, rows)
    if added and not is_open:
        raise Conflict("This run has ended.", "ended")
    if batch.events:
        _store_events(connection, run, batch)
    if added == len(rows):
        return Receipt(added, [])
    connection.execute(COUNT, who | {"more": added - len(rows)})
    return Receipt(added, _differing(connection, run, rows))


def _trial_row(run: Run, response: Response) -> Row:
    trial = run.plan.trial(response.trial, response.track)
    if trial is None:
        raise Refusal(f"Trial {response.trial} is not in this run's plan.", "not_in_plan")
    score = run.design.procedure.score(run.plan, trial, response)
    stimulus = run.plan.stimuli[trial.stimulus]
    return {
        **vars(response),
        "participant_id": run.participant_id,
        "phase": trial.phase,
        "block": trial.block,
        "stimulus": trial.stimulus,
        "coordinates": " ".join(f"{value:.12g}" for value in stimulus.coordinates),
        "shown": stimulus.shown,
        "category": stimulus.category,
        "response": score.response,
        "selection": score.selection,
        "correct": score.correct,
        "received_at": now(),
    }


def _differing(connection: Connection, run: Run, rows: list[Row]) -> list[int]:
    sent = {row["trial"]: (row["entered"], row["selection"], row["rt_ms"]) for row in rows}
    held = connection.execute(
        select(TrialRow.trial, TrialRow.entered, TrialRow.selection, TrialRow.rt_ms)
        .where(TrialRow.participant_id == run.participant_id, TrialRow.trial.in_(sent))
        .order_by(TrialRow.trial)
    )
    return [number for number, *answer in held if tuple(answer) != sent[number]]


def _store_events(connection: Connection, run: Run, batch: Batch) -> None:
    own = {"participant_id": run.participant_id, "received_at": now()}
    insert_new(connection, EventRow, [vars(event) | own for event in batch.events])
    count = select(func.count()).where(EventRow.participant_id == run.participant_id)
    if connection.scalars(count).one() > MAX_EVENTS:
        raise Refusal(f"A run may record at most {MAX_EVENTS} events.", "too_many_events")
