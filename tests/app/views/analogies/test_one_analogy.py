import re

import numpy as np
import pytest

from w2v_app.sources.vectors import available_vectors
from w2v_app.views.analogies.one_analogy import parallelogram, project_sum
from w2v_core.evaluate.analogy import solve_analogy
from w2v_core.vectors import Vectors

FILE = b"""6 3
well-known 1 1 0
known 1 0 0
well-made 0 1 1
made 0 0 1
*star* 1 -1 1
Paris -1 0 1
"""
SQUARE = Vectors(["king", "man", "woman", "<b>queen"], [[0, 3], [-2, 0], [0, -1], [5, 0]])


def answers(page):
    return page.app.dataframe[0].value.set_index("word")


@pytest.fixture
def opened(visit):
    return visit("analogies", vectors="open").upload("mine.txt", FILE)


def vectors_of(words, dim=5, **more):
    words = words.split()
    return Vectors(words, np.random.default_rng(0).normal(size=(len(words), dim)), **more)


def test_the_toy_answers_queen_with_its_checks(visit):
    page = visit("analogies")
    assert "king − man + woman ≈ queen" in page.text
    assert "**Right**, out of 5 candidates" in page.text
    table = answers(page)
    assert list(table["rank"]) == list(range(1, 9))
    assert table.cosine["queen"] >= 0.995
    assert set(table.index[table.note == "input"]) == {"king", "man", "woman"}
    first, second = table.cosine[table.note != "input"][:2]
    assert f"by {first - second:.3f}" in page.text
    assert "nearest neighbor of king is **he**" in page.text
    assert len(page.charts) == 1


def test_before_training_the_answer_is_chance(visit):
    page = visit("analogies", sum="king - man + woman", when="before")
    assert "**Wrong**" in page.text
    assert "1 chance in 5" in page.text
    assert "The same sum gives **queen**" in page.text


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({"sum": "king - king"}, "cancel out"),
        ({"sum": "king +"}, "ends with a sign"),
        ({"sum": "king"}, "king ≈ he"),
        ({"sum": "king - man + woman = king"}, "**king** is an input"),
        ({"sum": "he + he + she + king + queen + man + woman + rules + works"}, "none is left"),
        ({"sum": "he + she + king + queen + man + woman + rules"}, "no other candidate"),
        ({"sum": "king - man + woman", "min_count": 2, "window": 2}, "too rare"),
        ({"method": "mul"}, "≈ queen"),
        ({"when": "never", "method": "guess"}, "≈ queen"),
        ({"model": "svd", "view": "seeds"}, "no random start"),
        ({"model": "glove", "when": "before"}, "1 chance in 5"),
        ({"model": "fasttext", "epochs": 5, "sum": "kings - man + woman"}, "kings − man + woman ≈"),
        ({"dim": 1}, "≈"),
        ({"dim": 5}, "projection from 5 dimensions"),
        ({"model": "svd", "when": "before"}, "no record of a random start"),
    ],
)
def test_unusual_requests(visit, link, said):
    assert said in visit("analogies", **link).text


def test_an_expected_word_far_down_is_shown_at_its_true_rank(visit):
    fan = "".join(f"w{step} 9.5 {step}.0\n" for step in range(30)).encode()
    page = visit("analogies", vectors="open").upload("fan.txt", fan).set("sum", "w0 = w24")
    assert list(answers(page)["rank"]) == [*range(1, 12), 25]
    assert "the expected **w24** is at rank 25" in page.text


def test_a_wrong_answer_names_a_word_that_is_too_rare_to_learn(visit):
    page = visit("analogies", corpus="village", where="day<2", epochs=1, sum="the - coop = the")
    assert re.search(r"The text has \*\*coop\*\* only \d\d? times", page.text)


def test_an_opened_file_with_hyphenated_words(opened):
    opened.set("sum", "well-known - known + made")
    assert "well-known − known + made ≈ well-made" in opened.text
    assert "Before training" not in opened.text
    assert "only in another case" in opened.set("sum", "paris + made").text
    assert "ready-made" in opened.set("view", "seeds").text


def test_reference_vectors_are_one_click_away(visit):
    if "reference" not in available_vectors():
        pytest.skip("The reference vectors have not been built.")
    page = visit("analogies").press("Ask real vectors, trained on Wikipedia")
    assert "king − man + woman ≈ queen" in page.text
    assert "questions do not cover" not in page.set("view", "score").text


@pytest.mark.parametrize("dim", [2, 50])
@pytest.mark.parametrize("expression", ["a - b + c", "- b + a + c"])
def test_the_parallelogram_closes_in_any_number_of_dimensions(dim, expression):
    vectors = vectors_of("a b c d e f", dim)
    diagram = project_sum(vectors, solve_analogy(vectors, expression))
    at = dict(zip(diagram.words, diagram.points, strict=True))
    assert len(at) == (6 if dim == 2 else 4)
    np.testing.assert_allclose(diagram.target, at["a"] - at["b"] + at["c"], atol=1e-12)
    np.testing.assert_allclose(diagram.arrows, [(at["b"], at["c"]), (at["a"], diagram.target)])
    step = np.linalg.norm(vectors.direction("c") - vectors.direction("b"))
    assert np.linalg.norm(at["c"] - at["b"]) == pytest.approx(step)


@pytest.mark.parametrize("expression", ["a", "a + b", "a + a - b", "a - b - c + d"])
def test_other_sums_go_tip_to_tail_from_the_origin(expression):
    vectors = vectors_of("a b c d e f")
    diagram = project_sum(vectors, solve_analogy(vectors, expression))
    assert len(diagram.arrows) == len(vectors.terms(expression))
    np.testing.assert_allclose(diagram.arrows[0][0], diagram.plane.apply(np.zeros(5)))
    np.testing.assert_allclose(diagram.arrows[-1][1], diagram.target, atol=1e-12)


def test_the_sum_ends_on_its_answer_and_words_stay_text():
    figure = parallelogram(project_sum(SQUARE, solve_analogy(SQUARE, "king - man + woman")))
    (end,) = figure.select_traces({"name": "where the sum ends"})
    words = figure.data[-1]
    assert (end.x[0], end.y[0]) == (words.x[3], words.y[3]) == (1, 0)
    assert words.text == ("king", "man", "woman", "&lt;b&gt;queen")


@pytest.mark.parametrize("dim", [1, 2, 30])
def test_the_whole_figure_is_in_view(dim):
    vectors = Vectors("abcdef", np.random.default_rng(1).normal(size=(6, dim)))
    figure = parallelogram(project_sum(vectors, solve_analogy(vectors, "a - b + c"), "f"))
    for axis in "xy":
        low, high = figure.layout[f"{axis}axis"].range
        assert all(low < value < high for trace in figure.data for value in trace[axis])
