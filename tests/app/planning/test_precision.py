"""The planner's quadrature against the sampler that fits real studies, and against textbooks."""

from dataclasses import replace

import numpy as np
import pytest

from app.design.presets import preset
from app.planning.crowd import simulate_crowd
from app.planning.premises import groups_of
from app.planning.question import Scenario
from app.simulation.assumptions import Assumptions
from app.simulation.population import Structure, assumed_people
from app.stimuli.family import Stimulus
from models import fit
from models.planning.evidence import Hierarchy, normalized
from models.planning.people import People, by_name
from models.planning.populations import Region
from models.planning.precision import precision_of
from models.planning.studies import intervals_of

DESIGN = preset("semicircles")
GROUPS = groups_of(DESIGN, DESIGN.procedure, Scenario(), {})


def answered(people, design, count, trials, seed):
    """Independent people, and their responses to `trials` showings of each stimulus."""
    random = np.random.default_rng(seed)
    values = people.draw(count, design, random)
    first = random.binomial(trials, np.exp(people.log_probabilities(values, design))[0].T)
    return values, np.stack([first, trials - first], axis=-1).astype(float)


@pytest.mark.parametrize("condition", ["dimensional", "diagonal"])
def test_the_table_gives_a_study_the_intervals_that_its_fit_has(condition):
    group = GROUPS[condition]
    study = simulate_crowd(DESIGN.procedure, group, 16, seed=3).counts
    hierarchy = Hierarchy(group.people, group.structure.design, np.random.default_rng(0))
    region = hierarchy.around_the_truth()
    for share in (0.1, 0.3, 0.7, 1):
        evidence = hierarchy.evidence(study.responses, region, 2048)
        heights = np.log(evidence.likelihoods @ evidence.shares).sum(axis=0)
        posterior = normalized(evidence.log_prior + share * heights)
        region = Region.covering(evidence.populations, posterior)

    means = fit(study, method="hierarchical").populations[0].mean

    for name, tabled in zip(hierarchy.names, intervals_of(evidence, posterior[None]), strict=True):
        sampled = np.array([means[name].low, means[name].value, means[name].high])
        sampled = np.log(sampled) if name == "c" else sampled
        assert tabled[:, 0] == pytest.approx(sampled, abs=0.07 * np.ptp(sampled))


@pytest.mark.parametrize("study", ["semicircles", "five-four"])
def test_predicted_errors_are_those_of_the_hierarchical_fit(study):
    design = preset(study)
    *_, group = groups_of(design, design.procedure, Scenario(), {}).values()
    people, layout = group.people, group.structure.design
    precision = precision_of(people, layout, answered(people, layout, 1024, 6, seed=1)[1])
    values, responses = answered(people, layout, 250, 6, seed=2)
    names = tuple(map(str, range(250)))

    fits = fit(
        replace(group.structure.counts, participants=names, responses=responses), by="participant"
    )

    for name in precision.names:
        scale = np.log if name == "c" else np.array
        estimates = scale([own.parameters[name] for own in fits])
        error = (estimates - scale(by_name(values, layout)[name])).std()
        assert precision.person_errors(250)[name] == pytest.approx(error, rel=0.15)
        mean = fits.populations[0].mean[name]
        error = (scale(mean.high) - scale(mean.low)) / 3.92
        assert precision.group_errors(250)[name] == pytest.approx(error, rel=0.2)


def test_for_people_known_almost_exactly_power_is_that_of_a_t_test():
    """Cohen's (1992) sizes for a power of 0.8, at effects of 0.5 and 0.8."""
    layout = GROUPS["interior-exterior"].structure.design

    def known(effect):
        b = 1 / (1 + np.exp(-0.4 * effect))
        people = People(1.5, (0.5, 0.5), (b, 1 - b), c_spread=0.1, w_spread=0.2, b_spread=0.4)
        return precision_of(people, layout, answered(people, layout, 1024, 150, seed=1)[1])

    usual = known(0)
    for effect, people in ((0.5, 64), (0.8, 26)):
        assert known(effect).power(usual, "b_1", (people,)) == pytest.approx([0.8], abs=0.05)


def test_with_many_dimensions_group_errors_still_fall_as_the_root_of_the_size():
    random = np.random.default_rng(0)
    stimuli = tuple(Stimulus(str(n), tuple(random.uniform(1, 4, 10))) for n in range(40))
    trained = frozenset((s.name, "12"[int(s.coordinates[0] > 2.5)], 1) for s in stimuli[:20])
    structure = Structure(tuple("abcdefghij"), ("1", "2"), stimuli, 40, trained, False)
    people, layout = assumed_people(structure, Assumptions()), structure.design
    precision = precision_of(people, layout, answered(people, layout, 512, 3, seed=1)[1])
    for size in (22, 60, 170, 500):
        # The people differ by 0.3 in log c, and their own trials measure it far better than that.
        assert 0.27 < precision.group_errors(size)["c"] * size**0.5 < 0.4


def test_a_test_that_everyone_passes_without_an_error_determines_nothing():
    group = GROUPS["diagonal"]
    people, layout = replace(group.people, c=50), group.structure.design
    precision = precision_of(people, layout, answered(people, layout, 256, 6, seed=1)[1])
    assert "c" in precision.undetermined
    assert precision.group_errors(500)["c"] is None
    assert precision.person_errors(500)["c"] > 1
