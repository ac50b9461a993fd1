import csv
import io
import json

import numpy as np
import pytest

from w2v_app import link_format
from w2v_app.sources.corpora import load_built_in
from w2v_app.sources.origins import origin_of
from w2v_app.views.cooccurrence import submatrix
from w2v_app.views.cooccurrence.fill import animated_matrix, running_counts
from w2v_app.views.cooccurrence.heatmap import trimmed, word_matrix
from w2v_app.views.cooccurrence.plane import distinct_points
from w2v_app.views.cooccurrence.submatrix import strongest_pair
from w2v_app.widgets import show
from w2v_core.counts import svd
from w2v_core.counts.cooccurrence import Counting, cooccurrence

VIEWS = ("onehot", "fill", "matrix", "svd", "plane")


@pytest.fixture
def saved(monkeypatch):
    """The rows of the CSV file that a download button makes."""
    makers = {}
    monkeypatch.setattr(show, "download", lambda _, name, make: makers.update({name: make}))
    return lambda name: list(csv.reader(io.StringIO(makers[name]().decode("utf-8-sig"))))


def type_in(page, text, exactly=True):
    page.app.text_area(key="own_text").set_value(text)
    page.app.checkbox(key="own_exactly").set_value(exactly)
    return page.press("Count them")


def ticks(page):
    return json.loads(page.charts[0].proto.spec)["layout"]["yaxis"]["ticktext"]


@pytest.mark.parametrize("corpus", ["glitters", "village"])
def test_every_view_draws_with_no_click(visit, corpus):
    page = visit("cooccurrence", corpus=corpus)
    for view in VIEWS:
        page.set("view", view)
        assert page.charts
        assert not page.app.error
        assert ("this shows" in page.text) == (corpus == "village")


def test_it_opens_on_the_worked_example(visit, saved):
    page = visit("cooccurrence")
    assert "The count of :green[**START**] near :blue[**All**] is **1**" in page.text
    header, first, *_ = saved("matrix.csv")
    assert header[:5] == ["word", "All", "All's", "END", "START"]
    assert [float(cell) for cell in first[1:]] == [0, 0, 0, 1, 0, 0, 0, 0, 1, 0]

    values = page.set("view", "svd").app.dataframe[0].value["singular value"]
    assert list(values[:2]) == pytest.approx([2.71298, 2.19353], abs=5e-6)
    page.set("rank", 10)
    assert float(saved("reconstruction.csv")[1][4]) == pytest.approx(1)

    page.set("rank", 2).set("view", "plane")
    assert page.app.dataframe[1].value.iloc[0].tolist() == ["All", 0.7056, -0.4841]
    assert float(saved("svd-vectors.csv")[-1][2]) == pytest.approx(-1.0618, abs=5e-5)


def test_turning_changes_the_vectors_and_no_cosine(visit):
    page = visit("cooccurrence", view="plane")
    cosines = list(page.app.dataframe[0].value["cosine"])
    page.set("turn", 90)
    assert page.app.dataframe[1].value.iloc[0].tolist() == ["All", 0.4841, 0.7056]
    assert list(page.app.dataframe[0].value["cosine"]) == pytest.approx(cosines)


def test_the_toy_is_said_to_be_degenerate(visit):
    page = visit("cooccurrence", corpus="toy", view="plane")
    assert "8 words fall on 2 points" in page.text
    assert "mix the columns" in page.text
    assert "several right answers" not in page.text
    assert "Singular values 3 to 6 are equal (1.4142)" in page.set("rank", 4).text


def test_homework_gets_its_exact_numbers(visit):
    page = visit("cooccurrence").set("markers", False)
    type_in(page, "I like deep learning .\nI like NLP .\nI enjoy flying .")
    assert ticks(page) == [".", "I", "NLP", "deep", "enjoy", "flying", "learning", "like"]
    page.set("row", "I").set("column", "like")
    assert "is **2**, from 2 sentences" in page.text
    assert "ln(1 + 2) = **1.0986**" in page.set("weight", "log").text
    # 20 counts in all; I has 3 of them and like has 4.
    assert "max(0, ln(2 / 0.6)) = **1.2040**" in page.set("weight", "ppmi").text
    assert "− ln 2) = **0.5108**" in page.set("shift", 2.0).text
    assert "No sentence has" in page.set("column", "NLP").text


def test_a_large_matrix_is_sliced_and_its_files_say_what_they_hold(visit, saved, monkeypatch):
    monkeypatch.setattr(submatrix, "WHOLE_UP_TO", 10)
    monkeypatch.setattr(svd, "EXACT_UP_TO", 10)
    page = visit("cooccurrence", corpus="village", window=3, words="Queen, king nonesuch king")
    assert ticks(page) == ["queen", "king"]
    assert "Not among the counted words: **nonesuch**" in page.text
    assert len(saved("matrix.csv")) == 3
    assert len(saved("matrix-columns.csv")) == len(load_built_in("village").words) + 1
    assert "found by iteration" in page.set("view", "svd").text
    assert "A projection of 20 dimensions" in page.set("view", "plane").text


def test_bad_input_gets_a_remedy(visit):
    page = visit("cooccurrence", view="svd", rank=50, window="wide")
    assert "must be a whole number from 1 to 10" in page.text
    assert page.charts
    assert "Lower the shift" in page.set("weight", "ppmi").set("shift", 100.0).text
    assert "Lower the min count" in page.set("min_count", 9).text
    assert type_in(page, "  ").app.sidebar.error
    assert "at least two words" in type_in(page.set("min_count", 1), "alone").text
    assert "not among the counted words" in visit("cooccurrence", view="plane", word="tin").text


@pytest.mark.parametrize("text", ["a a", "<b>x</b> **y** =1+1 word\n1 2020"])
def test_odd_words_and_one_word_draw_in_every_view(visit, text):
    page = type_in(visit("cooccurrence").set("markers", False), text)
    for view in VIEWS:
        assert page.set("view", view).charts
        assert not any("<b>x" in chart.proto.spec for chart in page.charts)


def test_the_last_frame_is_the_finished_matrix():
    counts = cooccurrence(load_built_in("glitters"), Counting(window=1, markers=True))
    frames = animated_matrix(counts, running_counts(counts)).frames
    assert len(frames) == 14
    assert frames[-1][0]["z"] == counts.matrix.toarray().tolist()
    assert "[END]" in frames[-1][-1]["text"][0]


def test_a_cell_is_labeled_where_a_click_reports_it():
    cells = word_matrix(np.array([[0, 2.5], [10, 0]]), ["a", "b"], ["a", "b"], "count").data[1]
    labels = dict(zip(zip(cells.y, cells.x, strict=True), cells.text, strict=True))
    assert labels == {(0, 0): "", (0, 1): "2.5", (1, 0): "10", (1, 1): ""}
    assert [trimmed(value, 2) for value in (-1e-9, -1200, 0.126)] == ["0", "−1,200", "0.13"]


def test_the_strongest_pair_is_the_first_largest_cell_off_the_diagonal():
    assert strongest_pair(np.array([[9.0, 1, 4], [1, 9, 4], [4, 4, 9]])) == (0, 2)


def test_points_that_differ_by_rounding_are_one():
    assert distinct_points(np.array([[0, 1], [-1e-9, 1], [1, 0]])) == 2


def test_the_factors_on_the_page_multiply_to_the_matrix(visit, saved):
    page = visit("cooccurrence", view="svd", rank=10)
    values, factors = (table.value for table in page.app.dataframe)
    left, right = (factors.filter(like=name).to_numpy() for name in "UV")
    matrix = np.array([row[1:] for row in saved("matrix.csv")[1:]], float)
    assert np.allclose(left * values["singular value"].to_numpy() @ right.T, matrix)
    assert np.allclose(right.T @ right, np.eye(10))


LINES = (
    "the old ferry leaves the quay at dawn\n"
    "a gull follows it. Over the grey water\n"
    "the island lies two hours to the north."
)


@pytest.mark.parametrize("exactly", [True, False])
def test_a_typed_line_is_a_sentence_with_no_markers_added(visit, exactly):
    page = type_in(visit("cooccurrence"), LINES, exactly)
    lines = (LINES if exactly else LINES.lower().replace(".", "")).split("\n")
    sentences = [line.split() for line in lines]
    (corpus,) = page.workspace.corpora.values()
    assert [list(corpus.sentence_tokens(n)) for n in range(corpus.n_sentences)] == sentences
    assert page.app.selectbox("row").options == sorted(set().union(*sentences))
    assert "No sentence has" in page.set("row", "dawn").set("column", "a").text
    in_a_link = link_format.unpack_payload(link_format.pack_payload(origin_of(corpus))).read()
    assert in_a_link.fingerprint == corpus.fingerprint


def test_counting_other_sentences_keeps_what_was_chosen(visit):
    page = type_in(visit("cooccurrence"), "a b c").set("weight", "ppmi").set("shift", 2.0)
    type_in(page.set("markers", True).set("window", 3).set("row", "b"), "d e f")
    chosen = {"weight": "ppmi", "shift": "2.0", "markers": "1", "window": "3"}
    assert page.link == chosen | {"corpus": page.link["corpus"]}
    assert page.app.selectbox("row").options == ["END", "START", "d", "e", "f"]


@pytest.mark.parametrize("view", ["onehot", "matrix", "svd"])
def test_a_matrix_of_thirty_words_shows_its_numbers(visit, view):
    page = visit("cooccurrence", corpus="village", view=view, top=30)
    figures = [json.loads(chart.proto.spec)["data"] for chart in page.charts]
    cells = [traces[1] for traces in figures if traces[0]["type"] == "heatmap"]
    assert cells
    assert all(len(each["text"]) == 900 and any(each["text"]) for each in cells)
    assert "Too many numbers" not in page.text


def test_a_matrix_too_fine_for_its_numbers_says_where_they_are(visit):
    assert (
        "open the chart's table" in visit("cooccurrence", corpus="village", view="svd", top=60).text
    )
