"""Which rows are training trials, which are test trials, and which are neither."""

import polars as pl

from ..errors import InputError
from ..spelling import counted, label_key, listing, quoted
from .cells import Cells, among, distinct
from .layout import Columns, Layout, several
from .text import TextTable

TRAINING = ("training", "train", "learning", "learn", "acquisition", "study")
TEST = ("test", "testing", "transfer", "generalization", "generalisation")


def refuse_overlooked_phases(table: TextTable, columns: Columns, layout: Layout) -> None:
    """Without a phase column every row is a test trial, which is wrong if the table has one."""
    if columns.counts or "phase" in columns.roles or "phase" in layout.columns:
        return
    if layout.training or layout.test:
        raise InputError("Say which column holds the phase labels (--column phase=NAME).")
    filtered = {label_key(name) for name in (*layout.where, *layout.drop)}
    for key, header in table.columns.items():
        if key in columns.roles.values() or {key, label_key(header)} & filtered:
            continue
        for value in table.first_values(key):
            if label_key(value) in TRAINING + TEST:
                raise InputError(
                    f'{table.name} has no column "phase", but {quoted(header)} holds '
                    f"{quoted(value)}. Say which column holds the phase (--column phase=NAME), "
                    "or that all rows are test trials (--column phase=)."
                )


def keep_trials(cells: Cells, columns: Columns, layout: Layout, notes: list[str]) -> Cells:
    """Drops instructions, fixation crosses and phases that the user did not ask for."""
    if "phase" not in columns.roles:
        notes.append("The table has no phase column, so every row counts as a test trial.")
        return cells
    key = columns.roles["phase"]
    column = cells.frame[key]
    training, test = _labels(layout)
    found = f"Its phases are {listing(distinct(cells.labels(key)))}"
    for value in (*several(layout.training), *several(layout.test)):
        if not among(column, [value]).any():
            raise InputError(f"{cells.name} has no phase {quoted(value)}. {found}.")
    trains, tests = among(column, training), among(column, test)
    other = ~(trains | tests)
    if not other.any():
        return cells
    # Once the user has named the phases, and both are there, the others are meant to go.
    chosen = layout.training and layout.test
    if not (chosen or ((layout.training or layout.test) and trains.any() and tests.any())):
        shown = [*columns.dimensions.values()] or [columns.roles["stimulus"]]
        advice = "Say which labels mean training and test (--training LABEL --test LABEL)"
        cells.refuse(
            other & ~cells.is_missing(shown[0]),
            key,
            f"is neither training nor test. {advice}, or leave such rows out (--drop {key}=LABEL)",
        )
    labels = listing(distinct(cells.labels(key, missing=True).filter(other))) or "empty"
    notes.append(f"Skipped {counted(int(other.sum()), 'row')} whose phase is {labels}.")
    return cells.filter(~other)


def is_training(cells: Cells, columns: Columns, layout: Layout) -> pl.Series:
    if "phase" not in columns.roles:
        return pl.repeat(False, len(cells), eager=True)
    return among(cells.frame[columns.roles["phase"]], _labels(layout)[0])


def _labels(layout: Layout) -> tuple[set[str], set[str]]:
    training = {label_key(value) for value in several(layout.training)}
    test = {label_key(value) for value in several(layout.test)}
    if both := training & test:
        raise InputError(f"{listing(both)} cannot mean both training and test.")
    return training or set(TRAINING) - test, test or set(TEST) - training
