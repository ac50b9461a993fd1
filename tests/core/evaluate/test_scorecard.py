import numpy as np
import pytest

from w2v_core.evaluate.scoring import (
    AnalogyScore,
    Outcome,
    Question,
    is_informative,
    missing_words,
    score_every_way,
)
from w2v_core.vectors import Vectors

QUESTION = Question("pairs", "a", "b", "c", "d")


def test_the_four_ways_against_a_naive_loop():
    random = np.random.default_rng(0)
    vectors = Vectors([f"w{at}" for at in range(40)], random.normal(size=(40, 12)))
    picks = [random.choice(40, 4, replace=False) for _ in range(30)]
    questions = [Question("any", *(vectors.words[row] for row in rows)) for rows in picks]
    card = score_every_way(vectors, questions, 40)
    cosines = vectors.unit() @ vectors.unit().T
    for at, rows in enumerate(picks):
        a, b, c = cosines[rows[:3]]
        barred = np.where(np.isin(np.arange(40), rows[:3]), -np.inf, 0)
        expected = {
            "add": b - a + c + barred,
            "mul": (1 + b) * (1 + c) / (1 + a + 2e-6) + barred,
            "inputs": b - a + c,
            "nearest": c + barred,
        }
        for way, scores in expected.items():
            assert card[way].outcomes[at].predicted == vectors.words[scores.argmax()]


@pytest.mark.parametrize(
    ("asked", "total", "telling"),
    [(0, 0, False), (0, 3, False), (3, 3, True), (49, 1000, False), (50, 1000, True)],
)
def test_a_handful_of_a_large_set_is_no_score(asked, total, telling):
    outcomes = [Outcome(QUESTION, (), "d", True)] * asked
    outcomes += [Outcome(QUESTION, ("a",), None, False)] * (total - asked)
    assert is_informative(AnalogyScore(outcomes)) == telling


def test_missing_words_are_counted_once_a_question():
    gaps = [("a", "a"), ("b", "a"), ()]
    score = AnalogyScore([Outcome(QUESTION, missing, None, False) for missing in gaps])
    assert missing_words(score) == [("a", 2), ("b", 1)]
