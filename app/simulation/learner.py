"""One simulated person's way through a category-learning plan."""

from random import Random

import numpy as np

from app.simulation.assumptions import Assumptions
from app.simulation.population import Structure, assumed_people
from app.tasks.learning import TYPICAL_RT_MS, Learning
from app.tasks.learning_settings import Timing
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


def simulate_learner(
    procedure: Learning, plan: Plan, random: Random, assumptions: Assumptions | None = None
) -> SimulatedRun:
    """Test responses follow the person's model exactly. Training rises toward it from guessing."""
    generator = np.random.default_rng(random.getrandbits(64))
    structure = Structure.of_plan(procedure, plan)
    people, design = assumed_people(structure, assumptions or Assumptions()), structure.design
    person = people.draw(1, design, generator)
    learned = np.exp(people.log_probabilities(person, design))[..., 0].T  # (S, K)

    row = {stimulus.name: index for index, stimulus in enumerate(structure.stimuli)}
    shown = [name for block in plan.blocks for name in block.stimuli]
    mastery = _mastery(plan, len(structure.trained), generator)[:, None]
    chances = mastery * learned[[row[name] for name in shown]] + (1 - mastery) / learned.shape[1]
    chosen = (generator.random((len(shown), 1)) > chances.cumsum(axis=1)[:, :-1]).sum(axis=1)
    categories = [structure.categories[index] for index in chosen.tolist()]
    times = _response_times(chances, procedure.timing, generator).tolist()

    deadline = procedure.timing.deadline_ms or np.inf
    answers = [c if time < deadline else None for c, time in zip(categories, times, strict=True)]
    correct = {
        number: answer is not None and answer == plan.stimuli[name].category
        for number, (name, answer) in enumerate(zip(shown, answers, strict=True), 1)
    }
    keys = {choice.category: choice.key for choice in plan.choices}
    exposure = min(procedure.timing.exposure_ms or np.inf, deadline)
    responses = [
        Response(
            trial=number,
            entered=keys[answer] if (answer := answers[number - 1]) else None,
            rt_ms=times[number - 1] if answer else None,
            shown_ms=float(min(times[number - 1], exposure)),
            input="keyboard" if answer else None,
        )
        for number in _reached(plan, correct)
    ]
    truth = {name: float(value[0]) for name, value in by_name(person, design).items()}
    lapse = {"lapse": people.lapse} if people.lapse else {}
    return SimulatedRun(Batch(responses=tuple(responses)), truth | lapse)


def _mastery(plan: Plan, exemplars: int, random: np.random.Generator) -> Floats:
    """For each trial, the chance of answering from what was learned and not by a guess."""
    trials_to_learn = ROUNDS_TO_LEARN * exemplars * random.lognormal(0, LEARNING_SPREAD)
    training = sum(len(block.stimuli) for block in plan.blocks if block.phase == "training")
    trial = np.arange(plan.length)
    return np.where(trial < training, -np.expm1(-trial / trials_to_learn), 1)


def _response_times(chances: Floats, timing: Timing, random: np.random.Generator) -> Floats:
    """Skewed to the right, slower in doubt and at the start, and hurried by a deadline."""
    runner_up, best = np.sort(chances, axis=1)[:, -2:].T
    practice = (1 + np.arange(len(chances))) ** -0.08
    effort = (0.85 + 0.8 * runner_up / best) * practice
    typical = min(TYPICAL_RT_MS, 0.55 * (timing.deadline_ms or np.inf))
    motor = min(MOTOR_MS, 0.6 * typical)
    noise = random.lognormal(random.normal(0, PACE_SPREAD), RT_SPREAD, len(chances))
    times: Floats = (motor + (typical - motor) * effort * noise).round(1)
    return times


def _reached(plan: Plan, correct: dict[int, bool]) -> list[int]:
    """The trials that are not skipped by meeting a criterion."""
    reached: list[int] = []
    passed = set()
    for block, numbers in plan.numbered_blocks():
        if block.phase not in passed:
            reached += numbers
            if block.pass_mark is not None and sum(correct[n] for n in numbers) >= block.pass_mark:
                passed.add(block.phase)
    return reached
