import joblib
import numpy as np
import pytest

import w2v_core as w2v
from w2v_app.jobs.task import QUICK_SECONDS
from w2v_app.sources.corpora import load_built_in
from w2v_core.counts.cooccurrence import count_matrix
from w2v_core.models import cost
from w2v_core.models.cost import Workload
from w2v_core.models.fast.planning import BatchedNetwork, choose_batching
from w2v_core.models.word2vec import Network
from w2v_core.text.vocabulary import WordFilter, make_stream

EVERY_WORD = WordFilter(min_count=1)


@pytest.mark.parametrize(("length", "window"), [(3, 1), (3, 50), (20, 5), (1000, 50)])
def test_the_pairs_and_cells_of_words_in_random_order_are_foreseen(length, window):
    ranks = np.random.default_rng(0).zipf(1.2, (12_000 // length, length)) % 3000
    corpus = w2v.read_corpus(" ".join(f"w{rank}" for rank in row) for row in ranks)
    counts = count_matrix(corpus.ids, corpus.sentence_starts, len(corpus.words), np.ones(window))
    load = Workload.of(corpus, EVERY_WORD)
    assert load.tokens * load.contexts(window) == pytest.approx(counts.sum())
    assert load.cells(window) == pytest.approx(counts.nnz, rel=0.15)


def test_phrases_are_counted_as_the_words_that_they_add():
    village, joined = load_built_in("village"), WordFilter(phrases=4, phrase_threshold=0)
    words = len(make_stream(village, joined).vocabulary)
    assert words > 5 * len(village.words)
    assert Workload.of(village, joined).words == pytest.approx(words, rel=0.25)


@pytest.mark.parametrize(
    ("corpus", "model", "given"),
    [  # Each of these takes several seconds or more.
        ("sotu", "svd", {"dim": 1000, "window": 1, "subsample": 1e-5}),
        ("sotu", "svd", {"dim": 1000, "window": 1, "subsample": 1e-5, "min_count": 1}),
        ("sotu", "glove", {"epochs": 100, "dim": 1, "window": 1, "subsample": 1e-6}),
        ("sotu", "skipgram", {"epochs": 1000, "dim": 1, "subsample": 1e-9}),
        ("village", "skipgram", {"epochs": 1000, "dim": 1, "window": 1, "negatives": 0}),
    ],
)
def test_a_run_that_is_long_in_only_one_way_is_not_called_quick(corpus, model, given):
    corpus = load_built_in(corpus)
    assert (
        cost.training(corpus, w2v.recommended(corpus, model, **given))["seconds"]
        > 2 * QUICK_SECONDS
    )


def test_a_containers_quota_bounds_the_workers_and_their_memory(monkeypatch):
    sotu, settings = load_built_in("sotu"), w2v.SkipGram(learning_rate=1e-3)
    vocabulary = make_stream(sotu, settings).vocabulary
    network, workers, sizes = BatchedNetwork.of(Network.of(settings, vocabulary)), [], []
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    for quota in (1, 4):
        monkeypatch.setattr(joblib, "cpu_count", lambda quota=quota: quota)
        workers.append(choose_batching(network, vocabulary.counts).workers)
        sizes.append(cost.training(sotu, settings)["memory"])
    assert workers == [1, 4]
    assert sizes[0] < sizes[1]
