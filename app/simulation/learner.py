"""One simulated person's way through a category-learning plan."""

from bisect import bisect
from dataclasses import dataclass
from random import Random

import numpy as np

from app.simulation.assumptions import Assumptions
from app.simulation.population import Structure, assumed_people
from app.tasks.learning import TYPICAL_RT_MS, Learning
from app.tasks.messages import Batch, Response
from app.tasks.plan import Plan
from app.tasks.procedure import SimulatedRun
from models.counts import Floats
from models.planning.people import by_name

ROUNDS_TO_LEARN = 2.5  # showings of each exemplar that take the typical person 63% of the way
LEARNING_SPREAD = 0.5  # this and the next two are SDs of logarithms
PACE_SPREAD = 0.2
RT_SPREAD = 0.35
MOTOR_MS = 280


@dataclass(slots=True)
class Answer:
    stimulus: str
    category: str | None  # None if it came after the deadline
    ms: float
    track: int | None = None


def simulate_learner(
    procedure: Learning, plan: Plan, random: Random, assumptions: Assumptions | None = None
) -> SimulatedRun:
    """Test responses follow the person's model exactly. Training rises toward it from guessing."""
    generator = np.random.default_rng(random.getrandbits(64))
    structure = Structure.of_plan(procedure, plan)
    people, design = assumed_people(structure, assumptions or Assumptions()), structure.design
    person = people.draw(1, design, generator)
    chances = np.exp(people.log_probabilities(person, design))[..., 0]
    answers = take_part(procedure, plan, structure, chances, generator)

    keys = {choice.category: choice.key for choice in plan.choices}
    timing = procedure.timing
    longest = min(timing.exposure_ms or np.inf, timing.deadline_ms or np.inf)
    responses = tuple(
        Response(
            trial=number,
            track=answer.track,
            entered=keys[answer.category] if answer.category else None,
            rt_ms=round(answer.ms, 1) if answer.category else None,
            shown_ms=round(float(min(answer.ms, longest)), 1),
            input="keyboard" if answer.category else None,
        )
        for number, answer in answers.items()
    )
    truth = {name: float(value[0]) for name, value in by_name(person, design).items()}
    lapse = {"lapse": people.lapse} if people.lapse else {}
    return SimulatedRun(Batch(responses=responses), truth | lapse)


def take_part(
    procedure: Learning,
    plan: Plan,
    structure: Structure,
    chances: Floats,
    random: np.random.Generator,
) -> dict[int, Answer]:
    """By trial, the answers of someone who comes to choose with these chances, (K, S)."""
    categories, names = structure.categories, structure.counts.stimuli
    thresholds = dict(zip(names, chances.cumsum(axis=0)[:-1].T.tolist(), strict=True))
    runner_up, best = np.sort(chances, axis=0)[-2:]
    doubts = dict(zip(names, (runner_up / best).tolist(), strict=True))
    draws = random.random(plan.length).tolist()
    guesses = (random.random(plan.length) > _mastery(plan, len(structure.trained), random)).tolist()
    deadline = procedure.timing.deadline_ms or np.inf
    motor_ms, thinking_ms = _response_times(plan.length, deadline, random)
    answers: dict[int, Answer] = {}

    def answer(number: int, stimulus: str) -> str | None:
        draw, guess = draws[number - 1], guesses[number - 1]
        chosen = int(draw * len(categories)) if guess else bisect(thresholds[stimulus], draw)
        ms = motor_ms + thinking_ms[number - 1] * (1 + (1 if guess else doubts[stimulus]))
        answers[number] = Answer(stimulus, categories[chosen] if ms < deadline else None, ms)
        return answers[number].category

    passed = {"test"} if plan.adaptation else set()
    for block, numbers in plan.numbered_blocks():
        if block.phase not in passed:
            given = zip(block.stimuli, map(answer, numbers, block.stimuli), strict=True)
            correct = sum(chosen == plan.stimuli[name].category for name, chosen in given)
            if block.pass_mark is not None and correct >= block.pass_mark:
                passed.add(block.phase)
    if plan.adaptation:
        keys: dict[str | None, str] = {choice.category: choice.key for choice in plan.choices}
        for number, track in plan.adaptation.follow(lambda *t: keys.get(answer(*t))).items():
            answers[number].track = track
    return answers


def _mastery(plan: Plan, exemplars: int, random: np.random.Generator) -> Floats:
    """For each trial, the chance of answering from what was learned and not by a guess."""
    trials_to_learn = ROUNDS_TO_LEARN * exemplars * random.lognormal(0, LEARNING_SPREAD)
    training = sum(len(block.stimuli) for block in plan.blocks if block.phase == "training")
    trial = np.arange(plan.length)
    return np.where(trial < training, -np.expm1(-trial / trials_to_learn), 1)


def _response_times(
    trials: int, deadline: float, random: np.random.Generator
) -> tuple[float, list[float]]:
    """To move, and to decide on each trial when not in doubt, which takes up to twice as long.

    They are skewed to the right, shorten with practice, and are hurried by a deadline.
    """
    typical = min(TYPICAL_RT_MS, 0.55 * deadline)
    motor = min(MOTOR_MS, 0.6 * typical)
    practice = 0.85 * np.arange(1, trials + 1) ** -0.08
    noise = random.lognormal(random.normal(0, PACE_SPREAD), RT_SPREAD, trials)
    return motor, ((typical - motor) * practice * noise).tolist()
