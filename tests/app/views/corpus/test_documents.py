"""Filters written from picked values select those values and no others."""

from itertools import combinations

import pytest

from w2v_app.views.corpus.text.documents import all_of, between
from w2v_core.errors import InputError
from w2v_core.text.columns import matching, one_of, opposites


@pytest.mark.parametrize(
    ("low", "high", "kept"),
    [(0.00001, 3, [0, 1, 1, 1]), (-2, 2.5, [1, 1, 1, 0]), (2.5, 2.5, [0, 0, 1, 0])],
)
def test_a_range(low, high, kept):
    values = (-2, 0.00001, 2.5, 3)
    assert matching({"x": values}, between("x", low, high, values)).tolist() == kept


def test_the_whole_range_is_no_condition():
    assert between("year", 1790, 1800, [1800, 1790]) == ""


def test_values_with_and_in_them():
    columns = {"title": ("War and Peace", "Emma", "War", None), "year": (1869, 1815, 1900, 1)}
    titles = one_of("title", ["War and Peace", "Emma"])
    assert matching(columns, all_of(titles, "year>1820")).tolist() == [1, 0, 0, 0]


AWKWARD = ("a", "b", "a|b", "x=1", "<30", "≤5", "R and D", "and", "'90s", "90s", '5" or "6"', "no!")


@pytest.mark.parametrize("name", ["tag", "age<30", "cats and dogs", "wow!"])
def test_any_value_of_any_column_can_be_chosen(name):
    columns = {name: AWKWARD, "n": (1,) * len(AWKWARD)}
    for chosen in combinations(AWKWARD, 2):
        condition, meant = one_of(name, chosen), [value in chosen for value in AWKWARD]
        assert matching(columns, all_of("n>0", condition, condition)).tolist() == meant
        [opposite] = opposites(condition)
        assert (~matching(columns, opposite)).tolist() == meant


def test_a_filter_that_a_link_would_cut_short_is_refused():
    with pytest.raises(InputError, match="Choose fewer"):
        all_of("name=" + "|".join(map(str, range(300))))
