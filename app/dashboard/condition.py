"""All that is known of one condition, as the figures need it."""

from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from app.dashboard.board import Board
from app.dashboard.grids import Answers, answers_on, observed_grid
from app.dashboard.response_times import ResponseTimes
from models.analysis import ConditionAnalysis
from models.counts import Counts, Floats
from models.registry import MODELS
from models.results import Fit

COLOR_MODEL = "gaussian"
# With fewer people, the variation between them is itself too uncertain to rely on.
FEW_PEOPLE = 5
PATCHY = 0.8


@dataclass(frozen=True, eq=False)
class Condition:
    name: str
    board: Board
    analysis: ConditionAnalysis
    times: ResponseTimes | None = None
    alcove: Fit | None = None
    kind: str = ""  # of participant

    @property
    def counts(self) -> Counts:
        return self.analysis.counts

    @cached_property
    def answers(self) -> Answers:
        return answers_on(self.board, self.counts, self.analysis.observed)

    @cached_property
    def observed_grid(self) -> Markup:
        return observed_grid(self.board, self.answers)

    @cached_property
    def people(self) -> int | None:
        """How many answered at test. A table of totals does not say."""
        answered = int(self.counts.responses.any(axis=(1, 2)).sum())
        return answered if self.counts.participants else None

    @property
    def is_thin(self) -> bool:
        return self.people is not None and self.people < FEW_PEOPLE

    @property
    def responses(self) -> int:
        return int(self.answers.trials.sum())

    @property
    def is_patchy(self) -> bool:
        """Whether people met different stimuli, as when a file comes from an adaptive test."""
        met = self.counts.responses.sum(axis=2) > 0
        met = met[met.any(axis=1)][:, met.any(axis=0)]
        return bool(met.sum() < PATCHY * met.size)

    @property
    def main(self) -> Fit | None:
        return next(iter(self.side_by_side), None)

    @property
    def side_by_side(self) -> list[Fit]:
        """The main model's pooled fit, and the normalized Gaussian's."""
        fits = (fit for fit in self.analysis.pooled.values() if not _is_of_training(fit))
        return [fit for place, fit in enumerate(fits) if place == 0 or fit.model == COLOR_MODEL]

    def leaves_open(self, parameter: str) -> bool:
        return self.main is not None and parameter in self.main.undetermined

    def predicted(self, fit: Fit) -> Floats:
        return self.board.by_cell(self.counts, fit.predicted)


def _is_of_training(fit: Fit) -> bool:
    """Such a fit predicts trials, which no grid of stimuli can show."""
    return fit.model in MODELS and MODELS[fit.model].phase == "training"
