"""How often the comparison of models will single out the GCM, when it is true."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..counts import Counts, Floats
from ..errors import InputError
from ..estimation import Estimation
from ..inference.comparison import NEGLIGIBLE
from ..inference.quantiles import student
from ..registry import MODELS, STATIC_MODELS

STUDIES = 1000
MOST_PEOPLE = 500


@dataclass(frozen=True, eq=False)
class Contest:
    rivals: tuple[str, ...]  # their titles
    leads: Floats  # (R, P) the GCM's over each rival, for each person, in half AIC

    @property
    def closest(self) -> str:
        clearness = self.leads.mean(axis=1) / (self.leads.std(axis=1) + 1e-9)
        return self.rivals[int(clearness.argmin())]

    def chance_of_winning(self, people: int) -> float:
        """The share of studies, drawn from the crowd, in which it is clearly ahead of them all."""
        return float(self._chances[people - 2])

    @cached_property
    def _chances(self) -> Floats:
        """For 2 to `MOST_PEOPLE` people: each study is followed as it grows."""
        drawn = np.random.default_rng(0).integers(self.leads.shape[1], size=(STUDIES, MOST_PEOPLE))
        people = np.arange(2, MOST_PEOPLE + 1)
        ahead = np.ones((STUDIES, len(people)), bool)
        for lead in self.leads:
            totals, squares = (own[drawn].cumsum(axis=1)[:, 1:] for own in (lead, lead**2))
            variances = np.maximum(squares - totals**2 / people, 0) / (people - 1)
            margins = student(people - 1) * np.sqrt(people * variances)
            ahead &= totals > np.maximum(margins, NEGLIGIBLE)
        chances: Floats = ahead.mean(axis=0)
        return chances


def contest(counts: Counts) -> Contest:
    """Fits the default models to each person, as the analysis of a study does."""
    main, *others = (MODELS[name] for name in STATIC_MODELS)
    own = _half_aic(Estimation(main, counts))
    leads = {}
    for model in others:
        try:
            rival = Estimation(model, counts)
        except InputError:
            continue  # It is too large for this design, so the analysis leaves it out too.
        if not rival.degenerate:
            leads[model.title] = _half_aic(rival) - own
    return Contest(tuple(leads), np.array([*leads.values()]))


def _half_aic(estimation: Estimation) -> Floats:
    return estimation.free_parameters - estimation.own_peaks.height
