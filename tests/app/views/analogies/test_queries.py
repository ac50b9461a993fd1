import numpy as np
import pytest

from w2v_app.sources.corpora import load_built_in
from w2v_app.views.analogies.queries import CLASSIC, AnalogyQuery, parse_query, suggest_queries
from w2v_core.errors import InputError
from w2v_core.vectors import Vectors

RELATIONS = {
    "gender": [("man", "woman"), ("king", "queen"), ("he", "she"), ("monk", "nun")],
    "plural": [("law", "laws"), ("ship", "ships"), ("foot", "feet")],
}


def vectors_of(words, dim=5, **more):
    words = words.split()
    return Vectors(words, np.random.default_rng(0).normal(size=(len(words), dim)), **more)


def test_the_toys_menu_is_the_lessons_and_goes_into_the_link(visit):
    page = visit("analogies")
    lessons = {"king − man + woman": "queen", "king − he + she": "queen", "man − he + she": "woman"}
    assert page.app.selectbox(key="menu").options == list(lessons)
    for expression, answer in reversed(lessons.items()):
        assert f"{expression} ≈ {answer}" in page.set("menu", expression).text
        assert page.link["sum"] == expression


@pytest.mark.parametrize("typed", ["KING-man+Woman", " king − man + woman = ? "])
def test_a_sum_is_read_as_the_corpus_was(visit, typed):
    page = visit("analogies").set("sum", typed)
    assert "king − man + woman ≈ queen" in page.text
    assert page.app.selectbox(key="menu").value == "king − man + woman"


def test_a_misspelling_is_explained_and_mended_in_one_click(visit):
    page = visit("analogies", sum="king - man + womman")
    assert "“womman” is not in the vocabulary: it was never seen" in page.text
    assert "≈ queen" in page.press("Use woman").text


@pytest.mark.parametrize("corpus", ["glitters", "village"])
def test_every_corpus_gets_a_menu_of_its_own_words(visit, corpus):
    page = visit("analogies", corpus=corpus, epochs=2)
    sums = page.app.selectbox(key="menu").options
    assert {word for each in sums for word in each.split()[::2]} <= set(load_built_in(corpus).words)
    assert f"{sums[0]} ≈" in page.text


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
        ("man:woman::king:he", "he"),
        ("(king - man) + woman", "queen"),
    ],
)
def test_the_right_answer_is_typed_or_looked_up(typed, expected):
    vectors = vectors_of("king man woman queen he = a=b")
    assert parse_query(vectors, typed, [CLASSIC])[1] == expected


def test_an_unknown_expected_word_is_named():
    with pytest.raises(InputError, match="“quen” is not in the vocabulary"):
        parse_query(vectors_of("king man woman queen"), "king - man + woman = quen")


def test_words_with_no_signs_are_offered_as_both_sums(visit):
    page = visit("analogies", sum="king man woman")
    assert "not in the vocabulary" not in page.text
    first, second = (page.app.button(key=f"reading-{at}").label for at in (0, 1))
    assert second.replace("\\", "") == "man - king + woman"
    assert "king − man + woman ≈ queen" in page.press(first).text


@pytest.mark.parametrize("lines", [b"cat 1 0\ndog 1 1\n", b"cat 1 0\ndog 1 1\neel 0 1\n"])
def test_a_file_too_small_for_an_analogy_opens_on_one_word(visit, lines):
    page = visit("analogies", vectors="open").upload("pets.txt", lines)
    assert not page.app.error
    assert "cat ≈ dog" in page.text
