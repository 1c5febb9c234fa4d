"""Ending a run. It counts as completed only once every trial is stored."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from app.errors import Conflict, Refusal
from app.participant.run import Run, lock_participant
from app.quality.exclusions import reason_by_rule
from app.quality.flags import common_flags
from app.storage.tables import EventRow, Outcome, StudyRow, TrialRow, now
from app.studies.study import design_of

TRIALS = select(TrialRow).filter_by(participant_id=bindparam("who")).order_by(TrialRow.trial)
EVENTS = select(EventRow.name, EventRow.value).filter_by(participant_id=bindparam("who"))


def end_run(session: Session, run: Run, outcome: Outcome) -> None:
    participant = lock_participant(session, run)
    if participant.outcome:
        return
    trials, events = stored_trials(session, run), stored_events(session, run)
    flags = common_flags(trials, events)
    if outcome == "completed":
        missing = run.plan.missing({trial.trial: trial.correct for trial in trials})
        if missing:
            raise Conflict(
                f"{len(missing)} trials are missing, from {missing[0]} on.", "incomplete"
            )
    elif trials or "failed_check" not in flags or run.design.check.attempts is None:
        raise Refusal("This run was not stopped by the comprehension check.")
    assessment = run.design.procedure.assess(run.plan, trials, events)
    participant.outcome = outcome
    participant.ended_at = participant.last_seen_at = now()
    participant.accuracy = assessment.accuracy
    participant.learned = assessment.learned
    participant.flags = " ".join(sorted(flags | assessment.flags))
    if not participant.decided_by_hand:
        current = design_of(session, session.get_one(StudyRow, run.study_id).version_id)
        participant.exclusion_reason = reason_by_rule(participant.flags, current.analysis.exclude)


def stored_trials(session: Session, run: Run) -> Sequence[TrialRow]:
    return session.scalars(TRIALS, {"who": run.participant_id}).all()


def stored_events(session: Session, run: Run) -> dict[str, str]:
    return dict(session.execute(EVENTS, {"who": run.participant_id}).all())
