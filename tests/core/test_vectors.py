import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2v_core.errors import InputError
from w2v_core.evaluate.analogy import solve_analogy
from w2v_core.expression import write_sum
from w2v_core.vectors import Vectors, top_rows

NAMED = ["king", "man", "woman", "queen", "well-known", "well", "known", "c++", "c", "new_york"]
WORDS = [*NAMED, "los angeles", "Paris", "café", "-", *(f"w{i}" for i in range(5000))]
MATRIX = np.random.default_rng(0).normal(size=(len(WORDS), 12)).astype("f4")
VECTORS = Vectors(WORDS, MATRIX)


def assert_same(ours, theirs):
    assert [word for word, _ in ours] == [word for word, _ in theirs]
    assert [score for _, score in ours] == pytest.approx([score for _, score in theirs], rel=1e-4)


def test_neighbors_and_analogies_equal_gensims(peer_of):
    peer = peer_of(VECTORS)
    assert_same(VECTORS.neighbors("king"), peer.most_similar("king"))
    assert_same(
        VECTORS.analogy("king - man + woman"), peer.most_similar(["king", "woman"], ["man"])
    )
    assert VECTORS.similarity("king", "man") == pytest.approx(peer.similarity("king", "man"), 1e-5)


@pytest.mark.filterwarnings("ignore:Call to deprecated")
def test_multiplying_equals_gensims(peer_of):
    answers = solve_analogy(VECTORS, "king - man + woman", method="mul").answers
    theirs = peer_of(VECTORS).most_similar_cosmul(["king", "woman"], ["man"])
    assert_same([(answer.word, answer.score) for answer in answers], theirs)


def test_an_analogy_gives_true_ranks_margin_and_baseline():
    result = solve_analogy(VECTORS, "king−man+woman", n=3)
    unit = MATRIX / np.linalg.norm(MATRIX, axis=1, keepdims=True)
    order = [WORDS[row] for row in np.argsort(-unit @ (unit[0] - unit[1] + unit[2]))]
    assert [found.word for found in result.inputs] == ["king", "man", "woman"]
    assert all(order[found.rank - 1] == found.word for found in result.ranking)
    (first, best), (_, second), _ = VECTORS.analogy("king - man + woman", 3)
    assert (result.answer, result.margin) == (first, pytest.approx(best - second))
    assert result.baseline[0] == WORDS[np.argsort(-unit @ unit[0])[1]]


def test_an_analogy_that_uses_every_word_has_no_answer():
    result = solve_analogy(Vectors("ab", [[1, 0], [0, 1]]), "a - b")
    assert (result.answer, result.margin, result.baseline) == (None, None, None)


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("king - man + woman", "king − man + woman"),
        ("king-man+woman", "king − man + woman"),
        ("  king −man +woman = ? ", "king − man + woman"),
        ("king – man + woman", "king − man + woman"),
        ("king−man + woman", "king − man + woman"),
        ("-man + king", "− man + king"),
        ("king + -man", "king − man"),
        ("well-known - known + king", "well-known − known + king"),
        ("well-known-man+king", "well-known − man + king"),
        ("c++ - c + king", "c++ − c + king"),
        ("new york - los angeles", "new_york − los angeles"),
        ("cafe\u0301", "café"),
        ("king + -", "king + -"),
    ],
)
def test_sums_as_people_type_them(typed, understood):
    assert write_sum(VECTORS.terms(typed)) == understood


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "empty"),
        ("king +", "ends with a sign"),
        ("king - king", "cancel out"),
        ("king-man + woman", "space on each side"),
        ("king man", "space on each side"),
        ("king - man + womann", "never seen.*Did you mean woman"),
        ("paris", "another case.*Did you mean Paris"),
        ("king + " * 1000, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_sum_that_cannot_be_read_says_why(typed, message):
    with pytest.raises(InputError, match=message):
        VECTORS.analogy(typed)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from([*NAMED, " ", " ", "-", "+", "−", "=", "\n", "é"])).map("".join))
def test_any_typed_sum_is_answered_or_refused(typed):
    try:
        answers = VECTORS.first(50).analogy(typed, 3)
    except InputError:
        return
    assert len(answers) == 3


def test_a_word_is_found_however_its_accent_or_apostrophe_is_encoded():
    vectors = Vectors(["cafe\u0301", "isn't"], np.eye(2))
    assert [vectors.row("caf\u00e9"), vectors.row("isn’t")] == [0, 1]


def test_a_zero_vector_has_no_direction_and_is_no_ones_neighbor():
    vectors = Vectors(["a", "pad", "b"], [[1, 0], [0, 0], [-1, 0]])
    assert vectors.neighbors("a") == [("b", -1.0)]
    assert np.isfinite(vectors.unit()).all()
    with pytest.raises(InputError, match="no direction"):
        vectors.neighbors("pad")


def test_an_unseen_word_is_composed_when_the_model_can():
    vectors = Vectors("ab", [[1, 0], [0, 1]], compose=lambda word: np.array([0.0, 2.0]))
    assert vectors.neighbors("unseen", 1) == [("b", 1.0)]
    assert solve_analogy(vectors, "unseen - a").answer == "b"


@pytest.mark.parametrize("n", [1, 7, 600, 9000, 20000])
def test_top_rows_equal_a_full_stable_sort(n):
    scores = np.random.default_rng(n).integers(0, 300, 10_000).astype("f4")
    assert (top_rows(scores, n) == np.argsort(-scores, kind="stable")[:n]).all()


def test_vectors_are_indexed_by_words_and_iterate_over_them():
    assert list(VECTORS) == WORDS
    assert (VECTORS[["man", "new york"]] == MATRIX[[1, 9]]).all()
    assert VECTORS[[]].shape == (0, 12)
    king = VECTORS["king"]
    king += 1
    assert (VECTORS["king"] == MATRIX[0]).all()
    assert (king != MATRIX[0]).all()


def test_a_number_is_never_taken_for_a_row_or_for_a_word_among_words():
    vectors = Vectors(["the", "of", "1"], np.eye(3))
    assert 1 not in vectors
    with pytest.raises(InputError, match=r'Write "1".*matrix\[1\]'):
        vectors[1]
    assert vectors.neighbors([0, 2, 0], 1) == [("of", 1.0)]


def test_the_neighbors_of_a_vector_or_of_words_and_the_odd_one_out_equal_gensims(peer_of):
    peer = peer_of(VECTORS)
    assert_same(VECTORS.neighbors(VECTORS["king"]), peer.similar_by_vector(peer["king"]))
    assert_same(VECTORS.neighbors(["king", "queen"]), peer.most_similar(["king", "queen"]))
    for words in np.reshape(WORDS[:100], (20, 5)):
        assert VECTORS.odd_one_out(words) == peer.doesnt_match(words.tolist())


def test_a_subset_keeps_the_order_asked_for_and_the_counts():
    whole = Vectors(NAMED, MATRIX[:10], counts=np.arange(10) * 2)
    some = whole.subset(["new york", "man", "new_york"])
    assert (some.words, some.counts.tolist()) == (("new_york", "man"), [18, 2])
    assert (some.matrix == MATRIX[[9, 1]]).all()
    with pytest.raises(InputError, match="not in this subset"):
        some["king"]


def test_reprs_are_short(village, model):
    assert repr(VECTORS) == "Vectors(5,014 words × 12)"
    assert max(len(repr(thing)) for thing in (village, model)) < 100
