import re

import pytest

from app.editor.coordinates import Placed, place
from models.errors import InputError

PLACED = Placed(["wing_span", "beak"], {"Owl": [1.5, 2], "tit": [3, 4]}, {}, [])


def read(text, stimuli=("Owl", "tit"), dimensions=()):
    return place("a.csv", text.encode(), stimuli, dimensions)


@pytest.mark.parametrize(
    "text",
    [
        "stimulus,wing_span,beak\nOwl,1.5,2\ntit,3,4\n",
        "My birds\n\nImage;Wing (span);Beak\r\nTIT.JPG;3;4\r\n;;\r\nbirds/owl.png;1,5;2\r\n",
        "file\tdim_wing_span\tdim_beak\nowl.png\t1.5\t2\ntit.png\t3\t4\n",
    ],
)
def test_tables_as_people_save_them_read_alike(text):
    assert read(text) == PLACED


@pytest.mark.parametrize("text", ["image,x,Notes\na,1,big\n", "image,dim_x,Notes\na,1,2024\n"])
def test_a_column_that_is_no_dimension_is_reported(text):
    assert read(text, "a") == Placed(["x"], {"a": [1]}, {}, ["Notes"])


def test_a_category_column_sorts_the_stimuli():
    table = "image,x,category\na,1,10\nb,2,2.0\nc,3,NA\nd,4,2\n"
    assert read(table, "abcd").categories == {"2": ["b", "d"], "10": ["a"]}


def test_measured_coordinates_go_by_the_names_of_the_dimensions():
    table = "stimulus,angle,size,n\n0,1,2,9\n1,3,4,9\n10,5,6,9\n"
    placed = read(table, ["00", "01", "10"], ["size", "angle"])
    assert placed.coordinates == {"00": [2, 1], "01": [4, 3], "10": [6, 5]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bird,x\nowl,1\ntit,2\n", 'needs a column "stimulus" or "image"'),
        ("image,category\nowl,1\ntit,2\n", "needs a column of numbers"),
        ("image,x\nowl,1\n", 'has no row for "tit"'),
        ("image,x\nowl,1\ncat,2\n", 'row 3, column "image": "cat" is none of the stimuli'),
        ("image,x\nowl,1\n,2\n", "an empty cell is none of the stimuli"),
        ("image,x\nowl,1\nowl.png,2\n", '"owl.png" is listed twice'),
        ("image,x\nowl,1\ntit,big\n", 'row 3, column "x": "big" is not a number'),
        ("image,x\n" + "owl,1\n" * 401, "The limit is 400 stimuli"),
        ("image,x\n", "a.csv"),
    ],
    ids=range(9),
)
def test_a_mistake_names_its_place(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)
