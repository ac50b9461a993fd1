import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from w2v_app.views.cooccurrence.fill import running_counts
from w2v_core.counts import cooccurrence as counting_module
from w2v_core.counts.cooccurrence import Counting, cooccurrence
from w2v_core.counts.weighting import Weighting, pmi, ppmi, row_cosines
from w2v_core.errors import InputError, Stop
from w2v_core.io.documents.read import read_text

SENTENCES = st.lists(st.lists(st.sampled_from("abcdE"), min_size=1, max_size=9), max_size=5)
COUNTINGS = st.builds(
    Counting,
    window=st.integers(1, 5),
    markers=st.booleans(),
    by_distance=st.booleans(),
    stop_words=st.sampled_from([(), ("c", "d")]),
)
quick = settings(max_examples=30, derandomize=True, deadline=None)


def read(text):
    return read_text(text, tokens="spaces", keep_case=True)


def by_hand(sentences, counting):
    cells = Counter()
    for sentence in sentences:
        kept = [word for word in sentence if word not in counting.stop_words]
        kept = ["START", *kept, "END"] if kept and counting.markers else kept
        for i, center in enumerate(kept):
            for j, context in enumerate(kept):
                if 0 < abs(i - j) <= counting.window:
                    cells[center, context] += 1 / abs(i - j) if counting.by_distance else 1
    return cells


@quick
@given(SENTENCES, COUNTINGS)
def test_the_matrix_its_sentences_and_its_filling_agree_with_a_loop(sentences, counting):
    sentences = [*sentences[:2], ["a", "b"], *sentences[2:]]
    counts = cooccurrence(read("\n".join(map(" ".join, sentences))), counting)
    cells, words = by_hand(sentences, counting), counts.words
    expected = np.array([[cells[a, b] for b in words] for a in words], float)
    assert counts.matrix.toarray() == pytest.approx(expected)
    assert running_counts(counts, most=100).windows[-1].so_far == pytest.approx(expected)

    each = [by_hand([sentence], counting) for sentence in sentences]
    for row, column in np.ndindex(expected.shape):
        cell = words[row], words[column]
        found, total = counts.evidence(row, column)
        amounts = {number: own[cell] for number, own in enumerate(each) if own[cell]}
        assert {one.sentence: one.amount for one in found} == pytest.approx(amounts)
        assert total == len(amounts)


@pytest.mark.parametrize("chunk", [1, 7, 50])
def test_chunks_that_cut_through_a_word_change_nothing(monkeypatch, chunk):
    ids = np.random.default_rng(0).choice([0, 0, 0, 1, 4, 5], 60).astype(np.int32)
    starts = np.array([0, 0, 20, 21, 21, 60, 60])
    expected = np.zeros((7, 7))
    for cell, count in by_hand(np.split(ids, starts), Counting(window=3)).items():
        expected[cell] = count
    monkeypatch.setattr(counting_module, "PAIRS_PER_CHUNK", chunk)
    counted = counting_module.count_matrix(ids, starts, 7, np.ones(3), dtype=np.float32)
    assert np.array_equal(counted.toarray(), expected)
    assert (counted.dtype, counted.nnz) == (np.float32, np.count_nonzero(expected))


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(counting_module, "MOST_CELLS", 2)
    with pytest.raises(InputError, match="Narrow the window"):
        cooccurrence(read("a b c"))


def test_counting_can_be_stopped():
    def stop(fraction):
        raise Stop

    with pytest.raises(Stop):
        counting_module.count_matrix(np.arange(3), np.array([0, 3]), 3, [1], on_progress=stop)


def test_the_words_of_a_cell_are_located_and_the_list_is_cut():
    counts = cooccurrence(read("a b x x a x b\n" * 5), Counting(window=1))
    found, total = counts.evidence(counts.index["a"], counts.index["x"], limit=2)
    assert (len(found), total) == (2, 5)
    assert found[1] == (1, 2, [4], [3, 5])


def test_start_and_end_as_ordinary_words_are_not_taken_for_markers():
    counts = cooccurrence(read_text("start at the end\nthe end"), Counting(markers=True))
    assert counts.words == ("END", "START", "at", "end", "start", "the")


def test_filling_a_stretch_shows_only_the_words_that_it_reaches():
    counts = cooccurrence(read("a b\nc d e f g"), Counting(window=1))
    part = running_counts(counts, first_sentence=1, most=2)
    assert [counts.words[row] for row in part.rows] == ["c", "d", "e"]
    assert part.windows[-1].so_far.tolist() == [[0, 1, 0], [1, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize("text", ["alone", "one\ntwo\nthree"])
def test_text_with_no_pair_is_refused(text):
    with pytest.raises(InputError, match="at least two words"):
        cooccurrence(read(text))


@pytest.mark.parametrize(("smoothing", "shift"), [(1, 1), (0.75, 1), (0.75, 1.5), (0, 1)])
def test_weights_follow_their_formulas(smoothing, shift):
    table = np.array([[0, 9, 1, 0], [9, 2, 0, 0], [1, 0, 4, 0], [0, 0, 0, 0]], float)
    counts, totals = sparse.csr_array(table), table.sum(axis=1)
    plain, positive = np.zeros((2, 4, 4))
    for w, c in zip(*table.nonzero(), strict=True):
        smoothed = sum(total**smoothing for total in totals if total)
        plain[w, c] = math.log(table[w, c] * smoothed / (totals[w] * totals[c] ** smoothing))
        positive[w, c] = max(0, plain[w, c] - math.log(shift))
    assert pmi(counts, smoothing).toarray() == pytest.approx(plain)
    weighted = Weighting(weight="ppmi", smoothing=smoothing, shift=shift).apply(counts)
    assert weighted.toarray() == pytest.approx(positive)
    assert weighted.nnz == np.count_nonzero(positive)
    assert Weighting(weight="log").apply(counts).toarray() == pytest.approx(np.log(1 + table))
    assert np.array_equal(Weighting().apply(counts).toarray(), table)


def test_pairs_that_meet_exactly_by_chance_have_no_ppmi():
    assert ppmi(sparse.csr_array(np.outer([1.0, 3, 7, 11], [1, 3, 7, 11]))).nnz == 0


def test_row_cosines():
    rows = np.array([[3.0, 4], [0, 2], [0, 0]])
    assert row_cosines(rows) == pytest.approx(np.array([[1, 0.8, 0], [0.8, 1, 0], [0, 0, 0]]))
