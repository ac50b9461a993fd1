import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2v_core import InputError, Vectors
from w2v_core.expression import MissingSigns, parse_sum, write_sum
from w2v_core.text.tokens import Reading

PLAIN = ["king", "man", "woman", "queen"]
ODD = [":)", ":-(", "(", "=", "a=b", "mars_(god)", "[cls]", "std::map", "sku:8", "a:b::c", "x y z"]
FILE = Vectors(PLAIN + ODD, np.eye(len(PLAIN + ODD)))
# Like a fastText model, this drops a word's punctuation and has a vector for anything.
TRAINED = Vectors(PLAIN, np.eye(4), reading=Reading(), compose=lambda word: np.ones(4))


@pytest.mark.parametrize("vectors", [FILE, TRAINED], ids=["file", "trained"])
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("(king - man) + woman", None),
        ("(king-man)+woman", None),
        ("king - ( man - woman )", None),
        ("king - [(man) - woman] = queen", "queen"),
        ("king - man + woman=queen", "queen"),
        ("king − man + woman ≈ queen", "queen"),
        ("queen = king - man + woman", "queen"),
        ("man:woman::king", None),
        ("man : woman :: king : ?", None),
        ("man:woman::king:queen", "queen"),
        ("man is to woman as king is to what?", None),
        ("man is to woman as king is to queen", "queen"),
    ],
)
def test_the_classic_however_it_is_written(vectors, typed, expected):
    assert write_sum(vectors.terms(typed)) == "king − man + woman"
    assert parse_sum(typed, vectors).expected == expected


@pytest.mark.parametrize("word", ODD)
def test_a_word_that_holds_such_signs_is_still_found(word):
    assert FILE.terms(word) == [(1, word)]
    assert FILE.terms(f"king - {word} + man") == [(1, "king"), (-1, word), (1, "man")]
    assert FILE.terms(f"king - (man - {word})") == [(1, "king"), (-1, "man"), (1, word)]
    assert FILE.terms(f"{word} : man :: king : ?") == [(1, "king"), (-1, word), (1, "man")]


SUMS = st.recursive(
    st.sampled_from(PLAIN),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+-"), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(SUMS)
def test_brackets_mean_what_they_do_in_python(typed):
    total = sum(sign * TRAINED[word] for sign, word in TRAINED.terms(typed))
    assert (total == eval(typed, dict(zip(PLAIN, np.eye(4), strict=True)))).all()


@pytest.mark.parametrize("vectors", [FILE, TRAINED], ids=["file", "trained"])
@pytest.mark.parametrize("typed", ["king man woman", "king, man, woman", "king man woman queen"])
def test_words_with_no_signs_are_refused_with_both_readings(vectors, typed):
    with pytest.raises(MissingSigns, match=r"“king - man \+ woman”, or “man - king \+ woman”"):
        vectors.analogy(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("(king - man + woman", "do not pair up"),
        ("king - man) + woman", "do not pair up"),
        ("king - (man +) + woman", "ends with a sign"),
        ("(king - mann) + woman", "“mann” is not"),
        ("(king - mars_(planet))", r"“mars_\(planet\)” is not"),
        ("king + ;)", r"“;\)” is not"),
        ("man:womann::king:queen", "“womann” is not"),
    ],
)
def test_the_cause_is_named(typed, message):
    with pytest.raises(InputError, match=message):
        FILE.analogy(typed)
