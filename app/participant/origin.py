"""How a run began. Its browser keeps a copy, from which a run that the server lost is rebuilt."""

import hashlib
from random import Random

from pydantic import Field, NaiveDatetime
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.design.document import NO_NUL, Document
from app.errors import Refusal
from app.participant.enrollment import CODE_LENGTH, random_letters, recruited
from app.participant.run import Run, token_digest
from app.quality.exclusions import decide
from app.storage.database import Database
from app.storage.tables import (
    EventRow,
    Kind,
    ParticipantRow,
    PlanRow,
    RecruiterIdRow,
    TokenRow,
    VersionRow,
    now,
)
from app.storage.withdrawn import withdrawn_labels
from app.studies.changes import lock_study
from app.studies.erased import erased_since
from app.studies.study import Study
from app.tasks.plan import Plan
from app.tasks.procedure import Procedure


class Origin(Document):
    label: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9-]{0,59}$")
    code: str | None = Field(pattern=rf"^[A-Z]{{{CODE_LENGTH}}}$")
    """None in a browser that came back with a recruiter ID alone."""
    recruiter_id: str | None = Field(pattern=r"^[A-Za-z0-9]{1,200}$")
    kind: Kind
    version: str = Field(max_length=64, pattern=NO_NUL)
    condition: int = Field(ge=0)
    """Its place, since participants never see its name."""
    variant: int = Field(ge=0)
    seed: int = Field(ge=0, lt=2**63)
    started_at: NaiveDatetime
    digest: str = Field(max_length=64)
    """Of the procedure and the plan, which shows that the seed still gives the same trials."""


def origin_of(run: Run, participant: ParticipantRow, recruiter_id: str | None) -> Origin:
    procedure = run.design.procedure
    return Origin.model_construct(
        label=run.label,
        code=participant.code if run.owner else None,
        recruiter_id=recruiter_id,
        kind=participant.kind,
        version=participant.version_id,
        condition=procedure.condition_names.index(participant.condition),
        variant=participant.variant,
        seed=participant.seed,
        started_at=participant.started_at,
        digest=_digest(procedure, run.plan),
    )


def was_deleted(database: Database, slug: str, origin: Origin) -> bool:
    """On purpose, by the participant or the researcher."""
    with database.read() as session:
        erased = erased_since(session, slug, origin.kind, origin.started_at)
    return erased or origin.label in withdrawn_labels(database)


def bring_back(session: Session, study: Study, token: str, origin: Origin) -> None:
    """Let an unknown token reach its run again. The run itself is rebuilt if it is gone too."""
    lock_study(session, study.id)
    named = select(ParticipantRow).where(
        (ParticipantRow.label == origin.label) | (ParticipantRow.code == origin.code)
    )
    row = session.scalars(named).first() or _rebuild(session, study, origin)
    if (row.study_id, row.label, row.seed) != (study.id, origin.label, origin.seed):
        raise Refusal("Its label or its private code is someone else's.")
    owner = row.code == origin.code
    session.merge(TokenRow(digest=token_digest(token), participant_id=row.id, owner=owner))


def _rebuild(session: Session, study: Study, origin: Origin) -> ParticipantRow:
    procedure = study.design.procedure
    plan = _same_plan(procedure, origin)
    version = session.get(VersionRow, origin.version)
    row = ParticipantRow(
        label=origin.label,
        code=origin.code or random_letters(CODE_LENGTH),
        study_id=study.id,
        version_id=version.id if version and version.study_id == study.id else study.version_id,
        kind=origin.kind,
        condition=procedure.condition_names[origin.condition],
        variant=origin.variant,
        seed=origin.seed,
        started_at=origin.started_at,
        trials_planned=plan.length,
    )
    session.add(row)
    session.flush()
    own = {"participant_id": row.id}
    session.add(PlanRow(document=plan.model_dump_json(), **own))
    session.add(EventRow(name="rebuilt", value=origin.version, received_at=now(), **own))
    if origin.recruiter_id and (other := recruited(session, study, origin.recruiter_id)):
        decide(session, row, f"The same person as {other.label}", study.design.analysis.exclude)
    elif origin.recruiter_id:
        session.add(RecruiterIdRow(study_id=study.id, recruiter_id=origin.recruiter_id, **own))
    return row


def _same_plan(procedure: Procedure, origin: Origin) -> Plan:
    conditions = procedure.condition_names
    if origin.condition < len(conditions) and origin.variant < procedure.variants:
        plan = procedure.plan(conditions[origin.condition], origin.variant, Random(origin.seed))
        if _digest(procedure, plan) == origin.digest:
            return plan
    raise Refusal(
        "Its run is not here, and cannot be rebuilt: the study's procedure is not the one that "
        "this person went through. Put that design back, then import the file again."
    )


def _digest(procedure: Procedure, plan: Plan) -> str:
    return hashlib.sha256(procedure.digest + plan.model_dump_json().encode()).hexdigest()
