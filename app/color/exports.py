"""What a color-naming study adds to the exports, from the same data and fits as its pages."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from sqlalchemy import case

from app.design.design import Design
from app.export.columns import Column
from app.export.download import Download, TaskExport
from app.export.spreadsheet import Sheet, cell, sheet_of
from app.quality.selection import Selection
from app.storage.database import Database
from app.storage.tables import TrialRow
from app.studies.study import Study
from models.color.chart import BEST_EXAMPLE, EXTENT, NAMING, SCREEN, chart
from models.color.terms import merger, term_key

if TYPE_CHECKING:
    from models.color.naming import Naming

ROWS_AT_ONCE = 10_000
CHIP = ["chip", "stimulus", "color"]


def _trial_columns(design: Design) -> list[Column]:
    merged = merger(design.analysis.merges)
    term = case((TrialRow.phase != SCREEN, TrialRow.response))
    return [
        Column(
            "chip",
            "The named chip's number on the chart, from 1 to 330 in reading order.",
            TrialRow.stimulus,
            {chip.label: chip.number for chip in chart()}.get,
        ),
        Column(
            "term", "The color term given or asked about, after the study's merges.", term, merged
        ),
        Column(
            "term_key",
            "That term without case and spacing. Group typed terms by this.",
            term,
            lambda spelling: term_key(merged(spelling)),
        ),
    ]


def _naming(database: Database, study: Study, selection: Selection) -> "Naming | None":
    from app.color.counted import study_naming

    return study_naming(database, study, selection)


def _chips(naming: "Naming") -> list[dict[str, Any]]:
    chips = naming.chips
    rows = zip(chips.numbers.tolist(), chips.labels, chips.colors, strict=True)
    return [dict(zip(CHIP, row, strict=True)) for row in rows]


def _choices(database: Database, study: Study, selection: Selection) -> Sheet:
    def batches(naming: "Naming") -> Iterator[list[list[str]]]:
        chips = [list(map(cell, chip.values())) for chip in _chips(naming)]
        people, terms = list(map(cell, naming.participants)), list(map(cell, naming.terms))
        for phase, choices in zip((NAMING, BEST_EXAMPLE, EXTENT), naming.choices, strict=True):
            rows = zip(choices.participants, choices.chips, choices.terms, strict=True)
            while some := list(islice(rows, ROWS_AT_ONCE)):
                yield [[people[p], phase, *chips[c], terms[t]] for p, c, t in some]

    naming = _naming(database, study, selection)
    return Sheet(["participant", "phase", *CHIP, "term"], batches(naming) if naming else ())


def _counts(database: Database, study: Study, selection: Selection) -> Sheet:
    header, records = [*CHIP, "term", "answers", "best_examples", "extents"], []
    if naming := _naming(database, study, selection):
        tallies, chips = [naming.tally(choices) for choices in naming.choices], _chips(naming)
        for chip, term in zip(*(tallies[0] + tallies[1] + tallies[2]).nonzero(), strict=True):
            row = [
                *chips[chip].values(),
                naming.terms[term],
                *(int(t[chip, term]) for t in tallies),
            ]
            records.append(dict(zip(header, row, strict=True)))
    return sheet_of(records, header)


def _names(database: Database, study: Study, selection: Selection) -> Sheet:
    from models.color import fit_colors
    from models.color.registry import COLOR_MODELS

    records = []
    if naming := _naming(database, study, selection):
        records = _chips(naming)
        chosen = {model: fit_colors(naming, model)[0].chosen for model in COLOR_MODELS}
        for chip, record in enumerate(records):
            if naming.named[chip]:
                record["most_frequent"] = naming.terms[naming.counts[chip].argmax()]
                record["agreement"] = float(naming.shares[chip].max())
            record |= {model: naming.terms[terms[chip]] for model, terms in chosen.items()}
    return sheet_of(records, [*CHIP, "most_frequent", "agreement", *COLOR_MODELS])


def _fits(database: Database, study: Study, selection: Selection) -> Sheet:
    from models.color import fit_colors
    from models.color.registry import COLOR_MODELS

    naming = _naming(database, study, selection)
    fits = [fit_colors(naming, model)[0] for model in COLOR_MODELS] if naming else []
    header = ["model", "space", "term", "parameter", "value"]
    return sheet_of([row for fit in fits for row in fit.rows()], header)


COLOR_NAMING = TaskExport(
    command="fit-colors",
    events={
        "night_mode": "off, unsure or on, as the participant said.",
        "color_gamut": "srgb, p3 or rec2020, as the browser reported it.",
    },
    trial_columns=_trial_columns,
    tables={
        "choices": Download(
            "Names, best examples and extents",
            "A row for each chip that a participant named, picked as a best example or marked.",
            _choices,
        ),
        "counts": Download(
            "Counts",
            "A row per chip and term: how often it was named so, picked as best and marked.",
            _counts,
        ),
        "names": Download(
            "Chart",
            "A row per chip: its most frequent name, the agreement, and each model's name for it.",
            _names,
        ),
        "fits": Download("Fits", "The three models' parameters in CIELAB, a row each.", _fits),
    },
)
