"""Simulating a design at several numbers of test trials, to see what each size of study gives."""

import os
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

import numpy as np

from app.design.design import Design
from app.errors import Refusal
from app.jobs.job import Step
from app.planning.crowd import Crowd, simulate_crowd
from app.planning.outlook import Contrast, Option, Outlook
from app.planning.premises import Group, contrast_of, groups_of, parameters_of
from app.planning.question import Scenario
from app.simulation.assumptions import Assumptions
from app.tasks.learning import Learning
from models.planning.precision import Precision, precision_of
from models.planning.rivals import MOST_PEOPLE, Contest, contest
from models.search.machine import one_thread
from models.text import listed

PARTICIPANTS = (
    *range(8, 20, 2), *range(20, 50, 5), *range(50, 200, 10), *range(200, MOST_PEOPLE + 1, 25)
)  # fmt: skip
CROWD, LEAST_CROWD = 1024, 128  # Only a power of two can be spread evenly.
CONTEST_SHARE = 0.5  # of the crowd, since seven models are fitted to each
USUAL_WORK = 6000  # A larger design gets a smaller crowd; see `_work`.
MOST_WORK = 1_000_000
MOST_THREADS = 4
# Below this, the responses say next to nothing about a person.
LEAST_RELIABILITY = 0.15


@dataclass(frozen=True)
class Finding:
    precision: Precision
    contest: Contest


def forecast(
    design: Design,
    procedure: Learning,
    scenario: Scenario,
    earlier: dict[str, Assumptions],
    source: str,
    seed: int = 0,
) -> Generator[Step, None, Outlook]:
    parameters = parameters_of(design, procedure)
    if scenario.parameter not in parameters:
        raise Refusal(f"The parameter must be one of {', '.join(parameters)}.")
    work = _work(procedure, design.open_conditions)
    if work > MOST_WORK:
        raise Refusal("This design is too large to plan. Switch off some conditions first.")
    size = 2 ** round(np.log2(np.clip(CROWD * USUAL_WORK / work, LEAST_CROWD, CROWD)))
    groups = groups_of(design, procedure, scenario, earlier)
    contrast, differing = contrast_of(groups, scenario)

    variations = _variations(procedure)
    seeds = count(seed * len(variations) * (len(groups) + 1))
    options: list[Option] = []
    with _threads() as pool:
        planned = [
            (
                {n: pool.submit(_finding, varied, g, size, next(seeds)) for n, g in groups.items()},
                pool.submit(_crowd_and_precision, varied, differing, size, next(seeds)),
            )
            for varied in variations
        ]
        steps, whole = count(), len(variations) * len(groups)
        for varied, (awaited, other) in zip(variations, planned, strict=True):
            findings = {}
            for name, finding in awaited.items():
                yield Step(
                    next(steps) / whole, f"Simulating {name} with {varied.test_trials} trials"
                )
                findings[name] = finding.result()
            options += _options(varied, findings, contrast, other.result()[1])
            if varied is procedure:
                warnings = _warnings(findings)
    return Outlook(
        trials=procedure.test_trials,
        crowd=size,
        parameters=parameters,
        assumed={name: _assumed(group) for name, group in groups.items()},
        source=source,
        contrast=contrast,
        options=tuple(sorted(options, key=lambda option: option.trials)),
        warnings=warnings,
    )


@contextmanager
def _threads() -> Iterator[ThreadPoolExecutor]:
    """Our own, since those of BLAS spin while they wait, which on a busy server takes minutes."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    with one_thread():
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)


def _finding(procedure: Learning, group: Group, size: int, seed: int) -> Finding:
    crowd, precision = _crowd_and_precision(procedure, group, size, seed)
    return Finding(precision, contest(crowd.sample(max(round(size * CONTEST_SHARE), LEAST_CROWD))))


def _crowd_and_precision(
    procedure: Learning, group: Group, size: int, seed: int
) -> tuple[Crowd, Precision]:
    crowd = simulate_crowd(procedure, group, size, seed)
    return crowd, precision_of(group.people, crowd.design, crowd.counts.responses, seed)


def _variations(procedure: Learning) -> list[Learning]:
    """As it stands, and then with about half and twice the test trials."""
    test = procedure.test
    if trials := test.efficient_trials:
        changes = [{"efficient_trials": n} for n in (max(trials // 2, 8), min(2 * trials, 400))]
    else:
        rounds = test.blocks * test.repeats
        changes = [{"repeats": n} for n in (rounds // 2 or 4, 2 * rounds)]
    tests = (test.model_copy(update=change | {"blocks": 1}) for change in changes)
    varied = (procedure.model_copy(update={"test": test}) for test in tests)
    return [procedure, *(own for own in varied if own.test_trials != procedure.test_trials)]


def _work(procedure: Learning, conditions: list[str]) -> float:
    """About how long a crowd takes: a person costs their similarities and their trials."""
    stimuli = len(procedure.stimuli.members) + (50 if procedure.test.efficient_trials else 0)
    exemplars = (len(procedure.condition(name).category_of) for name in conditions)
    return sum(stimuli * (own + 60) + 3 * procedure.test_trials for own in exemplars)


def _options(
    procedure: Learning, findings: Mapping[str, Finding], contrast: Contrast, differing: Precision
) -> Iterator[Option]:
    precisions = {name: finding.precision for name, finding in findings.items()}
    powers = precisions[contrast.first].power(differing, contrast.parameter, PARTICIPANTS)
    for people, power in zip(PARTICIPANTS, powers, strict=True):
        yield Option(
            participants=people,
            trials=procedure.test_trials,
            minutes=procedure.minutes,
            power=power,
            recovery={name: f.contest.chance_of_winning(people) for name, f in findings.items()},
            person_errors={name: p.person_errors(people) for name, p in precisions.items()},
            group_errors={name: p.group_errors(people) for name, p in precisions.items()},
        )


def _warnings(findings: Mapping[str, Finding]) -> tuple[str, ...]:
    """Each once, with the conditions that it holds in."""
    where: dict[str, list[str]] = {}
    for condition, finding in findings.items():
        for weakness in _weaknesses(finding):
            where.setdefault(weakness, []).append(condition)
    return tuple(f"In {listed(conditions)}, {weakness}." for weakness, conditions in where.items())


def _weaknesses(finding: Finding) -> Iterator[str]:
    precision = finding.precision
    if hidden := precision.undetermined:
        yield (
            f"the test cannot determine {listed(hidden)}, for a person or for the group: "
            "people answer much the same at any value"
        )
    reliabilities = zip(precision.names, precision.reliabilities, strict=True)
    if faint := [n for n, share in reliabilities if share < LEAST_RELIABILITY and n not in hidden]:
        yield (
            f"the test says next to nothing about one person’s {listed(faint)}: "
            "everyone’s estimate will be close to the group’s"
        )
    if finding.contest.chance_of_winning(MOST_PEOPLE) < 0.5:
        yield (
            f"the GCM will seldom be told from its closest rival ({finding.contest.closest}), "
            f"even with {MOST_PEOPLE} participants"
        )


def _assumed(group: Group) -> dict[str, float]:
    spreads = {f"{family}_spread": getattr(group.people, f"{family}_spread") for family in "cwb"}
    return group.typical | spreads
