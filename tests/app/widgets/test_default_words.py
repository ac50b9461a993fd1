from itertools import islice

from w2v_app.widgets import default_words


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
