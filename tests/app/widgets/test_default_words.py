from itertools import islice

import pytest

from w2v_app.widgets import default_words
from w2v_core import FastText, InputError, read_text, train


def test_function_words_come_last_and_a_long_list_is_not_read_through():
    assert list(default_words.content_first(["The", "army", "of", "navy"])) == [
        "army",
        "navy",
        "The",
        "of",
    ]
    words = iter(["the", "army", "navy"])
    assert list(islice(default_words.content_first(words), 1)) == ["army"]
    assert list(words) == ["navy"]


def test_a_word_has_a_direction_just_where_the_vectors_give_one():
    text = read_text("the king rules\nthe queen rules")
    vectors = train(text, FastText(dim=2, epochs=1, min_count=1, subsample=0)).vectors
    for word in ("king", "KING", "kings"):
        assert default_words.has_direction(vectors, word)
        assert vectors.direction(word).any()
    for word in ("king*", "zzzz", ""):
        assert not default_words.has_direction(vectors, word)
        with pytest.raises(InputError):
            vectors.direction(word)
