"""The trial table. Its one list of columns gives the CSV, the codebook and the manual."""

from functools import partial

from app.design.design import Design
from app.export.columns import Column
from app.storage.tables import ParticipantRow, TrialRow

WHO = (
    Column("participant", "A random label, which says nothing of who it is.", ParticipantRow.label),
    Column("condition", "The condition that the participant was in.", ParticipantRow.condition),
)
STANDING = (
    Column("kind", "real, pilot or simulated. A file holds one kind.", ParticipantRow.kind),
    Column(
        "finished",
        "Whether the participant completed the study.",
        ParticipantRow.outcome.is_not_distinct_from("completed"),
    ),
    Column(
        "excluded",
        "Whether the researcher left the participant out, by rule or by hand.",
        ParticipantRow.exclusion_reason.is_not(None),
    ),
    Column("exclusion_reason", "Why, if so.", ParticipantRow.exclusion_reason),
    Column(
        "learned",
        "Whether trained stimuli were answered better than by guessing. Empty if not assessed.",
        ParticipantRow.learned,
    ),
)


def trial_columns(design: Design) -> list[Column]:
    return [
        *WHO,
        Column("phase", "The part of the task, such as training or test.", TrialRow.phase),
        Column("trial", "The trial's number, from 1 across all phases.", TrialRow.trial),
        Column("block", "The block's number, from 1 within the phase.", TrialRow.block),
        Column("stimulus", "The stimulus's name in the design.", TrialRow.stimulus),
        *_coordinates(design),
        Column("category", "The stimulus's trained category. Empty if none.", TrialRow.category),
        Column(
            "response",
            "The category or term answered, whichever key or name stood for it. Empty if missed.",
            TrialRow.response,
        ),
        Column(
            "correct",
            "Whether the response is the trained category. Empty if either is.",
            TrialRow.correct,
        ),
        Column("rt_ms", "From stimulus onset to response.", TrialRow.rt_ms, _rounded, "ms"),
        *STANDING,
        Column("entered", "The key's position, or the text as typed.", TrialRow.entered),
        Column("selection", "The stimuli picked, separated by spaces.", TrialRow.selection),
        Column("shown", "The stimulus in physical terms, as it was displayed.", TrialRow.shown),
        Column(
            "onset_ms",
            "Stimulus onset on the participant's clock, since 1970.",
            TrialRow.onset_ms,
            _rounded,
            "ms",
        ),
        Column("shown_ms", "How long the stimulus was shown.", TrialRow.shown_ms, _rounded, "ms"),
        Column("input", "keyboard, mouse, touch or pen.", TrialRow.input),
        Column("interrupted", "Whether the tab was left during the trial.", TrialRow.interrupted),
        Column(
            "pixel_ratio", "Device pixels per CSS pixel; zoom changes it.", TrialRow.pixel_ratio
        ),
        Column("received_at", "When the server stored the trial, in UTC.", TrialRow.received_at),
    ]


def _coordinates(design: Design) -> list[Column]:
    """dim_* are what models are fitted to, so measured coordinates take the levels' place."""
    measured = design.analysis.coordinates
    dimensions = list(enumerate(design.procedure.dimensions))
    levels = [
        Column(
            f"{'level' if measured else 'dim'}_{name}",
            f"The stimulus's coordinate on {name}, as designed.",
            TrialRow.coordinates,
            partial(_level, place),
        )
        for place, name in dimensions
    ]
    return [
        Column(
            f"dim_{name}",
            f"The stimulus's measured coordinate on {name}.",
            TrialRow.stimulus,
            {stimulus: point[place] for stimulus, point in measured.items()}.get,
        )
        for place, name in dimensions
        if measured
    ] + levels


def _level(place: int, coordinates: str) -> float:
    return float(coordinates.split()[place])


def _rounded(milliseconds: float) -> float:
    """No browser's clock is finer than a microsecond."""
    return round(milliseconds, 3)
