"""How precisely partial pooling will know a person and a population, for any number of people.

Studies of a few sizes are simulated and fitted, and the sizes between them interpolated.
"""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Self

import numpy as np

from ..counts import Floats
from ..design import Design
from ..inference.quantiles import Z
from .evidence import Evidence, Hierarchy, normalized
from .people import People
from .populations import Region
from .studies import Studies, luck_followed

NODES = 1024  # in a table: as many populations, and as many kinds of person
# By size of study. A small one leaves longer tails.
SIZES = {8: 2 * NODES, 22: 2 * NODES, 60: NODES, 170: NODES, 500: NODES}
MOST_STEPS = 8  # from one size's region to the next's
SCOUTED = 256  # people in the rough tables of those steps
LEAST_EFFECTIVE = 0.1  # of the populations, to draw the next region from
WIDEST = 0.25  # an interval of w, b or log c that is wider in the largest study determines nothing
BY_CHANCE = 0.025
PARTNERS = 20  # studies of the other group that each one is compared with


@dataclass(frozen=True, eq=False)
class Precision:
    """Errors are root mean squares, and those of c are in logs."""

    names: tuple[str, ...]
    studies: tuple[Studies, ...]

    @property
    def reliabilities(self) -> Floats:
        """The share of the variance between people that the largest study reveals."""
        largest = self.studies[-1]
        return 1 - (largest.person_errors / largest.spreads) ** 2

    @cached_property
    def undetermined(self) -> tuple[str, ...]:
        """For the population too, even in the largest study."""
        largest = self.studies[-1]
        # An interval can also be narrow about a wrong value, where only the prior holds it.
        stated = np.ptp(largest.intervals, axis=1).mean(axis=1)
        widths = np.maximum(stated, 2 * Z * largest.group_errors)
        return tuple(name for name, width in zip(self.names, widths, strict=True) if width > WIDEST)

    def person_errors(self, people: int) -> dict[str, float]:
        return self._between([own.person_errors for own in self.studies], people)

    def group_errors(self, people: int) -> dict[str, float | None]:
        errors = self._between([own.group_errors for own in self.studies], people)
        return {name: None if name in self.undetermined else errors[name] for name in errors}

    def power(self, other: Self, name: str, people: tuple[int, ...]) -> list[float]:
        """The chances that the 95% interval of the difference in means lies on its side of 0."""
        if "c" in self.undetermined + other.undetermined:
            return [BY_CHANCE] * len(people)  # The responses then hardly depend on anything.
        mine, theirs = self.names.index(name), other.names.index(name)
        rises = self.studies[-1].true_means[mine] <= other.studies[-1].true_means[theirs]
        clearances = []
        for first, second in zip(self.studies, other.studies, strict=True):
            pair = first.intervals[mine], second.intervals[theirs]
            lower, higher = (np.exp(own) if name == "c" else own for own in pair)
            clearances.append(_clearance(lower, higher) if rises else _clearance(higher, lower))
        sizes = [own.people for own in self.studies]
        return [*map(NormalDist().cdf, np.interp(np.sqrt(people), np.sqrt(sizes), clearances))]

    def _between(self, errors: list[Floats], people: int) -> dict[str, float]:
        sizes = np.log([own.people for own in self.studies])
        return {
            name: float(np.exp(np.interp(np.log(people), sizes, logs)))
            for name, logs in zip(self.names, np.log(errors).T, strict=True)
        }


def precision_of(people: People, design: Design, responses: Floats, seed: int = 0) -> Precision:
    """From the responses, (P, S, K), of a crowd of these people."""
    random = np.random.default_rng(seed)
    hierarchy = Hierarchy(people, design, random)
    evidence = hierarchy.evidence(responses[:SCOUTED], hierarchy.around_the_truth(), NODES)
    # Luck scatters the posteriors, so together they cover what a smaller study leaves plausible.
    scatter = 1 + luck_followed(len(evidence.populations)) ** 2
    studies = []
    for size, nodes in SIZES.items():
        for _ in range(MOST_STEPS):
            region, arrived = _toward(evidence, size / scatter)
            if arrived:
                break
            evidence = hierarchy.evidence(responses[:SCOUTED], region, NODES)
        evidence = hierarchy.evidence(responses, region, nodes)
        studies.append(Studies.drawn(evidence, size, random))
    return Precision(hierarchy.names, tuple(studies))


def _toward(evidence: Evidence, people: float) -> tuple[Region, bool]:
    """What a study of so many leaves plausible, or only a step that way, and which of the two.

    A whole step may rest on too few populations, and the region would shrink to those.
    """
    logs, step = evidence.log_posterior(people), 1.0
    while (weights := normalized(step * logs)) @ weights * LEAST_EFFECTIVE * len(logs) > 1:
        step *= 0.9
    return Region.covering(evidence.populations, weights), step == 1


def _clearance(lower: Floats, higher: Floats) -> float:
    """The power to tell two groups' intervals, (3, studies), apart, as a normal deviate.

    A difference's limit combines the two reaches that face each other, as errors combine.
    """
    higher = np.stack([np.roll(higher, shift, axis=1) for shift in range(PARTNERS)], axis=1)
    limits = higher[1] - lower[1] - np.hypot(higher[1] - higher[0], lower[2] - lower[1])
    share = float((limits > 0).mean())
    # Beyond what can be counted, the deviate only steers the interpolation.
    if not 0.005 < share < 0.995:
        return float(np.sign(share - 0.5) * max(abs(limits.mean() / limits.std()), 2.58))
    return NormalDist().inv_cdf(share)
