"""A run, and the tokens that reach it. Browsers make their own, so starting is repeatable."""

import hashlib
import re
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from app.design.design import Design
from app.errors import Unauthorized
from app.storage.tables import ParticipantRow, PlanRow, StudyRow, TokenRow
from app.studies.study import design_of
from app.tasks.plan import Plan

# Building a statement takes longer than running it, so those that a whole hall needs are constants.
BY_TOKEN = (
    select(ParticipantRow, PlanRow.document, TokenRow.owner, StudyRow.slug)
    .select_from(TokenRow)
    .join(ParticipantRow)
    .join(PlanRow)
    .join(StudyRow, StudyRow.id == ParticipantRow.study_id)
    .where(TokenRow.digest == bindparam("digest"))
)


@dataclass(frozen=True)
class Run:
    """What never changes about a run."""

    participant_id: int
    label: str
    study_id: int
    design: Design  # the version that the participant agreed to
    plan: Plan
    owner: bool = True


def token_digest(token: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{48,128}", token):
        raise Unauthorized("A token is 48 to 128 random hexadecimal digits.", "bad_token")
    return hashlib.sha256(token.encode()).hexdigest()


def unknown_run() -> Unauthorized:
    return Unauthorized("This token belongs to no run of this study.", "no_run")


def find_run(session: Session, slug: str, token: str) -> Run:
    found = session.execute(BY_TOKEN, {"digest": token_digest(token)}).one_or_none()
    if found is None or found.slug != slug:
        raise unknown_run()
    participant, document, owner, _ = found
    design = design_of(session, participant.version_id)
    plan = Plan.model_validate_json(document)
    return Run(participant.id, participant.label, participant.study_id, design, plan, owner)


def lock_participant(session: Session, run: Run) -> ParticipantRow:
    """Raises if the participant has withdrawn since the run was looked up."""
    row = select(ParticipantRow).where(ParticipantRow.label == run.label).with_for_update()
    participant = session.scalar(row.execution_options(populate_existing=True))
    if participant is None:
        raise unknown_run()
    return participant
