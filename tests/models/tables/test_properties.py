from collections import Counter
from contextlib import suppress

import numpy as np
import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from models.errors import InputError
from models.tables import count_trials, read_text
from models.tables.survey import survey
from tests.models.tables.examples import (
    COUNTS,
    TRIALS,
    assert_same,
    read,
    rows_of,
    text_of,
    upload,
)

HEADER = rows_of(TRIALS)[0]


@st.composite
def experiments(draw):
    rows = []
    for person in range(draw(st.integers(1, 4))):
        trained = [("training", 1, "A"), ("training", 2, "B"), ("training", 3, "C")]
        more = st.sampled_from([*trained, *(("test", s, None) for s in range(1, 13))])
        for number, (phase, s, category) in enumerate(trained + draw(st.lists(more)), 1):
            response = draw(st.sampled_from(["A", "B", "C", None]))
            rows.append([f"p{person}", "all", phase, number, s, s / 4, s % 3, category, response])
    return draw(st.permutations(rows))


@given(experiments())
def test_counts_equal_a_plain_count_in_any_row_order(rows):
    (counts,) = table = read(text_of([HEADER, *rows]))
    for array, phase, column in ((counts.responses, "test", 8), (counts.exemplars, "training", 7)):
        full = np.broadcast_to(array, counts.responses.shape)
        found = {
            (counts.participants[p], counts.stimuli[s], counts.categories[k]): full[p, s, k]
            for p, s, k in np.argwhere(full)
        }
        assert found == Counter(
            (row[0], str(row[4]), row[column]) for row in rows if row[2] == phase and row[column]
        )
    in_order = sorted(rows, key=lambda row: (row[0], row[3]))
    assert_same(count_trials(pl.DataFrame(in_order, HEADER, orient="row").drop("trial")), table)


ODD_CELLS = st.sampled_from(
    [
        "",
        "NA",
        "-1",
        "0",
        "1e400",
        "1e300",
        "2,5",
        "'",
        "'=",
        "test",
        "training",
        "^.*$",
        "*",
        "n_",
        "n_3",
        "dim_",
        "frequency",
        "kind",
        "excluded",
        "Total",
        "9" * 400,
    ]
) | st.text(max_size=4)


def read_or_refuse(content):
    with suppress(InputError):
        read_text(upload(content)).read()
    with suppress(InputError):
        survey(upload(content))
    with suppress(InputError):
        for counts in read(content):
            assert np.isfinite(counts.coordinates).all()
            assert (counts.responses >= 0).all()


@settings(max_examples=100)
@given(st.sampled_from([TRIALS, COUNTS]), st.data())
def test_odd_cells_are_read_or_refused(clean, data):
    rows = rows_of(clean)
    for _ in range(data.draw(st.integers(1, 3))):
        row = data.draw(st.sampled_from(rows))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(ODD_CELLS)
    read_or_refuse(text_of(rows))


@settings(max_examples=60)
@given(st.sampled_from([TRIALS, COUNTS, ""]), st.integers(0, 400), st.integers(0, 400), st.binary())
def test_damaged_bytes_are_read_or_refused(clean, start, length, damage):
    read_or_refuse(clean.encode()[:start] + damage + clean.encode()[start + length :])
