"""What tables mean, and what is said when they are unclear."""

import csv
import re

import pytest

from models.errors import InputError
from models.tables import read_coordinates, read_table
from tests.models.tables.examples import (
    COUNTS,
    TRIALS,
    assert_same,
    read,
    rows_of,
    text_of,
    upload,
    with_column,
    without_columns,
)


def test_a_trial_table():
    table = read(TRIALS)
    (counts,) = table
    assert (counts.condition, counts.participants) == ("rule", ("p1", "p2"))
    assert (counts.stimuli, counts.categories) == (("1", "2", "10"), ("1", "2"))
    assert counts.dimensions == ("size", "angle")
    assert counts.coordinates.tolist() == [[[0.5, 1], [1.5, -1], [2.25, 2]]]
    assert counts.exemplars.tolist() == [[[2, 0], [0, 0], [0, 1]], [[1, 0], [0, 0], [0, 1]]]
    # p1's missed trial is no category 2 response.
    assert counts.responses.tolist() == [[[1, 0], [0, 1], [0, 1]], [[0, 0], [2, 0], [0, 0]]]
    assert counts.training.stimuli.tolist() == [[0, 2, 0], [2, 0, -1]]
    assert counts.training.categories.tolist() == [[0, 1, 0], [1, 0, -1]]
    assert counts.training.responses.tolist() == [[1, -1, 0], [1, 0, -1]]
    assert (table.statement, table.notes, table.measured) == ("Counted 2 participants.", [], False)


def test_a_counts_table_with_frequencies_and_a_total():
    text = with_column(COUNTS, "frequency", lambda row: {"1": 5, "3": 1}.get(row[1], ""))
    table = read(text + "Total,,,,,115,106,6\n")
    assert table[0].participants is None
    assert table[0].exemplars.tolist() == [[[5, 0], [0, 0], [0, 1]]]
    assert table[0].responses.tolist() == [[[72, 2], [40, 34], [3, 70]]]
    assert table.notes == ["Skipped 1 row of totals."]


def test_people_keep_their_own_coordinates_and_share_a_structure():
    (counts,) = read(
        "participant,stimulus,dim_x,category,n_A,n_B\n"
        "1,s1,1,a,5,0\n1,s2,2,b,0,5\n2,s1,7,a,4,1\n2,s2,9,b,2,3\n3,s1,1,a,1,1\n"
    )
    assert counts.coordinates[:2, :, 0].tolist() == [[1, 2], [7, 9]]
    assert counts.exemplars.tolist() == [[[1, 0], [0, 1]]]


def test_conditions_can_differ_in_their_categories():
    two, three = read(
        "condition,dim_x,category,n_a,n_b,n_c\n"
        "two,1,a,5,1,\ntwo,2,b,1,5,0\nthree,1,a,3,2,1\nthree,2,b,0,6,0\nthree,3,c,0,0,6\n"
    )
    assert (two.categories, three.categories) == (("a", "b"), ("a", "b", "c"))


def test_without_training_rows_the_labeled_stimuli_are_the_exemplars():
    table = read("".join(line for line in TRIALS.splitlines(True) if "training" not in line))
    assert table[0].exemplars.tolist() == [[[1, 0], [0, 0], [0, 1]]]
    assert table[0].training is None
    assert "the stimuli that have a category count as trained" in table.notes[0]


def test_trial_numbers_that_start_again_leave_the_rows_in_order():
    table = read(TRIALS.replace("p1,rule,training,3", "p1,rule,training,1"))
    assert_same(table, read(TRIALS))
    assert "Trial numbers repeat" in table.notes[0]


def test_people_who_learned_other_structures_are_pointed_out():
    swapped = TRIALS.replace(
        "1,10,2.25,2,2,2\np2,rule,training,2,1,0.5,1,1",
        "1,10,2.25,2,1,2\np2,rule,training,2,1,0.5,1,2",
    )
    assert "people learned different categories" in read(swapped).notes[0]


def jspsych_file(person, keys):
    """Quoted values, `null`, instruction rows, keys for categories, and no participant column."""
    rows = [["trial_type", "task", "stimulus", "Size", "tilt", "label", "key_press", "hand"]]
    rows += [["instructions", "null", "<p>Press F,\nor J; go</p>", *["null"] * 4, "null"]]
    rows += [["categorize", "practice", "<canvas>", 9, 9, "null", 32, keys[0]]]
    for who, _, phase, _, _, size, angle, category, response in rows_of(TRIALS)[1:]:
        task = {"training": "part 1", "test": "part 2"}[phase]
        key = keys[int(response) - 1] if response else -1
        if who == person:
            rows += [
                ["categorize", task, "<canvas>", size, angle, category or "null", key, keys[0]]
            ]
    return upload(text_of(rows, quoting=csv.QUOTE_ALL), f"{person}.csv")


def test_jspsych_files_with_counterbalanced_keys():
    table = read_table(
        [jspsych_file("p1", (70, 74)), jspsych_file("p2", (74, 70))],
        dims=["size", "tilt"],
        columns={
            "phase": "task",
            "category": "label",
            "response": "key_press",
            "stimulus": "",
            "key_group": "hand",
        },
        where={"trial_type": "categorize"},
        training="Part 1",
        test="part 2",
        responses={"70:70": 1, "70:74": 2, "74:74": 1, "74:70": 2, "-1": ""},
    )
    (counts,), (clean,) = table, read(TRIALS)
    assert counts.stimuli == ("0.5, 1", "1.5, -1", "2.25, 2")
    assert counts.responses.tolist() == clean.responses.tolist()
    assert counts.exemplars.tolist() == clean.exemplars.tolist()
    assert table.notes == [
        "The filters left out 2 rows.",
        'Skipped 2 rows whose phase is "practice".',
        "Each file counts as one participant, named after the file.",
    ]


def test_a_psychopy_file():
    table = read(
        "subject,phase,x,y,cat,key_resp.keys,key_resp.rt,\n"
        "7,,,,,,,\n"
        "7,Learning,1,1,Alpha,left,0.61,\n7,Learning,2,2,Beta,None,NaN,\n"
        "7,Transfer,1,2,NaN,right,0.5,\n7,Transfer,1,2,NaN,None,NaN,\n",
        dims="x, y",
        columns={"category": "cat", "response": "key_resp.keys"},
        responses={"left": "alpha", "right": "beta"},
    )
    assert (table[0].participants, table[0].categories) == (("7",), ("Alpha", "Beta"))
    assert table[0].responses.tolist() == [[[0, 0], [0, 1], [0, 0]]]


def test_a_dimension_may_be_called_frequency():
    (counts,) = read(COUNTS.replace("dim_size", "frequency"), dims="frequency,angle")
    assert counts.exemplars.tolist() == read(COUNTS)[0].exemplars.tolist()


def test_own_names_for_the_counts():
    renamed = COUNTS.replace("n_1,n_2", "Said one,Said two")
    assert_same(read(renamed, counts={1: "said one", 2: "said two"}), read(COUNTS))


@pytest.mark.parametrize(
    ("column", "out", "reason"),
    [("finished", "FALSE", "unfinished"), ("excluded", "1", "excluded")],
)
def test_whom_it_leaves_out_is_said_and_can_be_changed(column, out, reason):
    stays = "true" if column == "finished" else "0"
    text = with_column(TRIALS, column, lambda row: out if row[0] == "p2" else stays)
    table = read(with_column(text, "kind", lambda _: "pilot"))
    assert (table[0].participants, table.left_out) == (("p1",), {"p2": reason})
    assert table.statement == f"Counted 1 of 2 pilot participants; left out 1 {reason}."
    assert_same(read(text, **{reason: True}), read(TRIALS))
    with pytest.raises(InputError, match=f"no rows left to fit. Counted 0 of 1 .* 1 {reason}"):
        read(text, drop={"participant": "P1"})


def test_measured_coordinates_replace_the_levels():
    measured = upload("Stimulus;hue;size\n10.0;3,5;6\n2;2,5;5\n1;1,5;4\n99;0;0\n")
    table = read(without_columns(TRIALS, "dim_angle"), coordinates=measured)
    assert (table[0].dimensions, table.measured) == (("hue", "size"), True)
    assert table[0].coordinates.tolist() == [[[1.5, 4], [2.5, 5], [3.5, 6]]]
    assert read_coordinates(measured).row(0) == ("10", 3.5, 6)


def test_measured_coordinates_can_be_each_persons_own():
    rows = [f"{p},{s},{s * k}\n" for k, p in enumerate(["P1", "P2"], 1) for s in (1, 2, 10)]
    (counts,) = read(TRIALS, coordinates=upload("participant,stimulus,x\n" + "".join(rows)))
    assert counts.coordinates[..., 0].tolist() == [[1, 2, 10], [2, 4, 20]]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "2"], [1.234, 2]),
        (["1.234,5", "1 000"], [1234.5, 1000]),
        (["1,234.5", "-.06"], [1234.5, -0.06]),
        (["1E-3", "２"], [0.001, 2]),
    ],
)
def test_numbers_as_people_write_them(written, expected):
    rows = [["dim_x", "category", "n_1", "n_2"], [written[0], 1, 1, 1], [written[1], 2, 1, 1]]
    assert sorted(read(text_of(rows))[0].coordinates.ravel()) == sorted(expected)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


KINDS = with_column(TRIALS, "kind", lambda row: "real" if row[0] == "p1" else "pilot")
EXPORT = with_column(with_column(TRIALS, "kind", lambda _: "real"), "finished", lambda _: "true")
UNCLEAR = [
    (
        with_column(TRIALS, "excluded", lambda row: row[3] == "1"),
        {},
        'row 3, column "excluded": "False" differs',
    ),
    ("", {}, "data.csv is empty."),
    (b"\xd0\xcf\x11\xe0" + bytes(range(256)), {}, "is not a table that can be read"),
    (b"PK\x03\x04 cut short", {}, "is damaged"),
    (TRIALS.splitlines()[0], {}, "has a header but no rows"),
    (TRIALS.replace("dim_", ""), {}, "Say which columns are the dimensions"),
    (TRIALS, {"dims": "size,tilt"}, 'has no column "tilt"'),
    (TRIALS, {"dims": "size,dim_size"}, "A dimension is named twice"),
    (TRIALS, {"columns": {"answer": "response"}}, 'No column can be the "answer"'),
    (changed(TRIALS, "trial", "Response"), {}, 'more than one column "response"'),
    (without_columns(TRIALS, "category"), {}, 'has no column "category"'),
    (without_columns(TRIALS, "response"), {}, 'has no column "response"'),
    (changed(TRIALS, "phase", "part"), {}, 'no column "phase", but "part" holds "training"'),
    (changed(TRIALS, "test", "recall"), {}, 'row 5, column "phase": "recall" is neither'),
    (TRIALS, {"test": "final"}, 'has no phase "final"'),
    (TRIALS.replace("training", "one").replace("test", "two"), {"test": "two"}, '"one" is neither'),
    (TRIALS, {"drop": {"participant": "p3"}}, 'No row has "p3" in column "participant"'),
    (
        changed(TRIALS, ",,2", ",,j"),
        {},
        'row 6, column "response": "j" is not one of the categories ("1", "2")',
    ),
    (changed(TRIALS, "0.5,1,1,2", "0.5,1,,2"), {}, 'row 2, column "category": an empty cell is no'),
    (
        changed(TRIALS, "4,1,0.5", "4,1,0.6"),
        {},
        'row 5, column "stimulus": "1" has other coordinates',
    ),
    (changed(TRIALS, "\np2", "\n"), {}, 'row 9, column "participant": an empty cell names no'),
    (changed(TRIALS, "0.5", "0,5"), {}, 'row 2: "2" stands beyond the last named column'),
    (changed(TRIALS, "p2", 'p"2'), {}, "row 9 has a stray quotation mark"),
    (
        TRIALS + "p3,rule,test,1,2,1.5,-1,,1",
        {},
        'row 13, column "response": "1" is a category in which',
    ),
    (KINDS, {}, 'row 9, column "kind": "pilot" mixes with other kinds'),
    (EXPORT + EXPORT, {}, 'row 14, column "trial": "1" is an earlier trial'),
    (with_column(TRIALS, "excluded", lambda _: "maybe"), {}, '"maybe" is neither true nor false'),
    (
        TRIALS,
        {"coordinates": upload("stimulus,x\n1,1\n2,2\n")},
        'row 3, column "stimulus": "10" is not in',
    ),
    (
        TRIALS,
        {"coordinates": upload("stimulus,x\n1,1\n1,2\n")},
        'row 3, column "stimulus": "1" is listed twice',
    ),
    (changed(COUNTS, "0.64", "inf"), {}, 'row 3, column "dim_size": "inf" is not a number'),
    (changed(COUNTS, "0.64", '"1,250"'), {}, '"1,250" could be a decimal or thousands'),
    (
        changed(changed(COUNTS, "0.64", '"2,000"'), "1.5", '"1,200,000"').replace("-0.241", "5"),
        {},
        '"2,000" could be a decimal or thousands',
    ),
    (changed(COUNTS, "72", "1.000"), {}, '"1.000" could be a decimal or thousands'),
    (changed(COUNTS, "72", "0.97"), {}, 'column "n_1": "0.97" is not a whole number'),
    (changed(COUNTS, "72", "-1"), {}, '"-1" is not a possible count'),
    (changed(COUNTS, "72", ""), {}, "an empty cell is not a count"),
    (
        changed(COUNTS, "2,2,3", "2,3,3"),
        {},
        'row 4, column "category": "3" has no column of counts',
    ),
    (
        with_column(COUNTS, "n_total", lambda _: 74),
        {},
        'column "n_total": "74" counts answers in a',
    ),
    (
        COUNTS + "rule,2,0.64,0.25,,1,1",
        {},
        'row 5, column "stimulus": "2" is the stimulus of an earlier',
    ),
    (with_column(COUNTS, "frequency", lambda _: 2), {}, "of a stimulus with no category"),
    ("dim_x,category,n_1\n1,1,5\n", {}, "needs trained stimuli in at least two categories"),
]


@pytest.mark.parametrize(("text", "options", "message"), UNCLEAR, ids=[c[2] for c in UNCLEAR])
def test_an_unclear_table_gets_a_message(text, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text, **options)


def test_a_copy_of_a_file_is_not_counted_twice():
    with pytest.raises(InputError, match=r"copy\.csv, row 2, .* in an earlier file too"):
        read_table([upload(TRIALS), upload(TRIALS, "copy.csv")])


def test_a_missing_file_or_an_empty_folder_is_named(tmp_path):
    with pytest.raises(InputError, match=r"no file or folder named .*gone\.csv"):
        read_table(tmp_path / "gone.csv")
    with pytest.raises(InputError, match=r"holds no \.csv"):
        read_table(tmp_path)


def test_remarks_beside_coordinates_are_no_dimension():
    measured = upload("stimulus,x,Remarks\n1,0.5,checked\n2,1,\n3,2,\n")
    assert read(COUNTS, coordinates=measured)[0].dimensions == ("x",)


def test_participant_1000_with_a_thousands_mark_is_not_participant_1():
    people = ["1", "999", "1,000"]
    rows = (f"{name};{x};{x};{x};3;1" for name in people for x in "12")
    (counts,) = read("\n".join(["participant;stimulus;dim_x;category;n_1;n_2", *rows]))
    assert sorted(counts.participants) == sorted(people)
