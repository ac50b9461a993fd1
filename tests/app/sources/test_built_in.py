import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from w2v_app.sources import village
from w2v_app.sources.corpora import BUILT_IN, KNOWN_ANALOGIES, load_built_in
from w2v_core.errors import InputError
from w2v_core.text.vocabulary import WordFilter, make_stream
from w2v_core.text.windows import pair_positions


def test_toy():
    toy = load_built_in("toy")
    assert (toy.n_tokens, toy.n_sentences, toy.n_documents) == (12, 4, 1)
    assert toy.words == ("he", "rules", "she", "works", "king", "man", "queen", "woman")
    stream = make_stream(toy, WordFilter(min_count=1))
    center, context = stream.ids[np.array(pair_positions(stream.sentence_starts, 1)[:2])]
    pairs = [f"{toy.words[a]} {toy.words[b]}" for a, b in zip(center, context, strict=True)]
    assert pairs[:4] == ["he king", "king he", "king rules", "rules king"]
    assert len(pairs) == 16
    assert "he rules" not in pairs


def test_glitters():
    words = " ".join(sorted(load_built_in("glitters").words))
    assert words == "All All's ends glitters gold isn't that well"


def test_sotu():
    sotu = load_built_in("sotu")
    assert sotu.n_documents == 237
    assert round(sotu.n_tokens, -5) == 2_000_000
    assert (min(sotu.columns["year"]), max(sotu.columns["year"])) == (1790, 2026)
    assert set(sotu.where("president=Lincoln").columns["year"]) == {1861, 1862, 1863, 1864}
    assert load_built_in("sotu") is sotu


def test_an_independent_skip_gram_finds_the_right_answers_of_the_village(gensim):
    corpus = load_built_in("village")
    assert 19_000 < corpus.n_tokens < 21_000
    assert set(village.FEATURES) < set(corpus.words)
    sentences = [corpus.sentence_tokens(number) for number in range(corpus.n_sentences)]
    found = gensim.models.Word2Vec(
        sentences, vector_size=24, sg=1, sample=0, epochs=10, workers=1
    ).wv
    for questions in KNOWN_ANALOGIES["village"].values():
        right = [found.most_similar([b, c], [a], topn=1)[0][0] == d for a, b, c, d in questions]
        assert sum(right) >= 0.95 * len(right)
    for first, *others in village.SYNONYMS:
        assert {word for word, _ in found.most_similar(first, topn=len(others))} == set(others)


def test_an_unknown_name_lists_the_known():
    with pytest.raises(InputError, match="toy, glitters, village, sotu"):
        load_built_in("tyo")


def test_thirty_visitors_at_once_load_a_corpus_once(monkeypatch):
    loads, together = [], threading.Barrier(30)

    def load(name, reading):
        loads.append(name)
        time.sleep(0.02)
        return object()

    def visit(_):
        together.wait()
        return load_built_in("slow")

    monkeypatch.setitem(BUILT_IN, "slow", BUILT_IN["toy"])
    monkeypatch.setattr("w2v_app.sources.corpora._load", load)
    with ThreadPoolExecutor(30) as pool:
        assert len(set(pool.map(visit, range(30)))) == len(loads) == 1
