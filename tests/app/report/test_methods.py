"""The methods paragraph says what the run was, and lists what it cites."""

from dataclasses import replace

import numpy as np

import w2v_core as w2v
from w2v_app.report import methods
from w2v_app.sources.corpora import load_built_in
from w2v_core.methods import version


def test_the_paragraph_is_of_the_run_and_its_references_are_those_cited():
    corpus = load_built_in("village")
    corpus = replace(corpus, columns={"week": tuple(n // 2 for n in range(20))})
    model = w2v.train(corpus, w2v.SVD(dim=8, seed=7))
    found = w2v.stability(corpus, "king", runs=2, unit="week", model=model)
    paragraph, *works = methods.of_word("mine", model.vectors, model, found)
    facts = (f"{corpus.n_tokens:,} tokens", "8 dimensions", "seed 7", "2 bootstrap resamples")
    for fact in (*facts, "10 groups of documents with the same week", version()):
        assert fact in paragraph
    assert [work.split(",")[0] for work in works] == ["Antoniak", "Efron", "Field", "Levy"]

    paragraph, *works = methods.of_word("mine", model.vectors, None, None)
    assert "trained" not in paragraph
    assert "was not checked" in paragraph
    assert works == []


def test_a_start_and_a_bar_on_rare_words_are_stated():
    corpus, settings = load_built_in("toy"), w2v.SkipGram(dim=2, min_count=1, epochs=1, subsample=0)
    first = w2v.train(corpus, settings)
    for model in (first, w2v.train(corpus, settings, start_from=first)):
        paragraph = methods.of_word("toy", model.vectors, model, None)[0]
        assert ("began at existing vectors" in paragraph) == (model is not first)
    counts = np.repeat([50, 3], 200)
    vectors = w2v.Vectors(list(map(str, range(400))), np.ones((400, 2)), counts=counts)
    for rare in (False, True):
        assert ("at least 10 times" in methods.of_word("v", vectors, None, None, rare)[0]) != rare


def test_workers_are_stated_as_a_limit_and_only_for_a_run_in_batches():
    village, toy = load_built_in("village"), load_built_in("toy")
    model = w2v.train(village, dim=4, epochs=1, workers=3)
    assert "at most 3 worker threads" in methods.of_word("mine", model.vectors, model, None)[0]
    model = w2v.train(toy, epochs=1)
    assert "worker" not in methods.of_word("toy", model.vectors, model, None)[0]
