import numpy as np
import pytest

from w2v_app.views.analogies.one_analogy import project_sum
from w2v_app.views.analogies.queries import CLASSIC, AnalogyQuery, parse_query, suggest_queries
from w2v_app.views.analogies.score import query_of
from w2v_core.errors import InputError
from w2v_core.evaluate.analogy import solve_analogy
from w2v_core.evaluate.scoring import Question
from w2v_core.vectors import Vectors

RELATIONS = {
    "gender": [("man", "woman"), ("king", "queen"), ("he", "she"), ("monk", "nun")],
    "plural": [("law", "laws"), ("ship", "ships"), ("foot", "feet")],
}


def vectors_of(words, dim=5, **more):
    words = words.split()
    return Vectors(words, np.random.default_rng(0).normal(size=(len(words), dim)), **more)


def test_the_menu_takes_each_relations_commonest_pairs():
    vectors = vectors_of("ship ships he she law laws man woman foot feet king")
    assert suggest_queries(vectors, [], RELATIONS) == [
        AnalogyQuery("law", "ship", "ships", "laws"),
        AnalogyQuery("man", "he", "she", "woman"),
    ]


@pytest.mark.parametrize(("count", "place"), [(500, 0), (7, 1)])
def test_the_classic_leads_unless_its_words_are_rare(count, place):
    counts = np.array([900] * 7 + [count])
    vectors = vectors_of("law laws ship ships man woman king queen", counts=counts)
    assert suggest_queries(vectors, [], RELATIONS).index(CLASSIC) == place


@pytest.mark.parametrize(
    "words", ["- + , der die das und", "猫 犬 鳥 魚", "1 2 3 4", "a-b c++ -x ="]
)
def test_any_vocabulary_gets_a_menu_that_can_be_asked(words):
    vectors = vectors_of(words)
    menu = suggest_queries(vectors, [CLASSIC], RELATIONS)
    assert menu
    for query in menu:
        expression, expected = parse_query(vectors, query.expression)
        assert (vectors.terms(expression), expected) == (query.terms, None)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("king - man + woman", "queen"),
        ("woman + king − man", "queen"),
        ("king-man+woman=?", "queen"),
        ("king - man + woman = he", "he"),
        ("king-man+woman=he", "he"),
        ("man - king + woman", None),
        ("king - man + a=b", None),
        ("king - man + a=b = he", "he"),
        ("=", None),
    ],
)
def test_the_right_answer_is_typed_or_looked_up(typed, expected):
    vectors = vectors_of("king man woman queen he = a=b")
    assert parse_query(vectors, typed, [CLASSIC])[1] == expected


def test_an_unknown_expected_word_is_named():
    with pytest.raises(InputError, match="“quen” is not in the vocabulary"):
        parse_query(vectors_of("king man woman queen"), "king - man + woman = quen")


def test_a_question_is_respelled_in_the_vocabularys_case():
    vectors = vectors_of("athens greece Oslo NORWAY")
    query = query_of(vectors, Question("capitals", "Athens", "Greece", "oslo", "Norway"))
    assert (query.expression, query.expected) == ("Oslo − athens + greece", "NORWAY")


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
