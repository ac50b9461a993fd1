import threading

import numpy as np
import pytest

import w2v_core as w2v
from w2v_app.recipes import as_flags
from w2v_app.sources.corpora import KNOWN_ANALOGIES, app_settings, load_built_in
from w2v_core.models.objectives.softmax import FullSoftmax
from w2v_core.models.replay import Replay
from w2v_core.threads import run_on_threads

VILLAGE, TOY = load_built_in("village"), load_built_in("toy")


@pytest.fixture
def large(monkeypatch):
    """Words rare enough for eight workers, and batches as large as those of a long run."""
    monkeypatch.setattr("w2v_core.models.fast.planning.FEWEST_BATCHES", 50)
    words = np.random.default_rng(0).integers(3000, size=(8000, 20))
    return w2v.read_corpus([" ".join(map(str, line)) for line in words], tokens="spaces")


def worker_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("worker")]


@pytest.mark.parametrize("loss", ["negative", "hierarchical", "softmax"])
@pytest.mark.parametrize("model", ["skipgram", "cbow"])
def test_the_villages_analogies_are_solved(model, loss):
    trained = w2v.train(VILLAGE, w2v.recommended(VILLAGE, model, loss=loss))
    questions = [one for relation in KNOWN_ANALOGIES["village"].values() for one in relation]
    right = [trained.vectors.analogy(f"{b} - {a} + {c}")[0][0] == d for a, b, c, d in questions]
    assert trained.history.trainer == "batched"
    assert np.mean(right) >= 0.95
    assert trained.history.loss[-1] < trained.history.loss[0]


@pytest.mark.parametrize("model", ["skipgram", "cbow"])
def test_both_trainers_reach_the_same_loss(model, monkeypatch):
    part = VILLAGE.select_sentences(range(150))
    settings = w2v.recommended(part, model, epochs=8, window=2, subsample=0, dim=10)
    by_pairs = w2v.train(part, settings).history
    monkeypatch.setattr("w2v_core.models.train.MOST_PAIR_WORK", 0)
    batched = w2v.train(part, settings).history
    assert (by_pairs.trainer, batched.trainer) == ("pairs", "batched")
    assert batched.loss[-1] == pytest.approx(by_pairs.loss[-1], rel=0.06)
    assert batched.pairs == pytest.approx(by_pairs.pairs, rel=0.03)


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        (w2v.SkipGram, {"workers": 2}),
        (w2v.SkipGram, {"workers": 8, "tied": True}),
        (w2v.CBOW, {"workers": 5, "loss": "hierarchical"}),
        (w2v.FastText, {"workers": 4, "learning_rate": 0.025, "subsample": 0}),
    ],
)
def test_as_many_workers_give_the_same_vectors_on_any_cores(large, kind, changes, monkeypatch):
    workers, settings = set(), kind(dim=8, epochs=2, **changes)

    def counted(jobs, n_threads, report):
        workers.add(n_threads)
        return run_on_threads(jobs, n_threads, report)

    monkeypatch.setattr("w2v_core.models.fast.engine.run_on_threads", counted)
    monkeypatch.setattr("w2v_core.models.fast.turns.ROWS_PER_SHARD", 1)
    first = w2v.train(large, settings)
    monkeypatch.setattr("joblib.cpu_count", lambda: 1)
    monkeypatch.setattr("w2v_core.models.fast.turns.ROWS_PER_SHARD", 10**9)
    second = w2v.train(large, settings)
    assert workers == {settings.workers}
    assert first.history.loss == second.history.loss
    for name, table in first.tables.items():
        assert np.array_equal(table, second.tables[name])


def test_another_seed_gives_other_vectors(large):
    first, other = (w2v.train(large, dim=8, epochs=1, seed=seed) for seed in (0, 1))
    assert not np.array_equal(first.vectors.matrix, other.vectors.matrix)


@pytest.mark.parametrize(("cores", "workers"), [(1, 1), (6, 6), (64, 8)])
def test_the_workers_are_the_cores_up_to_eight_and_are_recorded(
    cores, workers, monkeypatch, tmp_path
):
    monkeypatch.setattr("joblib.cpu_count", lambda: cores)
    w2v.train(VILLAGE, w2v.SkipGram(dim=8, epochs=1)).save(tmp_path / "m.w2v")
    assert w2v.load_model(tmp_path / "m.w2v").settings.workers == workers
    assert f"--workers {workers} " in as_flags(w2v.recommended(VILLAGE))
    assert app_settings(VILLAGE).workers == 2
    assert w2v.recommended(TOY) == w2v.recommended(TOY, workers=0)  # it goes pair by pair


def test_eight_workers_learn_as_much_as_two(large):
    two, eight = (w2v.train(large, dim=8, epochs=2, workers=n).history for n in (2, 8))
    assert eight.loss[-1] == pytest.approx(two.loss[-1], rel=0.01)
    assert eight.pairs == pytest.approx(two.pairs, rel=0.01)


def test_asynchronous_workers_learn_as_much(large):
    losses = [
        w2v.train(large, w2v.SkipGram(dim=16, epochs=2, asynchronous=mode)).history.loss[-1]
        for mode in (False, True)
    ]
    assert losses[1] == pytest.approx(losses[0], rel=0.01)


@pytest.mark.parametrize("asynchronous", [False, True])
def test_stop_returns_a_labeled_model_and_leaves_no_thread(large, asynchronous):
    def stop(progress):
        raise w2v.Stop

    model = w2v.train(large, w2v.SkipGram(epochs=1000, asynchronous=asynchronous), stop)
    assert model.history.stopped
    assert len(model.history.loss) < 1000
    assert not worker_threads()


def test_an_interrupt_or_a_failing_worker_leaves_no_thread(large, monkeypatch):
    def fail(*arguments, error=MemoryError):
        raise error

    with pytest.raises(KeyboardInterrupt):
        w2v.train(large, w2v.SkipGram(epochs=1000), lambda _: fail(error=KeyboardInterrupt))
    monkeypatch.setattr("w2v_core.models.fast.step.add_to_rows", fail)
    with pytest.raises(MemoryError):
        w2v.train(large, w2v.SkipGram(epochs=1000, workers=8))
    assert not worker_threads()


def test_progress_rises_to_one_with_snapshots():
    seen = []
    model = w2v.train(VILLAGE, w2v.SkipGram(dim=8, epochs=3), seen.append)
    fractions = [progress.fraction for progress in seen]
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert seen[-1].curve[-1][0] == 3
    assert np.array_equal(seen[-1].vectors().matrix, model.vectors.matrix)
    assert not np.shares_memory(seen[-1].vectors().matrix, model.vectors.matrix)
    assert model.tables["frame_epochs"][[0, -1]].tolist() == [0, 3]
    assert np.array_equal(model.tables["frames"][-1], model.vectors.matrix)


def test_a_large_runs_step_is_on_a_copy():
    model = w2v.train(VILLAGE, w2v.SkipGram(dim=8, epochs=1))
    before = model.vectors.matrix.copy()
    replay = Replay(VILLAGE, model)
    moment = replay.moment(0, 5)
    assert not replay.exact
    assert np.array_equal(moment.step.hidden, before[moment.example.inputs[0]])
    assert np.array_equal(model.vectors.matrix, before)
    with pytest.raises(w2v.InputError, match="trained on"):
        Replay(TOY, model)


@pytest.mark.parametrize("corpus", [TOY, VILLAGE], ids=["pairs", "batched"])
@pytest.mark.parametrize("loss", ["negative", "hierarchical", "softmax"])
@pytest.mark.parametrize("rate", [5, 100])
def test_divergence_names_the_learning_rate(corpus, loss, rate):
    with pytest.raises(w2v.InputError, match=f"learning rate of {rate}"):
        w2v.train(corpus, w2v.recommended(corpus, learning_rate=rate, loss=loss))


@pytest.mark.parametrize(
    ("lines", "changes", "message"),
    [
        (["word word word"], {}, "two different words"),
        (["one", "two", "three"], {}, "No sentence has two words"),
        (["one two"], {"subsample": 1e-12}, "leaves almost nothing"),
        (
            [" ".join(map(str, range(FullSoftmax.most_words + 1)))],
            {"loss": "softmax"},
            "20,000 words",
        ),
    ],
)
def test_what_cannot_be_trained_is_refused_with_its_cause(lines, changes, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.train(w2v.read_corpus(lines, tokens="spaces"), w2v.SkipGram(min_count=1, **changes))


@pytest.mark.parametrize(
    "changes",
    [{"dim": 0}, {"dim": 2.5}, {"learning_rate": float("nan")}, {"loss": "x"}, {"tied": "yes"}],
)
def test_settings_out_of_range_are_refused(changes):
    with pytest.raises(w2v.InputError, match="must be"):
        w2v.SkipGram(**changes)


def test_a_large_texts_subsampling_is_refused_on_a_few_sentences():
    with pytest.raises(w2v.InputError, match="leaves almost nothing"):
        w2v.train(TOY, w2v.SVD(dim=2, min_count=1))
    assert w2v.train(TOY, w2v.recommended(TOY, "svd", dim=8)).vectors.lengths.all()


@pytest.mark.parametrize("arguments", [(TOY, "cbow"), (TOY, w2v.SkipGram)])
def test_arguments_of_the_wrong_kind_are_explained(arguments):
    with pytest.raises(w2v.InputError, match="Give settings such as"):
        w2v.train(*arguments)


def test_the_linear_schedule_falls_to_almost_nothing():
    rates = [w2v.SkipGram(epochs=4).rate_at(done) for done in (0, 1, 4)]
    assert rates == pytest.approx([0.025, 0.01875, 0.025e-4])


def text_of(tokens, sentence, words=3_000):
    ids = np.random.default_rng(0).integers(words, size=tokens).astype(str).tolist()
    return w2v.read_corpus([ids[at : at + sentence] for at in range(0, tokens, sentence)])


def test_only_skipgram_on_little_varied_text_in_long_sentences_gets_a_wide_window():
    long = text_of(50_000, 100)
    assert w2v.recommended(long).window == 10
    assert w2v.recommended(long, window=3).window == 3
    assert {w2v.recommended(long, model).window for model in ("cbow", "fasttext", "svd")} == {5}
    for other in (text_of(49_999, 100), text_of(50_000, 20), text_of(50_000, 100, words=100)):
        assert (w2v.recommended(other).window, w2v.recommended(other).subsample) == (5, 1e-3)
    assert w2v.train(long, w2v.recommended(long, epochs=2)).vectors.lengths.all()
