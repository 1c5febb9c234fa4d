import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.spelling import cell_text, guarded, natural_order


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "＝1", "-1\n+1"])
def test_a_formula_is_guarded(text):
    assert guarded(text) == "'" + text


@pytest.mark.parametrize("text", ["NA", "<b>x</b>", "-1", "-0.5", "'tis", "a=b", "青"])
def test_other_text_is_left_alone(text):
    assert guarded(text) == text


@given(st.text("'=-+@1. a", min_size=1).filter(lambda text: text == text.strip()))
def test_the_guard_is_undone_on_reading(text):
    assert cell_text(guarded(text)) == text


def test_numbers_in_names_sort_by_size():
    assert sorted(["s10", "S2", "10", "s1", "9"], key=natural_order) == [
        "9",
        "10",
        "s1",
        "S2",
        "s10",
    ]
