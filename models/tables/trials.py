"""A table with a row per trial."""

import polars as pl

from ..counts import Counts
from ..spelling import MISSING, label, label_key, listing, natural_order
from .cells import Cells, distinct, recode, repeats
from .grid import FILE
from .layout import Columns, Layout
from .phases import is_training
from .tally import count_trials


def read_trials(
    cells: Cells, frame: pl.DataFrame, columns: Columns, layout: Layout, notes: list[str]
) -> list[Counts]:
    """`frame` holds what both kinds of table have: names, coordinates and the category."""
    roles = columns.roles
    training = is_training(cells, columns, layout)
    problem = "is no category, and a training trial needs one"
    cells.refuse(training & frame["category"].is_null(), roles["category"], problem)
    phases = pl.Series("phase", ["test", "training"], pl.Enum(["test", "training"]))
    frame = frame.with_columns(
        phases.gather(training.cast(pl.UInt8)),
        _responses(cells, distinct(frame["category"]), roles, layout).alias("response"),
    )
    if "trial" in roles:
        frame = _numbered(cells, frame, roles["trial"], notes)
    conditions = count_trials(frame)
    for counts in conditions:
        _refuse_untrained_answers(cells, frame, counts, roles["response"])
    if any(counts.training is None for counts in conditions):
        notes.append("With no training trials, the stimuli that have a category count as trained.")
    return conditions


def _responses(
    cells: Cells, categories: list[str], roles: dict[str, str], layout: Layout
) -> pl.Series:
    """The category of each response. A key can mean another category in each `key_group`."""
    spellings = {label_key(category): category for category in categories}
    keys = {label_key(key): label_key(category) for key, category in layout.responses.items()}
    pressed = cells.frame[roles["response"]]
    if "key_group" in roles:
        pressed = cells.text(roles["key_group"]).fill_null("") + ":" + pressed.cast(pl.String)

    def meaning(text: str) -> str | None:
        group, _, alone = text.partition(":") if "key_group" in roles else ("", "", text)
        key = label_key(alone)
        answer = keys.get(f"{label_key(group)}:{key}", keys.get(key, key))
        return None if not answer or answer in MISSING else spellings.get(answer, label(answer))

    responses = recode(pressed, meaning)
    if strange := [answer for answer in distinct(responses) if answer not in categories]:
        cells.refuse(
            responses.is_in(strange),
            roles["response"],
            f"is not one of the categories ({listing(sorted(categories, key=natural_order))}). "
            "Say what each response stands for (--response KEY=CATEGORY, or KEY= for a miss)",
        )
    return responses


def _numbered(cells: Cells, frame: pl.DataFrame, key: str, notes: list[str]) -> pl.DataFrame:
    """Adds `trial`, unless its numbers start again in each block."""
    numbered = frame.with_columns(trial=cells.numbers(key, required=False))
    if numbered["trial"].has_nulls():
        notes.append("Some trials have no number, so training is taken in the order of the rows.")
        return frame
    identity = [name for name in ("condition", "participant") if name in frame.columns]
    trials = numbered.select(*identity, "phase", "trial")
    # Hashes are compared several times faster than rows, and nearly always settle it.
    if trials.hash_rows().sort().n_unique() == trials.height or not repeats(trials).any():
        return numbered
    cells.refuse(
        repeats(trials) & ~repeats(trials.with_columns(cells.frame[FILE])),
        key,
        "is a trial of this participant in an earlier file too. Remove the copy, or if the files "
        "are sessions, ignore the numbers (--column trial=)",
    )
    if "kind" in cells and "finished" in cells:  # an export, whose numbers never start again
        cells.refuse(repeats(trials), key, "is an earlier trial of this participant again")
    notes.append("Trial numbers repeat, so training is taken in the order of the rows.")
    return frame


def _refuse_untrained_answers(cells: Cells, frame: pl.DataFrame, counts: Counts, key: str) -> None:
    """No model can give a category that was never shown, so one such answer ruins a fit."""
    untrained = (counts.responses.sum(axis=1) > 0) & (counts.exemplars.sum(axis=1) == 0)
    if not untrained.any():
        return
    person, category = (int(places[0]) for places in untrained.nonzero())
    wrong = (frame["response"] == counts.categories[category]) & (frame["phase"] == "test")
    if counts.condition is not None:
        wrong &= frame["condition"] == counts.condition
    if counts.participants:
        wrong &= frame["participant"] == counts.participants[person]
    cells.refuse(
        wrong,
        key,
        "is a category in which this participant was never trained. "
        "Add the training trials, or leave the person out (--drop COLUMN=VALUE)",
    )
