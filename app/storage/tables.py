"""The database tables. Times are UTC."""

from datetime import UTC, datetime
from typing import ClassVar, Literal

from sqlalchemy import BigInteger, ForeignKey, Index, MetaData, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Kind = Literal["real", "pilot", "simulated"]
Status = Literal["open", "paused", "closed"]
Outcome = Literal["completed", "failed_check"]


def now() -> datetime:
    """UTC without a time zone, which both databases store and return alike."""
    return datetime.now(UTC).replace(tzinfo=None)


def owned_by(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {str: Text, Kind: Text, Status: Text, Outcome: Text}


class SettingRow(Base):
    """What all server processes must agree on, such as the secret key and the password's hash."""

    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class LoginRow(Base):
    """A browser in which the researcher is logged in."""

    __tablename__ = "logins"

    digest: Mapped[str] = mapped_column(primary_key=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class StudyRow(Base):
    __tablename__ = "studies"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    status: Mapped[Status]
    version_id: Mapped[str]  # the design in force
    revision: Mapped[int] = mapped_column(default=0)  # counts exclusions and deletions
    created_at: Mapped[datetime] = mapped_column(default=now)


class VersionRow(Base):
    """A design as it stood at one time, texts included. Never rewritten."""

    __tablename__ = "versions"

    id: Mapped[str] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(owned_by("studies.id"), index=True)
    created_at: Mapped[datetime] = mapped_column(default=now)
    document: Mapped[str] = mapped_column(deferred=True)


class ParticipantRow(Base):
    __tablename__ = "participants"
    __table_args__ = (
        Index(None, "study_id", "kind", "condition"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str] = mapped_column(unique=True)  # their name in pages and exports
    code: Mapped[str] = mapped_column(unique=True)  # private: resumes or withdraws the run
    study_id: Mapped[int] = mapped_column(owned_by("studies.id"))
    version_id: Mapped[str] = mapped_column(owned_by("versions.id"), index=True)
    kind: Mapped[Kind]
    condition: Mapped[str]
    variant: Mapped[int]  # the counterbalancing cell
    seed: Mapped[int] = mapped_column(BigInteger)
    started_at: Mapped[datetime] = mapped_column(default=now)
    last_seen_at: Mapped[datetime] = mapped_column(default=now)
    trials_planned: Mapped[int]
    trials_done: Mapped[int] = mapped_column(default=0)
    outcome: Mapped[Outcome | None]  # none while the run is open
    ended_at: Mapped[datetime | None]
    # Assessed once, when the run ends.
    accuracy: Mapped[float | None]
    learned: Mapped[bool | None]
    flags: Mapped[str] = mapped_column(default="")  # names, separated by spaces
    # A decision by hand stands, whatever the rules say.
    exclusion_reason: Mapped[str | None]  # none for someone who is included
    decided_by_hand: Mapped[bool] = mapped_column(default=False)


class PlanRow(Base):
    """The plan as issued, so that a later release cannot change a run that is under way."""

    __tablename__ = "plans"

    participant_id: Mapped[int] = mapped_column(owned_by("participants.id"), primary_key=True)
    document: Mapped[str]


class TokenRow(Base):
    __tablename__ = "tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    participant_id: Mapped[int] = mapped_column(owned_by("participants.id"), index=True)
    # False if it was obtained with a recruiter ID alone: it may go on, but not look back or delete.
    owner: Mapped[bool]


class RecruiterIdRow(Base):
    __tablename__ = "recruiter_ids"
    __table_args__ = (UniqueConstraint("study_id", "recruiter_id"),)

    participant_id: Mapped[int] = mapped_column(owned_by("participants.id"), primary_key=True)
    study_id: Mapped[int] = mapped_column(owned_by("studies.id"))
    recruiter_id: Mapped[str]


class TrialRow(Base):
    """Appended once and never rewritten."""

    __tablename__ = "trials"
    __table_args__ = ({"sqlite_with_rowid": False},)

    participant_id: Mapped[int] = mapped_column(owned_by("participants.id"), primary_key=True)
    trial: Mapped[int] = mapped_column(primary_key=True)
    phase: Mapped[str]
    block: Mapped[int]  # counted from 1 within the phase
    stimulus: Mapped[str]
    coordinates: Mapped[str]  # model coordinates, separated by spaces
    shown: Mapped[str]  # the stimulus in physical terms, such as the color displayed
    category: Mapped[str | None]
    entered: Mapped[str | None]  # the key or the text, as the browser reported it
    response: Mapped[str | None]  # the category or term that it stands for
    selection: Mapped[str | None]  # the stimuli picked, as NAME=SHOWN, separated by spaces
    correct: Mapped[bool | None]
    rt_ms: Mapped[float | None]
    onset_ms: Mapped[float | None]
    shown_ms: Mapped[float | None]
    input: Mapped[str | None]
    interrupted: Mapped[bool]
    pixel_ratio: Mapped[float | None]
    received_at: Mapped[datetime]


class EventRow(Base):
    """Whatever a run records besides trials: attempts at the check, answers, calibration."""

    __tablename__ = "events"

    participant_id: Mapped[int] = mapped_column(owned_by("participants.id"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
    received_at: Mapped[datetime]


class WithdrawalRow(Base):
    """All that remains of someone who withdrew, so that no backup can bring them back."""

    __tablename__ = "withdrawals"

    label: Mapped[str] = mapped_column(primary_key=True)
    study_id: Mapped[int | None] = mapped_column(ForeignKey("studies.id", ondelete="SET NULL"))
    kind: Mapped[Kind]


class ErasureRow(Base):
    """A deletion whose traces in the files have yet to be removed."""

    __tablename__ = "erasures"

    requested_at: Mapped[datetime] = mapped_column(primary_key=True)


class UploadRow(Base):
    """One file of a data set that a researcher brought from elsewhere."""

    __tablename__ = "uploads"

    data_set: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    filename: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    content: Mapped[bytes] = mapped_column(deferred=True)


class ResultRow(Base):
    """The cached result of a job, and how far its latest run has come."""

    __tablename__ = "results"

    key: Mapped[str] = mapped_column(primary_key=True)
    study_id: Mapped[int | None] = mapped_column(owned_by("studies.id"), index=True)
    ticket: Mapped[str] = mapped_column(index=True)  # names the run that may write here
    fingerprint: Mapped[str]  # of the data that this run started from
    running: Mapped[bool]
    fraction: Mapped[float]
    note: Mapped[str]
    error: Mapped[str | None]
    updated_at: Mapped[datetime]
    payload: Mapped[str | None]
