"""Naming data made up on our own chart."""

import polars as pl

from models.color.chart import chart, chips_by_label
from models.color.collecting import collect_trials

COLUMNS = ("participant", "condition", "phase", "term", "picked")


def trial(term, labels, phase="naming", participant="p"):
    picked = " ".join(f"{label}={chips_by_label()[label].color}" for label in labels.split())
    return participant, "everyone", phase, term, picked


def naming_of(trials):
    [naming] = collect_trials(pl.DataFrame(trials, dict.fromkeys(COLUMNS, pl.String), orient="row"))
    return naming


def three_terms(chip):
    if chip.row >= 7:
        return "dark"
    return "cool" if 12 < chip.column <= 32 else "warm"


def shared_chart(people, rule=three_terms, shares=3):
    return [
        trial(rule(chip), chip.label, participant=f"p{person}")
        for person in range(people)
        for chip in chart()[person % shares :: shares]
    ]


def labels(naming, indexes):
    return {naming.chips.labels[index] for index in indexes}
