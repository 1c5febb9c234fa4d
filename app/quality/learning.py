"""Whether someone learned the categories, and whether they tried."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from app.quality.flags import Assessment, Flag
from app.storage.tables import TrialRow
from app.tasks.plan import Plan

SIGNIFICANCE = 0.05
RUN_CHANCE = 0.001
# A learner may favor one key this much, whatever the categories' shares are.
FAVORED_SHARE = 0.65


def assess_learning(plan: Plan, trials: Sequence[TrialRow]) -> Assessment:
    training = [trial for trial in trials if trial.phase == "training"]
    later = [*training[len(training) // 2 :], *(t for t in trials if t.phase == "test")]
    scored = [trial for trial in later if trial.category is not None]
    if not scored:
        return Assessment()
    correct = sum(bool(trial.correct) for trial in scored)
    # Always giving the most frequent category's key scores this without any learning.
    chance = max(Counter(trial.category for trial in scored).values()) / len(scored)
    learned = chance_of_at_least(correct, len(scored), chance) < SIGNIFICANCE
    flags: set[Flag] = set() if learned else {"chance"}
    runs = [len(list(run)) for key, run in groupby(trial.entered for trial in trials) if key]
    if len(trials) * max(chance, FAVORED_SHARE) ** (max(runs, default=1) - 1) < RUN_CHANCE:
        flags.add("same_key")
    return Assessment(frozenset(flags), correct / len(scored), learned)


def chance_of_at_least(successes: int, trials: int, probability: float) -> float:
    """The binomial tail. Written out so that the process that takes responses needs no SciPy."""
    if probability == 1:
        return 1.0
    return sum(
        math.exp(
            math.lgamma(trials + 1)
            - math.lgamma(count + 1)
            - math.lgamma(trials - count + 1)
            + count * math.log(probability)
            + (trials - count) * math.log1p(-probability)
        )
        for count in range(successes, trials + 1)
    )
