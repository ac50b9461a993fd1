"""Two models: alignment against scipy, overlap against a plain loop."""

import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes

import w2v_core as w2v
from w2v_core.compare.alignment import rotation

WORDS = [f"w{number}" for number in range(600)]
ROWS = np.random.default_rng(0).normal(size=(600, 8))


def test_the_rotation_is_scipys():
    other = np.random.default_rng(1).normal(size=ROWS.shape)
    assert rotation(ROWS, other) == pytest.approx(orthogonal_procrustes(ROWS, other)[0])


def test_a_turned_copy_in_more_dimensions_differs_only_in_swapped_words():
    turn = np.linalg.qr(np.random.default_rng(1).normal(size=(20, 8)))[0].T
    rows = ROWS @ turn
    rows[[3, 40]] = rows[[40, 3]]
    found = w2v.compare_models(w2v.Vectors(WORDS, ROWS), w2v.Vectors(WORDS[::-1], rows[::-1]))
    assert {found.words[row] for row in found.most_different[:2]} == {"w3", "w40"}
    assert np.delete(found.distance, [3, 40]).max() < 1e-9
    placed = found.map("w3")
    moved = np.linalg.norm(placed.a - placed.b, axis=1) > 1e-6
    assert moved.tolist() == [word in ("w3", "w40") for word in placed.words]
    assert (placed.words[0], len(placed.words) > 10) == ("w3", True)


def test_overlap_is_that_of_the_lists_among_shared_words():
    noisy = ROWS + np.random.default_rng(1).normal(0, 0.5, ROWS.shape)
    a, b = w2v.Vectors(WORDS, ROWS), w2v.Vectors(WORDS[:550], noisy[:550])
    found = w2v.compare_models(a, b)
    lists = [(a.first(550).neighbors(word), b.neighbors(word)) for word in WORDS[:550]]
    assert found.overlap.tolist() == [len(dict(x).keys() & dict(y)) / 10 for x, y in lists]
    assert [list(dict(near)) for near in found.neighbors("w7")] == [list(dict(x)) for x in lists[7]]


def test_models_with_no_words_in_common_are_refused():
    with pytest.raises(w2v.InputError, match="these have 0"):
        w2v.compare_models(w2v.Vectors(WORDS[:9], ROWS[:9]), w2v.Vectors(WORDS[9:], ROWS[9:]))
