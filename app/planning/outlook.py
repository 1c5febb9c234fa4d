"""What the planner finds: what each size of study will give."""

from app.design.document import Document


class Contrast(Document):
    """The difference that power is about."""

    parameter: str
    first: str
    second: str
    first_value: float
    second_value: float

    def __str__(self) -> str:
        second = f"in {self.second}" if self.second != self.first else "in a second group"
        return (
            f"a typical {self.parameter} of {self.first_value:.3g} in {self.first} "
            f"against {self.second_value:.3g} {second}"
        )


class Option(Document):
    """One size of study. Errors are root mean squares, by condition, and those of c are in logs."""

    participants: int  # in each condition
    trials: int  # at test
    minutes: float  # for each participant
    power: float
    recovery: dict[str, float]
    person_errors: dict[str, dict[str, float]]
    group_errors: dict[str, dict[str, float | None]]  # None for an undetermined parameter


class Outlook(Document):
    trials: int  # in the design as it stands
    crowd: int  # people simulated for each condition and number of trials
    parameters: tuple[str, ...]
    assumed: dict[str, dict[str, float]]  # by condition: typical values and spreads
    source: str  # of the assumptions, as a sentence
    contrast: Contrast
    options: tuple[Option, ...]
    warnings: tuple[str, ...]

    @property
    def groups(self) -> int:
        """A difference within a study's only condition takes a second group."""
        return len(self.assumed) + (self.contrast.first == self.contrast.second)

    @property
    def trial_counts(self) -> list[int]:
        return sorted({option.trials for option in self.options})
