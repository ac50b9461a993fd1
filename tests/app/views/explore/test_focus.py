import numpy as np
import pytest

from w2v_app.views.explore.focus import suggestions
from w2v_core import InputError
from w2v_core.vectors import Vectors


def test_suggestions_complete_a_word_and_mend_a_slip():
    vectors = Vectors(["army", "arm", "Armenia", "navy", "farm"], np.eye(5))
    assert suggestions(vectors, "arm") == ["army", "Armenia"]
    assert suggestions(vectors, "navvy") == ["navy"]
    assert suggestions(vectors, " ") == []


def test_a_word_suggests_itself_with_a_tag_before_longer_words():
    words = [*(f"sail{end}_NOUN" for end in ("or", "ors", "ing", "boat")), "sail_NOUN", "sail_VERB"]
    vectors = Vectors(words, np.eye(6))
    assert suggestions(vectors, "sail", 4)[:2] == ["sail_NOUN", "sail_VERB"]
    with pytest.raises(InputError, match="Did you mean sail_NOUN, sail_VERB"):
        vectors.row("Sail")
