import numpy as np
import pytest

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in
from w2v_core.model import load_model
from w2v_core.models.fasttext import ngram_hashes, ngrams


@pytest.fixture(scope="module")
def model():
    village = load_built_in("village")
    return w2v.train(village, w2v.recommended(village, "fasttext", epochs=15))


def test_ngrams_and_hashes_are_fasttexts():
    assert ngrams("cat", 3, 6) == ["<ca", "<cat", "<cat>", "cat", "cat>", "at>"]
    assert ngrams("a", 1, 2) == ["<a", "a", "a>"]
    hashes, _ = ngram_hashes(["cat", "é", "日本"], 3, 5)
    assert hashes[[0, 2, 6, 7]].tolist() == [1066916747, 3961428137, 1002806231, 3018758587]


@pytest.mark.parametrize(("shortest", "longest"), [(3, 6), (1, 1), (1, 4), (9, 10), (2, 2**31 - 1)])
def test_hashes_agree_with_gensims_ngram_by_ngram(shortest, longest, gensim):
    words = ["a", "banana", "", "naïve", "日本語", "😀x", "<a>", "a b"]
    grams = [ngrams(word, shortest, longest) for word in words]
    hashes, counts = ngram_hashes(words, shortest, longest)
    theirs = gensim.models.fasttext.ft_hash_bytes
    assert hashes.tolist() == [theirs(gram.encode()) for some in grams for gram in some]
    assert counts.tolist() == list(map(len, grams))


@pytest.mark.parametrize("word", ["a", "banana", "naïve", "日本語", "😀x"])
def test_buckets_agree_with_gensim(word, gensim):
    ours, _ = w2v.FastText().buckets_of(word)
    assert sorted(ours) == sorted(gensim.models.fasttext.ft_ngram_hashes(word, 3, 6, 2_000_000))


def test_a_word_is_the_mean_of_its_own_row_and_its_ngrams(model):
    settings, tables, words = model.settings, model.tables, model.vocabulary.words
    used = sorted({int(one) for word in words for one in settings.buckets_of(word)[0]})
    assert len(tables["input"]) == len(words) + len(used)
    rows = [len(words) + used.index(one) for one in settings.buckets_of("queen")[0]]
    expected = tables["input"][[words.index("queen"), *rows]].mean(axis=0)
    assert model.vectors.vector("queen") == pytest.approx(expected, abs=1e-5)


def test_a_misspelled_word_has_a_vector_also_after_saving(model, tmp_path):
    model.save(tmp_path / "m.w2v")
    opened = load_model(tmp_path / "m.w2v").vectors
    assert "queenn" not in opened
    assert np.array_equal(opened.vector("queenn"), model.vectors.vector("queenn"))
    assert opened.neighbors("queenn")[0][0] == "queen"
    with pytest.raises(w2v.InputError, match="zzxq"):
        opened.neighbors("zzxq")


def test_ngram_lengths_must_be_in_order():
    with pytest.raises(w2v.InputError, match="shortest n-gram"):
        w2v.FastText(shortest_ngram=5, longest_ngram=4)


def test_ngram_rows_count_toward_the_size_limit(monkeypatch):
    monkeypatch.setattr("w2v_core.settings.MOST_NUMBERS", 1000)
    toy = load_built_in("toy")
    with pytest.raises(w2v.InputError, match="words and n-grams × 100 dimensions"):
        w2v.train(toy, w2v.FastText(min_count=1, subsample=0))
    with pytest.raises(w2v.InputError, match="8 words × 200 dimensions"):
        w2v.train(toy, w2v.SkipGram(min_count=1, dim=200))
