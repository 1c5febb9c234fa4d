"""Simulated color namers. Each remembers a few chips per term, a little displaced, and names a
color by the nearest of them in CIELAB, with noise. The chips are our invention, not data.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from app.color import screen
from app.tasks.messages import Batch, Event, Response
from app.tasks.plan import Plan, PlannedTrial
from app.tasks.procedure import SimulatedRun
from models.color.chart import BEST_EXAMPLE, NAMING, SCREEN, chart, chips_by_label
from models.color.spaces import SPACES, css_to_xyz
from models.counts import Floats

# The first chip of each term is its best example.
REMEMBERED = {
    "red": "G3 F3 G1 H2 H3",
    "orange": "E5 D5 D6 F4 C6 E6",
    "yellow": "C9 B11 C11 B9 B8 D10",
    "green": "F16 B15 B18 C13 D15 D19 E12 F20 G13 G17 H13 H16 H20 I15 I19",
    "blue": "G30 B24 B28 C22 C26 D24 D28 E30 F24 F27 G26 H25 H30 I26 I29",
    "purple": "G34 C33 D34 E33 F33 F35 H33 H36 I33 I36",
    "pink": "D39 B2 B38 C1 C3 C37 D2 E37 E40 F38 F40",
    "brown": "H6 E8 F7 F9 G5 G8 H8 I4 I7",
    "white": "A0 B0",
    "gray": "E0 C0 D0 F0 G0 H0",
    "black": "J0 I0",
}
# Words that only some of those who type have.
RARER = {"teal": "F22 G22 E22", "light blue": "C27 B26 C29", "lilac": "C33 D33", "olive": "G11 F11"}
DISPLACEMENT = 3.5  # standard deviation, in CIELAB units
COLOR_DEFICIENT = 0.04
TYPICAL_MS = {SCREEN: 2500, NAMING: 1400, BEST_EXAMPLE: 5000}


@cache
def _chart_points() -> Floats:
    return SPACES["cielab"].from_xyz(css_to_xyz(chip.color for chip in chart()))


def _vocabulary(terms: Sequence[str], random: Random) -> dict[str, str]:
    """A listed term that is no English basic term takes the meaning of one that is not listed."""
    if not terms:
        own = REMEMBERED | {term: chips for term, chips in RARER.items() if random.random() < 0.25}
        spelling = {"gray": random.choice(["gray", "gray", "grey"])}
        return {spelling.get(term, term): chips for term, chips in own.items()}
    listed = {term.lower() for term in terms}
    spare = [chips for term, chips in (REMEMBERED | RARER).items() if term not in listed]
    meanings = iter([*spare, *(chip.label for chip in chart()[5::8])])
    return {term: (REMEMBERED | RARER).get(term.lower()) or next(meanings) for term in terms}


class Namer:
    def __init__(self, terms: Sequence[str], random: Random) -> None:
        self.random, self.noise = random, random.lognormvariate(0.9, 0.3)
        self.deficient = random.random() < COLOR_DEFICIENT
        self.used: Counter[str] = Counter()
        self.best: dict[str, int] = {}
        points, nearest = _chart_points(), []
        for term, labels in _vocabulary(terms, random).items():
            memories = points[[chips_by_label()[label].number - 1 for label in labels.split()]]
            memories += [random.gauss(0, DISPLACEMENT) for _ in range(3)]
            distances = np.linalg.norm(points[:, None] - memories, axis=2)
            nearest.append(distances.min(axis=1))
            self.best[term] = int(distances[:, 0].argmin())
        self.terms = list(self.best)
        # (terms, chips) of giving that name, relative to the likeliest one.
        self.chances = np.exp((np.min(nearest, axis=0) - nearest) / self.noise)

    def name(self, label: str) -> str:
        weights = self.chances[:, chips_by_label()[label].number - 1]
        [term] = self.random.choices(self.terms, weights.tolist())
        self.used[term] += 1
        return term

    def answer(self, plan: Plan, trial: PlannedTrial) -> tuple[str, list[int] | None] | None:
        """What is entered and which chips are picked; None for a term that there is not."""
        stimulus = plan.stimuli[trial.stimulus]
        if trial.phase == SCREEN:
            unseen = self.deficient and stimulus.shown == "deutan"
            return screen.NO_RING if unseen else str(stimulus.category), None
        if trial.phase == NAMING:
            return self.name(trial.stimulus), None
        if not stimulus.category and trial.block > len(self.used):
            return None
        term = stimulus.category or self.used.most_common()[trial.block - 1][0]
        if trial.phase == BEST_EXAMPLE:
            return term, [self.best[term]]
        return term, np.flatnonzero(self.chances[self.terms.index(term)] > 0.7).tolist()


def simulate_namer(terms: Sequence[str], plan: Plan, random: Random) -> SimulatedRun:
    namer, responses = Namer(terms, random), []
    for trial in plan.trials.values():
        if answer := namer.answer(plan, trial):
            entered, chips = answer
            selection = None if chips is None else tuple(chart()[chip].label for chip in chips)
            time = TYPICAL_MS.get(trial.phase, 15_000) * random.lognormvariate(0, 0.3)
            responses.append(
                Response(
                    trial=trial.number, entered=entered, selection=selection, rt_ms=round(time, 1)
                )
            )
    batch = Batch(responses=tuple(responses), events=(Event(name="night_mode", value="off"),))
    truth = {f"best_chip_{term}": chart()[namer.best[term]].number for term in terms}
    return SimulatedRun(batch, truth | {"noise": namer.noise})
