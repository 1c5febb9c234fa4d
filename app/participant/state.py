"""What the browser is told: about the study before consent, and about its run after."""

from dataclasses import asdict
from textwrap import wrap
from typing import Any

from sqlalchemy.orm import Session

from app.design.design import Design
from app.errors import Refusal
from app.participant.assignment import filled_cells
from app.participant.ending import stored_events, stored_trials
from app.participant.enrollment import require_room
from app.participant.run import Run
from app.recruit.recruiters import Exit
from app.storage.tables import Kind, ParticipantRow, RecruiterIdRow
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
        "version": study.version_id,
        "kind": kind,
        "task": design.procedure.task,
        "minutes": round(design.procedure.minutes),
        "devices": design.procedure.devices,
        "recruiter_id": recruiter_id,
        "obstacle": obstacle,
        "exits": {
            "no_consent": _exit(recruitment.exit("no_consent")),
            "wrong_device": _exit(recruitment.exit("wrong_device")),
        },
        "texts": design.wording.for_browser(),
    }


def run_state(session: Session, slug: str, run: Run) -> dict[str, Any]:
    participant = session.get_one(ParticipantRow, run.participant_id)
    trials, events = stored_trials(session, run), stored_events(session, run)
    state = {
        "participant": run.label,
        "kind": participant.kind,
        "owner": run.owner,
        "code": "-".join(wrap(participant.code, 4)) if run.owner else None,
        "outcome": participant.outcome,
        **_script(run.design, run),
        "stored": [trial.trial for trial in trials],
        "events": {name: value if run.owner else None for name, value in events.items()},
        "passed": _passed_phases(run, {trial.trial for trial in trials if trial.correct}),
    }
    if run.owner:
        state["answers"] = {
            trial.trial: {"entered": trial.entered, "correct": trial.correct} for trial in trials
        }
    if participant.outcome:
        recruited = session.get(RecruiterIdRow, run.participant_id)
        recruitment = find_study(session, slug).design.recruitment
        recruiter_id = recruited.recruiter_id if recruited else None
        state["exit"] = _exit(recruitment.exit(participant.outcome, recruiter_id))
        if run.owner:
            state["debrief"] = run.design.procedure.debrief(run.plan, trials)
    return state


def _script(design: Design, run: Run) -> dict[str, Any]:
    return {
        "texts": design.wording.for_browser(),
        "check": design.check.model_dump(),
        "questions": [question.model_dump() for question in design.questions],
        "blocks": [
            block.model_dump() | {"first": numbers.start}
            for block, numbers in run.plan.numbered_blocks()
        ],
        "script": design.procedure.script(run.plan),
    }


def _passed_phases(run: Run, correct: set[int]) -> list[str]:
    return [
        block.phase
        for block, numbers in run.plan.numbered_blocks()
        if block.pass_mark is not None and len(correct.intersection(numbers)) >= block.pass_mark
    ]


def _exit(exit: Exit | None) -> dict[str, Any] | None:
    return asdict(exit) if exit else None
