"""Starting a run at consent, and getting back into one. Each function is safe to repeat."""

import secrets
from random import Random

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import Conflict, NotFound
from app.participant.assignment import Cells, filled_cells, least_filled
from app.participant.run import Run, find_run, token_digest
from app.storage.tables import (
    Kind,
    ParticipantRow,
    PlanRow,
    RecruiterIdRow,
    TokenRow,
    VersionRow,
)
from app.studies.changes import lock_study
from app.studies.study import Study, design_of, find_study

# No vowels, and no letter that looks like a digit: codes are read aloud and typed.
LETTERS = "BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 16
LABEL_LENGTH = 8


def enroll(
    session: Session,
    study: Study,
    token: str,
    kind: Kind = "real",
    recruiter_id: str | None = None,
    version_id: str | None = None,
) -> Run:
    """Start a run, or carry on the one that this token or recruiter ID has.

    `version_id` names the version whose consent text was on the screen.
    """
    lock_study(session, study.id)
    study = find_study(session, study.slug)
    digest = token_digest(token)
    if session.get(TokenRow, digest):
        return find_run(session, study.slug, token)
    recruiter_id = study.design.recruitment.checked_id(recruiter_id) if kind == "real" else None
    if recruiter_id and (earlier := recruited(session, study, recruiter_id)):
        if earlier.outcome:
            raise Conflict("You have already taken part in this study.", "already_finished")
        session.add(TokenRow(digest=digest, participant_id=earlier.id, owner=False))
        return find_run(session, study.slug, token)
    cells = filled_cells(session, study, kind)
    if kind == "real":
        require_room(study, cells)
    if version_id:
        _require_same_procedure(session, study, version_id)
    run = add_participant(session, study, kind, cells, secrets.randbits(63), version_id)
    session.add(TokenRow(digest=digest, participant_id=run.participant_id, owner=True))
    if recruiter_id:
        session.add(
            RecruiterIdRow(
                participant_id=run.participant_id, study_id=study.id, recruiter_id=recruiter_id
            )
        )
    return run


def add_participant(
    session: Session,
    study: Study,
    kind: Kind,
    cells: Cells,
    seed: int,
    version_id: str | None = None,
    label: str | None = None,
) -> Run:
    """Assign someone, count them in `cells`, and issue their plan. The caller locks the study."""
    condition, variant = least_filled(study, cells, Random(f"assignment {seed}"))
    cells[condition, variant] += 1
    plan = study.design.procedure.plan(condition, variant, Random(seed))
    participant = ParticipantRow(
        label=label or random_letters(LABEL_LENGTH),
        code=random_letters(CODE_LENGTH),
        study_id=study.id,
        version_id=version_id or study.version_id,
        kind=kind,
        condition=condition,
        variant=variant,
        seed=seed,
        trials_planned=plan.length,
    )
    session.add(participant)
    session.flush()
    session.add(PlanRow(participant_id=participant.id, document=plan.model_dump_json()))
    design = design_of(session, participant.version_id)
    return Run(participant.id, participant.label, study.id, design, plan)


def require_room(study: Study, cells: Cells) -> None:
    if study.status != "open":
        raise Conflict(f"This study is {study.status}.", study.status)
    target = study.design.recruitment.target
    if target is not None and cells.total() >= target:
        raise Conflict("This study has all the participants that it needs.", "full")


def resume_with_code(session: Session, study: Study, token: str, code: str) -> Run:
    lock_study(session, study.id)
    letters = "".join(letter for letter in code.upper() if letter.isalnum())
    participant_id = session.scalar(
        select(ParticipantRow.id).where(
            ParticipantRow.study_id == study.id, ParticipantRow.code == letters
        )
    )
    if participant_id is None:
        raise NotFound("No run of this study has that code.", "bad_code")
    digest = token_digest(token)
    held = session.get(TokenRow, digest)
    if held and held.participant_id != participant_id:
        # Responses that are still on their way under this token must not land in the other run.
        raise Conflict("This token belongs to another run. Make a new one.", "token_in_use")
    session.merge(TokenRow(digest=digest, participant_id=participant_id, owner=True))
    return find_run(session, study.slug, token)


def recruited(session: Session, study: Study, recruiter_id: str) -> ParticipantRow | None:
    return session.scalar(
        select(ParticipantRow)
        .join(RecruiterIdRow)
        .where(RecruiterIdRow.study_id == study.id, RecruiterIdRow.recruiter_id == recruiter_id)
    )


def _require_same_procedure(session: Session, study: Study, version_id: str) -> None:
    version = session.get(VersionRow, version_id)
    if (
        version is None
        or version.study_id != study.id
        or design_of(session, version_id).procedure != study.design.procedure
    ):
        raise Conflict("The study has changed since this page was loaded. Reload it.", "changed")


def random_letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))
