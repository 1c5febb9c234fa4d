"""Storing responses: all of a batch or none of it, and each trial once however often it is sent."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.errors import Conflict, Refusal
from app.participant.run import Run, lock_participant
from app.storage.database import insert_new
from app.storage.tables import EventRow, TrialRow, now
from app.tasks.messages import MAX_EVENTS, Batch, Response


@dataclass(frozen=True)
class Receipt:
    """The server holds everything in the batch."""

    # Trials for which it keeps an earlier, different response, as from another tab.
    kept_earlier: list[int]


def save_batch(session: Session, run: Run, batch: Batch) -> Receipt:
    rows = {response.trial: trial_row(run, response) for response in batch.responses}
    if len(rows) < len(batch.responses):
        raise Refusal("A trial appears more than once in this batch.")
    participant = lock_participant(session, run)
    held = session.execute(
        select(TrialRow.trial, TrialRow.entered, TrialRow.rt_ms).where(
            TrialRow.participant_id == run.participant_id, TrialRow.trial.in_(rows)
        )
    )
    kept_earlier = []
    for number, entered, rt_ms in held:
        row = rows.pop(number)
        if (row["entered"], row["rt_ms"]) != (entered, rt_ms):
            kept_earlier.append(number)
    if rows and participant.outcome:
        raise Conflict("This run has ended.", "ended")
    insert_new(session, TrialRow, list(rows.values()))
    participant.trials_done += len(rows)
    participant.last_seen_at = now()
    if batch.events:
        _save_events(session, run, batch)
    return Receipt(kept_earlier)


def trial_row(run: Run, response: Response) -> dict[str, Any]:
    trial = run.plan.trials.get(response.trial)
    if trial is None:
        raise Refusal(f"Trial {response.trial} is not in this run's plan.", "not_in_plan")
    score = run.design.procedure.score(run.plan, trial, response)
    stimulus = run.plan.stimuli[trial.stimulus]
    return {
        **dict(response),
        "participant_id": run.participant_id,
        "phase": trial.phase,
        "block": trial.block,
        "stimulus": trial.stimulus,
        "coordinates": " ".join(f"{value:.12g}" for value in stimulus.coordinates),
        "shown": stimulus.shown,
        "category": stimulus.category,
        "response": score.response,
        "selection": None if response.selection is None else " ".join(response.selection),
        "correct": score.correct,
        "received_at": now(),
    }


def _save_events(session: Session, run: Run, batch: Batch) -> None:
    own = {"participant_id": run.participant_id, "received_at": now()}
    insert_new(session, EventRow, [dict(event) | own for event in batch.events])
    count = select(func.count()).where(EventRow.participant_id == run.participant_id)
    if session.scalars(count).one() > MAX_EVENTS:
        raise Refusal(f"A run may record at most {MAX_EVENTS} events.", "too_many_events")
