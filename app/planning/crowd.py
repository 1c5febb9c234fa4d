"""A crowd of simulated people who go through a condition's real trial plans, with no database."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np
from scipy.stats import qmc

from app.planning.premises import Group
from app.simulation.learner import take_part
from app.simulation.population import Structure
from app.tasks.learning import Learning
from app.tasks.learning_settings import Training
from models.counts import Counts
from models.design import Design

PLANS = 16  # They differ only in order and keys, so people can share them.


@dataclass(frozen=True, eq=False)
class Crowd:
    design: Design
    counts: Counts

    def sample(self, size: int) -> Counts:
        people = self.counts.participants or ()
        return replace(
            self.counts, participants=people[:size], responses=self.counts.responses[:size]
        )


def simulate_crowd(procedure: Learning, group: Group, size: int, seed: int) -> Crowd:
    condition, people = group.condition, group.people
    # The GCM's test responses depend on the exemplars' frequencies, not on how long training was.
    brief = procedure.model_copy(update={"training": Training(blocks=1, repeats=1)})
    plans = [brief.plan(condition, variant, Random(seed + variant)) for variant in range(PLANS)]
    structure = group.structure.with_stimuli(Structure.of_plan(brief, plans[0]).added)
    counts, design = structure.counts, structure.design
    # Evenly spread, so that the crowd is typical of its population.
    random = np.random.default_rng(seed)
    scores = qmc.MultivariateNormalQMC(np.zeros(people.normals), rng=random).random(size).T
    chances = np.exp(people.log_probabilities(people.at(scores, design), design))

    rows = {name: index for index, name in enumerate(counts.stimuli)}
    columns = {name: index for index, name in enumerate(counts.categories)}
    training = len(plans[0].blocks[0].stimuli)
    responses = np.zeros((size, len(rows), len(columns)))
    for person, own in enumerate(responses):
        answers = take_part(brief, plans[person % PLANS], structure, chances[..., person], random)
        cells = [
            rows[answer.stimulus] * len(columns) + columns[answer.category]
            for number, answer in answers.items()
            if number > training and answer.category
        ]
        own += np.bincount(cells, minlength=own.size).reshape(own.shape)
    names = tuple(map(str, range(size)))
    return Crowd(
        design, replace(counts, condition=condition, participants=names, responses=responses)
    )
