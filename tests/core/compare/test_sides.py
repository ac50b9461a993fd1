"""Which documents are compared with which, and which of them are one unit."""

import numpy as np
import pytest

import w2v_core as w2v
from benchmarks.planting import dealt, dealt_by
from w2v_app.sources.corpora import load_built_in
from w2v_core.compare import sides as dividing
from w2v_core.compare.units import MOST_UNITS, bundles, sample_of
from w2v_core.io.documents.read import read_documents, read_text
from w2v_core.text.tokens import Reading


def with_columns(**columns):
    n = len(next(iter(columns.values())))
    return read_documents([f"a{i} b{i}" for i in range(n)], Reading(), columns=columns)


def test_a_document_with_no_value_is_on_neither_side():
    columns = {"year": [1800, None, 1950], "date": ["1800-01-02", "n/a", "1950-03-04T10:00"]}
    corpus = read_documents(["a b", "c d", "e f"], Reading(), name="x", columns=columns)
    for sides in (dividing.split(corpus, "year<1900"), dividing.periods(corpus, "date", 4)):
        assert [list(each) for each in sides.documents] == [[0], [2]]
        assert "1 of 3" in sides.notes[0]
    assert dividing.split(corpus, "year<1900").names == ("year<1900", "year>=1900")


@pytest.mark.parametrize(
    ("columns", "usual"),
    [
        ({"id": range(6), "group": "ababab"}, ("group=a", "group=b")),
        ({"userId": range(6), "arm": [0, 1] * 3}, ("arm=0", "arm=1")),
        ({"group": "ababab", "year": range(1900, 1906)}, ("year<1903", "")),
        ({"id": range(6), "score": range(6)}, ("score<3", "")),
        ({"id": range(6)}, ("", "")),
    ],
)
def test_the_usual_split_is_by_time_or_by_group_and_never_by_id(columns, usual):
    columns = {name: list(cells) for name, cells in columns.items()}
    assert dividing.usual_split(read_documents(["a b"] * 6, Reading(), columns=columns)) == usual


def test_a_groups_condition_selects_it_whatever_its_value():
    cells = ["<30", "30, or more", "a and b", 'say "x"', "<30", "A and B"] * 2
    corpus = read_documents(["a b"] * 12, Reading(), columns={"age (years)": cells})
    found = dividing.groups(corpus)["age (years)"]
    assert [(each.value, each.documents) for each in found] == [
        ("<30", 4),
        ("a and b", 4),
        ("30, or more", 2),
        ('say "x"', 2),
    ]
    assert [corpus.where(each.condition).n_documents for each in found] == [4, 4, 2, 2]


def test_pooled_corpora_keep_their_sentences():
    a, b = (
        read_text("One fish. Two fish!", name="a"),
        read_text("Red fish? Blue “whale”.", name="b"),
    )
    both = dividing.two_corpora(a, b).corpus
    for method in ("sentence", "sentence_tokens"):
        wanted = [getattr(part, method)(n) for part in (a, b) for n in range(2)]
        assert [getattr(both, method)(n) for n in range(4)] == wanted
    assert (both.words[0], both.counts[0], both.document_name(1)) == ("fish", 3, "b")


def test_a_column_gives_groups_periods_or_a_trend():
    dates = [f"{year}-06-01" for year in range(1900, 1910)]
    corpus = with_columns(year=list(range(1900, 1910)), kind=[*"aAbbbcccc", None], date=dates)
    assert dividing.by_column(corpus, "KIND").names == ("kind=c", "kind=b", "kind=a")
    for column in ("year", "date"):
        periods = dividing.by_column(corpus, column, ["1908", 1903])
        assert list(map(list, periods.documents)) == [[0, 1, 2], [3, 4, 5, 6, 7], [8, 9]]
        assert dividing.by_column(corpus, column).ranks == pytest.approx(np.arange(0.05, 1, 0.1))
    assert dividing.by_column(corpus, "year", "1903, 1908").names[1] == "1903–1907"
    with pytest.raises(w2v.InputError, match="runs from 1900 to 1909"):
        dividing.by_column(corpus, "year", [1950])
    with pytest.raises(w2v.InputError, match="only one group, kind="):
        dividing.by_column(corpus.where("kind=b"), "kind")


def test_the_unit_is_the_column_that_keeps_to_one_side():
    sotu = load_built_in("sotu").where("year>1800 and year<1880")
    assert sample_of(dealt(sotu, 0), None, 0).unit == "document"
    for sides in (dealt_by(sotu, "president", 0), dividing.split(sotu, "year<1840")):
        sample = sample_of(sides, None, 0)
        assert sample.unit == "president"
        assert "same president" in sample.notes[-1]
        presidents = np.array(sotu.columns["president"])
        assert list(sample.by_side()) == [len(set(presidents[each])) for each in sides.documents]
    assert sample_of(sides, "Document", 0).by_side().sum() == sotu.n_documents


@pytest.mark.parametrize(
    ("columns", "unit", "units"),
    [
        (
            {"author": [n // 4 for n in range(32)], "book": [n // 2 for n in range(32)]},
            "author",
            [4, 4],
        ),
        ({"author": ["ABCD"[n // 8] for n in range(32)]}, "author", [2, 2]),
        ({"author": [*"aaaabbbb", *[None] * 16, *"ccccdddd"]}, "author", [10, 10]),
        (
            {"author": ["ABCD"[n // 8] for n in range(32)], "year": sorted([*range(16)] * 2)},
            "author",
            [2, 2],
        ),
        ({"document": [n // 4 for n in range(32)]}, "document column", [4, 4]),
        ({"century": [n // 8 for n in range(32)]}, "document", [16, 16]),
        ({"alias": ["ab"[n // 16] for n in range(32)]}, "document", [16, 16]),
        ({"genre": ["abcd"[n % 4] for n in range(32)]}, "document", [16, 16]),
    ],
    ids=[
        "coarsest",
        "too few to test",
        "not the year",
        "called document",
        "blank cells",
        "restates time",
        "restates side",
        "crossed",
    ],
)
def test_which_column_is_taken(columns, unit, units):
    sample = sample_of(dividing.split(with_columns(n=list(range(32)), **columns), "n<16"), None, 0)
    assert (sample.unit, list(sample.by_side())) == (unit, units)


def test_bundles_are_few_even_and_keep_to_one_side():
    side = np.repeat([0, 1], [30, 5000])
    bundle = bundles(side, None)
    assert len(set(bundle[:30])) == 30
    assert len(set(bundle)) <= MOST_UNITS
    assert not set(bundle[:30]) & set(bundle[30:])
    assert np.ptp(np.bincount(bundle)[30:]) <= 1
