"""The recorded results. If one no longer fits, run `python -m scripts.record_sotu`."""

import zipfile
from dataclasses import replace

import numpy as np
import pytest

import w2v_core as w2v
from scripts import record_sotu
from w2v_app.sources import recordings
from w2v_app.sources.corpora import load_built_in
from w2v_core.text.vocabulary import make_stream

STALE = "Run: python -m scripts.record_sotu"


@pytest.fixture(scope="module")
def opened():
    """Name → result. The request has the corpus's tokens and the recommended settings in it."""
    corpus = load_built_in("sotu")
    requests = {name: request for name, (request, _) in record_sotu.plans(corpus).items()}
    kept = {request for request, path in recordings.available().items() if "sotu-" in path.name}
    assert kept == set(requests.values()), STALE
    return lambda name: recordings.load(recordings.available()[requests[name]], corpus)


def test_the_recorded_run_has_the_words_and_the_neighbors_that_were_checked(opened):
    model, corpus = opened("training"), load_built_in("sotu")
    assert model.source.matches(corpus), STALE
    assert model.vocabulary.words == make_stream(corpus, model.settings).vocabulary.words, STALE
    assert "navy" in dict(model.vectors.neighbors("army"))
    checked = opened("stability")["army"]
    assert [each.word for each in checked.neighbors] == list(dict(model.vectors.neighbors("army")))


@pytest.mark.parametrize("name", ["halves", "periods"])
def test_the_recorded_scan_has_the_effects_of_todays_statistics(opened, name):
    found = opened(name)
    (test,), scanned = found.test("welfare"), found.by_word["welfare"]
    assert test.p < 0.01
    assert "happiness" in test.leaning[0]
    assert "recipients" in test.leaning[-1]
    assert tuple(stage.uses for stage in test.stages) == scanned.counts, STALE
    numbers = scanned.effect, scanned.low, scanned.high
    assert (test.effect, test.low, test.high) == pytest.approx(numbers, abs=0.002), STALE


def test_no_recording_holds_a_sentence():
    for path in recordings.available().values():
        with zipfile.ZipFile(path) as archive:
            assert b" of the " not in archive.read("result.npy").replace(
                recordings.REMARK.encode(), b""
            )


def test_a_comparison_comes_back_as_it_was_and_only_while_its_types_do(tmp_path, monkeypatch):
    corpus = load_built_in("village")
    found = w2v.compare(corpus.where("day>2"), "day<11", w2v.SVD(dim=8))
    recordings.save(found, "asked", corpus, tmp_path / "village.npz")
    again = recordings.load(tmp_path / "village.npz", corpus)
    assert again.sample.corpus.fingerprint == found.sample.corpus.fingerprint
    assert again.space.corpus is again.sample.corpus
    assert again.test("king")[0].stages == found.test("king")[0].stages
    assert [each.q for each in again.words] == pytest.approx([each.q for each in found.words])
    assert again.methods() == found.methods()

    monkeypatch.setattr(recordings, "FOLDER", tmp_path)
    assert list(recordings.available.__wrapped__()) == ["asked"]
    monkeypatch.setattr(type(found.words[0]), "_fields", ("word", "new"))
    assert not recordings.available.__wrapped__()


def test_a_large_table_is_rounded_to_eight_bits(tmp_path):
    toy = load_built_in("toy")
    table = np.random.default_rng(0).normal(size=(2000, 60)).astype("f4")
    table[0] = 0
    model = replace(w2v.train(toy, w2v.SVD(dim=2, min_count=1, subsample=0)), tables={"t": table})
    recordings.save(model, "", toy, tmp_path / "a.npz")
    error = np.abs(recordings.load(tmp_path / "a.npz", toy).tables["t"] - table).max(axis=1)
    assert (error <= np.abs(table).max(axis=1) / 250).all()
