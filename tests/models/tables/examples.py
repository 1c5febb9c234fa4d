"""Small tables whose counts can be read off by eye."""

import csv
import io

import numpy as np

from models.tables import Upload, read_table

TRIALS = """\
participant,condition,phase,trial,stimulus,dim_size,dim_angle,category,response
p1,rule,training,1,1,0.5,1,1,2
p1,rule,training,2,10,2.25,2,2,
p1,rule,training,3,1,0.5,1,1,1
p1,rule,test,4,1,0.5,1,1,1
p1,rule,test,5,2,1.5,-1,,2
p1,rule,test,6,2,1.5,-1,,
p1,rule,test,7,10,2.25,2,2,2
p2,rule,training,1,10,2.25,2,2,2
p2,rule,training,2,1,0.5,1,1,1
p2,rule,test,3,2,1.5,-1,,1
p2,rule,test,4,2,1.5,-1,,1
"""
COUNTS = """\
condition,stimulus,dim_size,dim_angle,category,n_1,n_2
rule,1,-0.241,1.405,1,72,2
rule,2,0.64,0.25,,40,34
rule,3,1.5,2,2,3,70
"""


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def text_of(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def upload(content, name="data.csv"):
    return Upload(name, content.encode() if isinstance(content, str) else content)


def read(content, **options):
    return read_table(upload(content), **options)


def with_column(text, name, value_of):
    header, *rows = rows_of(text)
    return text_of([[*header, name], *([*row, value_of(row)] for row in rows)])


def without_columns(text, *names):
    rows = rows_of(text)
    kept = [place for place, name in enumerate(rows[0]) if name not in names]
    return text_of([[row[place] for place in kept] for row in rows])


def assert_same(found, expected, training=True):
    assert len(found) == len(expected)
    for ours, theirs in zip(found, expected, strict=True):
        for name in ("condition", "dimensions", "categories", "stimuli", "participants"):
            assert getattr(ours, name) == getattr(theirs, name)
        for name in ("coordinates", "exemplars", "responses"):
            np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name), strict=True)
        if training and (ours.training or theirs.training):
            np.testing.assert_equal(vars(ours.training), vars(theirs.training))
