import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainium_lookup.support.spreadsheet import as_cell, from_cell


@pytest.mark.parametrize("text", ["=1+1", "+1", "-a/b", "@SUM(A1)", "  =1", "\tx", "\rx", "＝1"])
def test_a_formula_becomes_text(text):
    assert as_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "acme/big", "a=b", "'quoted'", "5.1.0"])
def test_other_text_stays_as_it_is(text):
    assert as_cell(text) == from_cell(text) == text


@given(st.text("'=+-@ \t\na"))
def test_any_text_comes_back_and_is_no_formula(text):
    assert from_cell(as_cell(text)) == text
    assert not as_cell(text).lstrip().startswith(tuple("=+-@"))
