import weakref

import numpy as np
import pandas as pd
import pytest

import w2v_core as w2v

SENTENCES = [line.split() for line in ("he is the king", "she is the queen")] * 2
CORPUS = w2v.read_corpus(SENTENCES)
BASKETS = np.random.default_rng(0).integers(1, 6, (60, 4)) + np.tile([[100], [200]], (30, 1))


def test_keywords_change_the_recommended_settings_or_the_given_ones():
    model = w2v.train(CORPUS, model="cbow", dim=3, seed=1, epochs=2)
    assert model.settings == w2v.recommended(CORPUS, "cbow", dim=3, seed=1, epochs=2)
    assert (w2v.train(CORPUS, model.settings).vectors.matrix == model.vectors.matrix).all()
    changed = w2v.train(CORPUS, model.settings, dim=4).settings
    assert (changed.name, changed.dim, changed.seed) == ("cbow", 4, 1)


def test_a_generator_is_read_once_and_its_sentences_are_let_go():
    class Sentence(list):
        pass

    held, alive = [], []

    def sentences():
        for tokens in SENTENCES * 5:
            held.append(weakref.ref(sentence := Sentence(tokens)))
            alive.append(sum(each() is not None for each in held))
            yield sentence

    streamed, listed = (w2v.train(text, epochs=2) for text in (sentences(), SENTENCES * 5))
    assert (streamed.vectors.matrix == listed.vectors.matrix).all()
    assert (len(held), max(alive)) == (20, 2)


def test_a_mistyped_keyword_leaves_a_generator_unread():
    sentences = iter(SENTENCES)
    with pytest.raises(w2v.InputError, match="write epochs"):
        w2v.train(sentences, epoch=2)
    assert list(sentences) == SENTENCES


@pytest.mark.parametrize("kind", [np.array, np.ndarray.tolist, iter, lambda a: pd.Series(list(a))])
def test_items_are_trained_on_and_looked_up_by_their_ids(kind, tmp_path):
    w2v.save_vectors(w2v.train(kind(BASKETS), model="svd", dim=2).vectors, tmp_path / "items.bin")
    vectors = w2v.load_vectors(tmp_path / "items.bin")
    assert (101 in vectors, np.int64(101) in vectors, 0 in vectors) == (True, True, False)
    assert (vectors[np.array([101, 205])] == [vectors["101"], vectors[205]]).all()
    assert {item for item, _ in vectors.neighbors(101, 4)} == {"102", "103", "104", "105"}
    assert {item for item, _ in vectors.neighbors([201, 202], 3)} == {"203", "204", "205"}
    assert vectors.odd_one_out([101, 201, 102]) == "201"
    with pytest.raises(w2v.InputError, match="“0” is not in the vocabulary"):
        vectors[0]


@pytest.mark.parametrize("model", ["skipgram", "glove", "svd"])
def test_a_bar_shows_only_when_asked(model, capsys):
    w2v.train(CORPUS, model=model, dim=2)
    assert capsys.readouterr() == ("", "")
    seen = []
    w2v.train(CORPUS, model=model, dim=2, progress=True, on_progress=seen.append)
    assert "Training 100%" in capsys.readouterr().err
    assert seen[-1].fraction == 1
