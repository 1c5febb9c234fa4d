"""What the browser is told: about the study before consent, and about its run after."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC
from textwrap import wrap
from typing import Any

from sqlalchemy.orm import Session

from app.design.design import Design
from app.errors import Refusal
from app.participant.assignment import filled_cells
from app.participant.ending import stored_events, stored_trials
from app.participant.enrollment import require_room
from app.participant.origin import origin_of
from app.participant.run import Run
from app.recruit.recruiters import Exit
from app.storage.tables import Kind, ParticipantRow, RecruiterIdRow, TrialRow
from app.studies.study import Study, find_study


def welcome(session: Session, study: Study, kind: Kind, given_id: str | None) -> dict[str, Any]:
    design, recruitment = study.design, study.design.recruitment
    recruiter_id = obstacle = None
    if kind == "real":
        try:
            recruiter_id = recruitment.checked_id(given_id)
            require_room(study, filled_cells(session, study, kind))
        except Refusal as refusal:
            obstacle = refusal.code
    return {
        "study": study.slug,
        "title": design.title,
        "version": study.version_id,
        "kind": kind,
        "task": design.procedure.task,
        "minutes": max(round(design.procedure.minutes), 1),
        "devices": design.procedure.devices,
        "recruiter": recruitment.recruiter.title if recruitment.recruiter else None,
        "recruiter_id": recruiter_id,
        "obstacle": obstacle,
        "exits": {
            "no_consent": _exit(recruitment.exit("no_consent")),
            "wrong_device": _exit(recruitment.exit("wrong_device")),
        },
        "texts": _texts(design),
    }


def run_state(session: Session, slug: str, run: Run) -> dict[str, Any]:
    participant = session.get_one(ParticipantRow, run.participant_id)
    trials, events = stored_trials(session, run), stored_events(session, run)
    recruited = session.get(RecruiterIdRow, run.participant_id)
    recruiter_id = recruited.recruiter_id if recruited else None
    state = {
        "participant": run.label,
        # As text, since a browser would round the seed.
        "origin": origin_of(run, participant, recruiter_id).model_dump_json(),
        "kind": participant.kind,
        "owner": run.owner,
        "code": "-".join(wrap(participant.code, 4)) if run.owner else None,
        "outcome": participant.outcome,
        "texts": _texts(run.design, with_debrief=participant.outcome == "completed"),
        "check": run.design.check.model_dump(),
        "questions": [question.model_dump() for question in run.design.questions],
        "blocks": _blocks(run, {trial.trial for trial in trials if trial.correct}),
        "script": run.design.procedure.script(run.plan),
        "stored": [trial.trial for trial in trials],
        "events": {name: value if run.owner else None for name, value in events.items()},
        "last_active_ms": _last_active_ms(participant, trials),
    }
    if run.owner:
        state["answers"] = {
            trial.trial: {"entered": trial.entered, "correct": trial.correct} for trial in trials
        }
    if participant.outcome:
        recruitment = find_study(session, slug).design.recruitment
        state["exit"] = _exit(recruitment.exit(participant.outcome, recruiter_id))
        if run.owner:
            state["debrief"] = run.design.procedure.debrief(run.plan, trials)
    return state


def _texts(design: Design, with_debrief: bool = False) -> dict[str, Mapping[str, str]]:
    """The debrief may give away what the study is about, or hold a code for credit."""
    texts = design.wording.for_browser()
    pages = {
        name: page for name, page in texts["pages"].items() if with_debrief or name != "debrief"
    }
    return texts | {"pages": pages}


def _blocks(run: Run, correct: set[int]) -> list[dict[str, Any]]:
    """`correct` counts toward a block's pass mark, and is 0 where there is none."""
    return [
        block.model_dump()
        | {
            "first": numbers.start,
            "correct": len(correct.intersection(numbers)) if block.pass_mark is not None else 0,
        }
        for block, numbers in run.plan.numbered_blocks()
    ]


def _last_active_ms(participant: ParticipantRow, trials: Sequence[TrialRow]) -> float:
    """When the last response was given, which may be long before it arrived."""
    given = [trial.onset_ms + (trial.rt_ms or 0) for trial in trials if trial.onset_ms]
    return max(given, default=participant.started_at.replace(tzinfo=UTC).timestamp() * 1000)


def _exit(exit: Exit | None) -> dict[str, Any] | None:
    return asdict(exit) if exit else None
