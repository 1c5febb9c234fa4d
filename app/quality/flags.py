"""Flags: signs that a run may not be usable. A flag alone excludes nobody."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from app.storage.tables import TrialRow

Flag = Literal["chance", "fast", "same_key", "left_tab", "failed_check", "color_screen"]

COMMON_FLAGS: tuple[Flag, ...] = ("fast", "left_tab", "failed_check")

FAST_MS = 200
FAST_SHARE = 0.1
INTERRUPTIONS = 3


@dataclass(frozen=True)
class Meaning:
    title: str
    rule: str


FLAGS: Mapping[Flag, Meaning] = {
    "chance": Meaning(
        "Chance-level accuracy",
        "Trained stimuli were not answered better than by guessing, from the second half of "
        "training on (one-sided binomial test, 5%).",
    ),
    "fast": Meaning(
        "Implausibly fast", f"More than {FAST_SHARE:.0%} of the responses took under {FAST_MS} ms."
    ),
    "same_key": Meaning(
        "Long run of one key",
        "One key was pressed more often in a row than 1 in 1,000 attentive runs would have it.",
    ),
    "left_tab": Meaning("Left the tab", f"{INTERRUPTIONS} or more trials were interrupted."),
    "failed_check": Meaning("Failed the check", "The comprehension check was failed twice."),
    "color_screen": Meaning("Failed the color screen", "The color-vision screen was not passed."),
}


@dataclass(frozen=True)
class Assessment:
    flags: frozenset[Flag] = frozenset()
    accuracy: float | None = None
    learned: bool | None = None


def common_flags(trials: Sequence[TrialRow], events: Mapping[str, str]) -> frozenset[Flag]:
    """The flags that mean the same in every task."""
    times = [trial.rt_ms for trial in trials if trial.rt_ms is not None]
    failed = [
        name for name, value in events.items() if name.startswith("check.") and value == "failed"
    ]
    raised: dict[Flag, bool] = {
        "fast": sum(time < FAST_MS for time in times) > FAST_SHARE * len(times),
        "left_tab": sum(trial.interrupted for trial in trials) >= INTERRUPTIONS,
        "failed_check": len(failed) >= 2,
    }
    return frozenset(flag for flag, is_raised in raised.items() if is_raised)
