"""Counts and fits as flat records, for a CSV file or a DataFrame."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from .counts import Counts, Floats
from .observed import observe
from .results import Fit, Fits

if TYPE_CHECKING:
    from .analysis import Analysis

Record = dict[str, Any]


def _named(prefix: str, names: Sequence[str], values: Floats) -> Record:
    return {f"{prefix}_{name}": value for name, value in zip(names, values.tolist(), strict=True)}


def count_records(counts: Counts) -> Iterator[list[Record]]:
    """For each participant, the rows of a counts table. `fit` reads them back as these counts."""
    people, stimuli, _ = counts.responses.shape
    coordinates = np.broadcast_to(counts.coordinates, (people, stimuli, len(counts.dimensions)))
    exemplars = np.broadcast_to(counts.exemplars, counts.responses.shape)
    for person, participant in enumerate(counts.participants or [None]):
        yield [
            {"participant": participant, "condition": counts.condition, "stimulus": stimulus}
            | _named("dim", counts.dimensions, coordinates[person, index])
            | _trained(counts, exemplars[person, index])
            | _named("n", counts.categories, counts.responses[person, index].astype(int))
            for index, stimulus in enumerate(counts.stimuli)
        ]


def _trained(counts: Counts, frequencies: Floats) -> Record:
    most = int(frequencies.argmax())
    category = counts.categories[most] if frequencies[most] else None
    return {"category": category, "frequency": float(frequencies[most])}


def stimulus_records(counts: Counts, pooled: Iterable[Fit] = ()) -> list[Record]:
    """Everyone's responses to each stimulus, beside what the pooled fits predict."""
    observed = observe(counts)
    responses, coordinates = counts.responses.sum(axis=0), counts.coordinates.mean(axis=0)
    exemplars = counts.exemplars.mean(axis=0)
    columns = {"p": observed.proportions, "low": observed.low, "high": observed.high}
    # A model of the training trials predicts those, not stimuli.
    columns |= {
        fit.model: fit.predicted for fit in pooled if fit.predicted.shape == responses.shape
    }
    records = []
    for index, stimulus in enumerate(counts.stimuli):
        record = {"condition": counts.condition, "stimulus": stimulus}
        record |= _named("dim", counts.dimensions, coordinates[index])
        record |= _trained(counts, exemplars[index])
        record |= _named("n", counts.categories, responses[index].astype(int))
        for prefix, values in columns.items():
            record |= _named(prefix, counts.categories, values[index])
        records.append(record)
    return records


def population_records(fits: Fits) -> list[Record]:
    return [
        {"condition": population.condition, "parameter": name, "statistic": statistic}
        | asdict(estimate)
        | {"undetermined": name in population.undetermined}
        for population in fits.populations
        for statistic in ("mean", "median", "spread")
        for name, estimate in getattr(population, statistic).items()
    ]


def difference_records(fits: Fits) -> list[Record]:
    return [
        {"parameter": gap.parameter, "first": gap.first, "second": gap.second}
        | asdict(gap.estimate)
        | {"credible": gap.credible}
        for gap in fits.differences
    ]


def comparison_records(analysis: "Analysis") -> list[Record]:
    return [
        {"condition": condition.counts.condition}
        | {name: value for name, value in vars(score).items() if name != "behind"}
        | {"best": score.model == comparison.best, "tied": score.model in comparison.tied}
        for condition in analysis.conditions
        if (comparison := condition.comparison)
        for score in comparison.scores
    ]


def suitability_records(analysis: "Analysis") -> list[Record]:
    return [
        {"condition": condition.counts.condition, "participant": person.participant}
        | {"best": person.best, "tied": " ".join(person.tied), "guessing": person.guessing}
        | {f"weight_{model}": weight for model, weight in person.weights.items()}
        for condition in analysis.conditions
        if condition.comparison
        for person in condition.comparison.people
    ]
