import numpy as np

from w2v_app.views.explore.focus import suggestions
from w2v_core.vectors import Vectors


def test_suggestions_complete_a_word_and_mend_a_slip():
    vectors = Vectors(["army", "arm", "Armenia", "navy", "farm"], np.eye(5))
    assert suggestions(vectors, "arm") == ["army", "Armenia"]
    assert suggestions(vectors, "navvy") == ["navy"]
    assert suggestions(vectors, " ") == []
