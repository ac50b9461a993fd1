import pickle

import pytest

from w2v_core.compare.sides import periods
from w2v_core.errors import InputError
from w2v_core.io.documents.read import read_documents
from w2v_core.text.columns import sort_keys

TEXTS = ["B b. “A, c!”", "...", "C c c.", "D — a."]
COLUMNS = {
    "year": [1850, 1860, 1900, None],
    "Party": ["Whig", "Whig", "Law and Order", "Democratic"],
    "day": ["3/4/1850", "", "1/2/1900", ""],
}


@pytest.fixture
def corpus():
    return read_documents(TEXTS, columns=COLUMNS)


def test_the_parts_of_a_corpus(corpus):
    assert corpus.words == ("c", "a", "b", "d")
    assert corpus.counts.tolist() == [4, 2, 2, 1]
    assert corpus.ids.tolist() == [2, 2, 1, 0, 0, 0, 0, 3, 1]
    assert corpus.sentence_starts.tolist() == [0, 2, 4, 7, 9]
    assert corpus.document_starts.tolist() == [0, 2, 3, 4]
    assert [corpus.document_of(number) for number in range(4)] == [0, 0, 1, 2]
    assert corpus.sentence(3) == "D — a."
    assert pickle.loads(pickle.dumps(corpus)).sentence(1) == "“A, c!”"


def test_selecting_equals_reading_the_selection(corpus):
    rows = [3, 0, 3]
    columns = {name: [cells[row] for row in rows] for name, cells in COLUMNS.items()}
    expected = read_documents([TEXTS[row] for row in rows], columns=columns)
    selected = corpus.select([2, 0, 2])
    assert selected.fingerprint == expected.fingerprint != corpus.fingerprint
    assert selected.counts.tolist() == expected.counts.tolist()
    assert selected.sentence(2) == "“A, c!”"


def test_tiny_numbers_stay_numbers():
    corpus = read_documents(["a", "b"], columns={"share": [0.00001, 0.5]})
    assert corpus.where("share=0.00001").words == corpus.where("share<1e-04").words == ("a",)


def test_selecting_sentences(corpus):
    selected = corpus.select_sentences([1, 0, 3])
    assert selected.document_starts.tolist() == [0, 2, 3]
    assert selected.columns["Party"] == ("Whig", "Democratic")
    assert selected.sentence_tokens(0) == ["a", "c"]
    with pytest.raises(InputError, match="No text was selected"):
        corpus.select([])


@pytest.mark.parametrize(
    ("condition", "parties"),
    [
        ("year<1900", "W"),
        (" YEAR <= 1900 ", "WL"),
        ("year==1900.0", "L"),
        ("party = 'whig'", "W"),
        ("party!=Whig", "LD"),
        ("party=Whig|Democratic", "WD"),
        ("party=Law and Order and year>1", "L"),
    ],
)
def test_where(corpus, condition, parties):
    assert "".join(party[0] for party in corpus.where(condition).columns["Party"]) == parties


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("1900", "not a condition"),
        ("yr<1900", "no column 'yr'.*year, Party"),
        ("year<1000", "No document"),
        ("year<soon", "cannot be decided"),
        ("day<1900", "3/4/1850"),
    ],
)
def test_faulty_conditions(corpus, condition, cause):
    with pytest.raises(InputError, match=cause):
        corpus.where(condition)


@pytest.mark.parametrize(
    ("condition", "kept", "blank"),
    [("year<1900", 1, 2), ("party!=Whig", 1, 1), ("year<1900 and party=Whig", 1, 1), ("n>1", 3, 0)],
)
def test_where_counts_the_documents_that_it_could_not_test(condition, kept, blank):
    columns = {
        "year": [1850, None, "n/a", 1950],
        "party": ["Whig", "Whig", "Tory", None],
        "n": [1, 2, 3, 4],
    }
    part = read_documents(["a b"] * 4, columns=columns).where(condition)
    note = f"Left out documents with no value to test {condition} on: {blank}."
    assert (part.n_documents, part.notes) == (kept, (note,) * bool(blank))


@pytest.mark.parametrize(
    "dates",
    [
        ["1841-03-04", "1861-04-25"],
        ["1841/03/04", "1861/04/25"],
        ["04/03/1841", "25/04/1861 10:30"],
        ["3/4/1841", "4/25/1861"],
        ["4.3.1841", "25.4.1861"],
        ["4 Mar 1841", "25 Apr 1861"],
        ["March 4, 1841", "April 25, 1861"],
    ],
)
def test_dates_have_an_order_however_they_are_written(dates):
    corpus = read_documents("abcde", columns={"date": [*dates, "1850", "1861", "NA"]})
    assert sort_keys(corpus.columns["date"]) == ["1841-03-04", "1861-04-25", "1850", "1861", None]
    assert corpus.where("date<1861-04-02").words == ("a", "c")
    assert corpus.where("date>=1861").words == ("b", "d")


def test_years_with_a_missing_one_can_be_cut_into_periods():
    corpus = read_documents("abc", columns={"year": ["1900", "NA", "950"]})
    assert periods(corpus, "year", 2).names == ("year 950", "year 1900")
