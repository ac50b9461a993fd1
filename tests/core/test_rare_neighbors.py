import numpy as np
import pytest

from w2v_core import Vectors, neighborhood
from w2v_core.evaluate.stability import Resamples
from w2v_core.evaluate.units import BootstrapUnits

WORDS = [f"w{row}" for row in range(600)]
MATRIX = np.random.default_rng(0).normal(size=(600, 8))
COUNTS = np.repeat([50, 10, 9, 2], [100, 100, 200, 200])
VECTORS = Vectors(WORDS, MATRIX, counts=COUNTS)
UNCOUNTED = Vectors(WORDS, MATRIX)


@pytest.mark.parametrize("word", ["w0", "w599"])
def test_neighbors_are_the_nearest_of_the_words_seen_ten_times(word):
    by_cosine = sorted(set(WORDS) - {word}, key=lambda other: -VECTORS.similarity(word, other))
    common = [other for other in by_cosine if int(other[1:]) < 200]
    assert list(dict(VECTORS.neighbors(word))) == common[:10] != by_cosine[:10]
    assert list(dict(VECTORS.neighbors(word, 1000))) == common
    assert list(dict(VECTORS.neighbors(word, rare=True))) == by_cosine[:10]
    assert list(dict(VECTORS.rare_neighbors(word))) == [
        w for w in by_cosine[:10] if w not in common
    ]
    assert min(each.count for each in neighborhood(VECTORS, word)) == 10


@pytest.mark.parametrize(
    "counts", [np.arange(600, 0, -1), np.ones(600, int), np.repeat([50, 2], [199, 401])]
)
def test_made_up_counts_and_tiny_texts_lose_no_word(counts):
    vectors = Vectors(WORDS, MATRIX, counts=counts)
    assert vectors.neighbors("w0", 599) == UNCOUNTED.neighbors("w0", 599)
    assert vectors.rare_neighbors("w0", 599) == []


def test_analogies_are_not_filtered():
    assert VECTORS.analogy("w0 - w1 + w2") == UNCOUNTED.analogy("w0 - w1 + w2")


@pytest.mark.parametrize("rare", [False, True])
def test_runs_that_repeat_the_model_keep_all_its_neighbors(rare):
    copies = type("NoCopies", (), {"note": ""})()
    units = BootstrapUnits("document", np.arange(3), np.arange(4))
    found = Resamples(VECTORS, [UNCOUNTED] * 3, [], units, copies).stability("w0", rare=rare)
    assert found.stable == list(dict(VECTORS.neighbors("w0", rare=rare)))
    assert found.others == []
    assert ("too rare to trust" in found.verdict) != rare
