"""A word's subwords."""

from functools import cache

import numpy as np
import pytest

from w2v_app.sources.corpora import load_built_in
from w2v_app.views.training.fasttext import misspell, subwords
from w2v_core import FastText, train

TOY = load_built_in("toy")
SMALL = {"min_count": 1, "subsample": 0}


@cache
def fasttext(buckets=2_000_000):
    return train(TOY, FastText(dim=6, epochs=5, buckets=buckets, **SMALL))


@pytest.mark.parametrize("word", ["queen", "Queenn", "wo"])
def test_the_pieces_add_up_to_the_word(word):
    parts, vector = subwords(fasttext(), word), fasttext().vectors.vector(word)
    assert np.mean([part.vector for part in parts], axis=0) == pytest.approx(vector, abs=1e-6)
    assert sum(part.share for part in parts) == pytest.approx(1)
    assert (parts[0].bucket is None) == (word == "queen")


def test_a_piece_knows_its_words_and_an_accident_of_hashing():
    parts = {part.text: part for part in subwords(fasttext(), "human")}
    assert parts["man>"].examples == ("man", "woman")
    assert (parts["<hu"].words, parts["<hu"].share, parts["<hu"].collides) == (0, 0, False)
    assert all(part.collides for part in subwords(fasttext(buckets=2), "xyz"))
    assert (misspell("government"), misspell("king")) == ("goverment", "kingg")
