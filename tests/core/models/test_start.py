"""Training that begins at given vectors, or continues a model."""

from dataclasses import replace

import numpy as np
import pytest

import w2v_core as w2v
from w2v_core.files.streams import Upload
from w2v_core.model import model_to_bytes
from w2v_core.models import start as warm
from w2v_core.models.replay import initial_vectors
from w2v_core.models.train import fit_output
from w2v_core.models.word2vec import Network
from w2v_core.movement import inherited

TOPICS = [[f"{topic}{letter}" for letter in "abcdefghijkl"] for topic in "pqrstuvw"]
SMALL = {"dim": 16, "min_count": 1, "subsample": 0.0, "window": 2, "epochs": 2}


def text(sentences, seed=0):
    """A sentence keeps to one topic. `pa` has gone over to topic q, and `fresh` is new in r."""
    topics = [TOPICS[0][1:], [*TOPICS[1], "pa"], [*TOPICS[2], "fresh"], *TOPICS[3:]]
    random = np.random.default_rng(seed)
    return w2v.read_corpus([" ".join(random.choice(topics[n % 8], 6)) for n in range(sentences)])


@pytest.fixture(scope="module")
def start():
    random = np.random.default_rng(0)
    matrix = np.repeat(np.eye(8, 16), 12, axis=0) + 0.1 * random.normal(size=(96, 16))
    return w2v.Vectors([*np.ravel(TOPICS).tolist(), "absent"], np.vstack([matrix, np.ones(16)]))


@pytest.fixture(scope="module")
def corpus():
    return text(2000)


@pytest.fixture(scope="module")
def model(corpus, start):
    return w2v.train(corpus, w2v.SkipGram(**SMALL | {"epochs": 6}), start_from=start)


@pytest.fixture(scope="module")
def small():
    return text(60)


def test_the_word_whose_use_changed_moves_most(model, start):
    assert next(iter(model.moved)) == "pa"
    assert model.most_moved(1)[0][0] == "pa"
    by_count = [word for word in model.vectors.words if word in model.moved]
    peers = [model.moved[word] for word in by_count[15:66]]
    assert model.usually_moved[by_count[40]] == np.median(peers)
    assert "fresh" not in model.moved
    for word, distance in model.moved.items():
        assert distance == pytest.approx(
            1 - start.direction(word) @ model.vectors.direction(word), abs=1e-5
        )
    assert (model.start.words, model.start.used, model.start.continued) == (97, 96, False)


def test_only_what_was_near_is_inherited(model, start):
    assert len(model.inherited("sa")) == 10
    assert model.inherited("fresh") == []
    far = [word for word in TOPICS[1] if word not in dict(start.neighbors("pa", 30))]
    assert far
    assert inherited(model.vectors, "pa", [*far, "fresh", "pb"]) == ["pb"]
    assert inherited(model.vectors.first(90), "sa", ["sb"]) == ["sb"]


def test_a_new_word_begins_among_its_contexts(model):
    assert {word[0] for word, _ in initial_vectors(model).neighbors("fresh", 5)} == {"r"}


def test_context_means_agree_with_a_loop(small, monkeypatch):
    monkeypatch.setattr(warm, "CONTEXT_SUBSAMPLE", 0)
    stream = w2v.make_stream(small, w2v.WordFilter(min_count=1))
    table = np.random.default_rng(0).normal(size=(len(stream.words), 3))
    known = np.arange(len(table)) % 5 > 0
    center = table[stream.ids[known[stream.ids]]].mean(axis=0)
    around = [
        table[other]
        for ids in map(stream.sentence_ids, range(stream.n_sentences))
        for at in np.flatnonzero(ids == 5)
        for other in ids[max(0, at - 2) : at + 3]
        if known[other]
    ]
    assert warm.context_means(stream, table, known, 2)[1] == pytest.approx(
        np.mean(around, axis=0) - center
    )


@pytest.mark.parametrize("sentences", [60, 2200])  # pair by pair, and batched
def test_fitting_the_output_leaves_the_input(sentences):
    corpus, settings = text(sentences), w2v.SkipGram(**SMALL)
    stream = w2v.make_stream(corpus, settings)
    tables = Network.of(settings, stream.vocabulary).initial_tables()
    before = tables["input"].copy()
    fit_output(settings, stream, tables, w2v.model.Source.of(corpus))
    assert np.array_equal(tables["input"], before)
    assert tables["output"].any()


@pytest.mark.parametrize("kind", [w2v.SkipGram(**SMALL), w2v.CBOW(**SMALL, loss="hierarchical")])
def test_repeats_whatever_the_scale(small, start, kind):
    large = w2v.Vectors(start.words, start.matrix * 1024)
    a, b = (w2v.train(small, kind, start_from=each) for each in (start, large))
    assert np.array_equal(a.vectors.matrix, b.vectors.matrix)
    assert a.start.fingerprint != b.start.fingerprint


def test_a_model_continues_with_both_tables_and_replays(small, model):
    before = model.tables["input"].copy()
    later = w2v.train(small, w2v.SkipGram(**SMALL), start_from=model)
    rows = [model.vectors.index[word] for word in later.vectors.words]
    assert later.start.continued
    assert np.array_equal(model.tables["input"], before)
    assert np.array_equal(initial_vectors(later).matrix, before[rows])
    assert np.array_equal(later.tables["start_output"], model.tables["output"][rows])
    assert np.array_equal(w2v.Replay(small, later).tables_before(2)["input"], later.tables["input"])
    assert not w2v.train(small, w2v.CBOW(**SMALL), start_from=model).start.continued


def test_it_opens_whole(model):
    opened = w2v.load_model(Upload("m.w2v", model_to_bytes(model)))
    assert (opened.start, opened.moved) == (model.start, model.moved)
    damaged = replace(model, tables=model.tables | {"start_output": np.ones((2, 2))})
    with pytest.raises(w2v.InputError, match="start"):
        w2v.load_model(Upload("m.w2v", model_to_bytes(damaged)))


def test_stability_begins_at_the_start_and_credits_nothing_inherited(start):
    corpus = text(200)
    model = w2v.train(corpus, w2v.SkipGram(**SMALL | {"epochs": 1}), start_from=start)
    runs = w2v.resample(corpus, model, 2)
    assert all(run.direction("sa") @ start.direction("sa") > 0.9 for run in runs.runs)
    found = runs.stability("sa")
    always = [each for each in found.neighbors if each.share == 1 and each.word in TOPICS[3]]
    assert {each.mark for each in always} == {"inherited"}
    assert found.stable == []
    assert "no finding of the text" in found.verdict


def test_stopping_while_the_output_is_fitted_gives_the_start(small, start):
    def stop(progress):
        raise w2v.Stop

    stopped = w2v.train(small, None, stop, start_from=start)
    assert stopped.history.stopped
    assert max(stopped.moved.values()) < 1e-6


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (w2v.SVD(), "means nothing"),
        (w2v.GloVe(), "GloVe cannot"),
        (w2v.FastText(), "pieces of words"),
        (w2v.SkipGram(dim=8), "has 16 dimensions"),
        (w2v.SkipGram(tied=True), "two tables"),
    ],
)
def test_refusals(small, start, settings, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.train(small, settings, start_from=start)


def test_a_start_in_another_language_is_refused(small):
    with pytest.raises(w2v.InputError, match="too few"):
        w2v.train(small, start_from=w2v.Vectors(["un", "deux"], np.eye(2)))
