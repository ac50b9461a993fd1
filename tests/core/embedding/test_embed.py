import numpy as np
import pandas as pd
import pytest

import w2v_core as w2v
from w2v_core.io.documents.read import read_documents
from w2v_core.text.tokens import Reading

WORDS = ["the", "new", "york", "king", "King", "new_york", "well-known", "example", "c++", "pad"]
MATRIX = np.random.default_rng(0).normal(size=(len(WORDS), 6)) * (np.arange(10) < 9)[:, None]
FILE = w2v.Vectors(WORDS, MATRIX)
TEXTS = ["The young queen, the QUEEN!", "", "zebra?", "A horse gal-\nlops. His\u200bking", "king"]


def by_the_formula(vectors, shares, tokens):
    share = dict(zip(vectors.words, np.divide(shares, np.sum(shares)), strict=True))
    weight = {word: 1e-3 / (1e-3 + share[word]) for word in vectors if vectors[word].any()}
    unit = {word: vectors[word] / np.linalg.norm(vectors[word]) for word in weight}
    center = np.average(list(unit.values()), 0, [weight[word] * share[word] for word in unit])
    total = sum(weight[word] * (unit[word] - center) for word in tokens)
    return pytest.approx(total / np.linalg.norm(total), abs=1e-5)


def test_a_text_is_the_weighted_sum_of_its_known_words(model):
    vectors = model.vectors
    found = vectors.embed(TEXTS)
    assert (found.shape, found.dtype) == ((5, vectors.dim), np.float32)
    assert found[0] == by_the_formula(vectors, vectors.counts, ["the", "queen"] * 2 + ["young"])
    assert not found[1:3].any()


def test_a_texts_vector_does_not_depend_on_the_other_texts(model):
    together = model.vectors.embed([*TEXTS, "gal-lops " * 9, "<script>", "\0 -->"])
    for text, vector in zip(TEXTS, together, strict=False):
        assert (model.vectors.embed(text) == vector).all()


@pytest.mark.parametrize(
    "kind", [iter, tuple, np.array, pd.Series, pd.DataFrame, lambda texts: np.c_[texts]]
)
def test_texts_come_in_any_container(model, kind):
    assert (model.vectors.embed(kind(TEXTS)) == model.vectors.embed(TEXTS)).all()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The KING, the King.", ["the", "king", "the", "King"]),
        ("New York king", ["new_york", "king"]),
        ("The king is new. York", ["the", "king", "new", "york"]),
        ("well-\nknown ex-\nample c++ pad", ["well-known", "example", "c++"]),
        (["The", "new", "york", "?"], ["the", "new_york"]),
    ],
)
def test_a_file_is_weighted_by_rank_and_its_words_are_found_in_any_case(text, tokens):
    assert FILE.embed([text])[0] == by_the_formula(FILE, 1 / np.arange(1, 11), tokens)


def test_no_phrase_reaches_from_one_text_into_the_next():
    assert (FILE.embed(["new", "york"]) == [FILE.embed("new"), FILE.embed("york")]).all()


def test_sorted_words_and_ids_weigh_alike_and_a_subset_keeps_its_weights():
    for words in (["a", "B", "c"], [30, 10, 20]):
        vectors = w2v.Vectors(words, MATRIX[:3])
        assert vectors.embed([words[:2]])[0] == by_the_formula(vectors, [1] * 3, vectors.words[:2])
    some = FILE.subset(["example", "the"])
    assert some.frequencies[1] == pytest.approx(8 * some.frequencies[0])


@pytest.mark.parametrize(
    "reading",
    [
        *({}, {"keep_case": True}, {"tokens": "spaces"}, {"tokens": "chars"}, {"rules": 1}),
        *({"variants": ("l o",)}, {"language": "fr", "lemmas": True}, {"language": "zh"}),
    ],
)
def test_texts_are_read_as_the_models_own_text_was(reading):
    texts = [
        "L’eau, c'est la VIE — ﬁne.",
        "Les eaux de la vie? l o",
        "我们 喜欢猫。Cafe\u0301 u.s.",
    ]
    texts += ["<b>Vie</b> &amp; cafÃ©, www.a.org/b 🙂 fon-\n\ftaine"]
    corpus = read_documents(texts, Reading(**reading))
    vectors = w2v.train(corpus, dim=4, epochs=1).vectors
    assert (vectors.embed(texts) == vectors.embed(corpus)).all()
    assert vectors.embed(texts).any(axis=1).all()


def test_fasttext_embeds_unseen_words_but_not_stop_words():
    text = ["the kings rule them", "the queens rule there"]
    vectors = w2v.train(text, model="fasttext", dim=4, epochs=1, stop_words=["the"]).vectors
    assert vectors.embed(["kingdom", "the"]).any(axis=1).tolist() == [True, False]


def test_search_by_meaning_scores_by_the_same_vectors(village):
    model = w2v.train(village, model="svd", dim=8, phrases=1, phrase_threshold=1.0, min_count=30)
    assert model.vectors.phrases
    for hit in w2v.search_sentences(village, model, "the young queen").by_meaning:
        query, sentence = model.vectors.embed(["the young queen", hit.line.text])
        assert hit.score == pytest.approx(query @ sentence, abs=1e-5)
