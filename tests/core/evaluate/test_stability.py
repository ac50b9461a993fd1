"""The bootstrap: what it calls stable, its arithmetic, and how its runs start and stop."""

import itertools
import statistics
from dataclasses import replace

import joblib
import numpy as np
import pytest
from scipy import stats

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in
from w2v_app.sources.village import SYNONYMS
from w2v_core.evaluate.units import bootstrap_units
from w2v_core.io.documents.read import read_documents
from w2v_core.text.tokens import Reading

QUICK = w2v.recommended(load_built_in("village"), "svd", dim=8, subsample=0)


@pytest.fixture(scope="module")
def resamples(village, model):
    return w2v.resample(village, model)


def test_the_grammars_true_neighbors_are_stable(resamples):
    for group in SYNONYMS:
        for word in group:
            assert set(group) - {word} <= set(resamples.stability(word).stable)


def test_almost_no_neighbor_is_stable_in_shuffled_text(village, model):
    shuffled = replace(village, ids=np.random.default_rng(0).permutation(village.ids))
    runs = w2v.resample(shuffled, w2v.train(shuffled, model.settings))
    found = [runs.stability(word) for word in shuffled.words]
    assert np.mean([each.stable for one in found for each in one.neighbors]) < 0.03
    assert runs.stability("king").verdict.startswith("Do not rely on this list")


def random_rows(words, n):
    return [" ".join(row) for row in np.random.default_rng(0).choice(words, (n, 12))]


def test_copies_make_no_neighbor_stable(w2v, tmp_path):
    rows = random_rows([f"w{n}" for n in range(150)], 300)
    (tmp_path / "rows.csv").write_text("\n".join(["text", *rows * 10]))
    words = [f"--word=w{n}" for n in range(20)]
    named = w2v.json("stability", "rows.csv", "--model=svd", "--dim=16", *words)["named"]
    assert sum(each["stable"] for one in named for each in one["neighbors"]) <= 2
    assert (named[0]["resampled"], named[0]["copies"]) == (
        "300 documents",
        {"documents": 2700, "sentences": 0},
    )
    assert "Found 2,700 copied documents" in named[0]["verdict"]


def test_a_look_alike_is_stable_only_if_the_text_supports_it():
    """Six words of one stem are strewn at random, and two of another share a context."""
    stem = [f"international{letter}" for letter in "abcdef"]
    rows = random_rows([*stem, *(f"w{n}" for n in range(60))], 150)
    rows += [f"p{n % 2} q{n % 3} parliament{'s' * (n // 6 % 2)} r{n % 5}" for n in range(60)]
    corpus = read_documents(rows, Reading())
    model = w2v.train(corpus, w2v.FastText(dim=16, epochs=8, min_count=1, subsample=0))
    runs = w2v.resample(corpus, model, 5)
    found = runs.stability(stem[0])
    assert {each.word for each in found.neighbors if each.share == 1} >= set(stem[1:])
    assert set(found.by_spelling) >= set(stem[1:])
    assert found.verdict.startswith("Do not rely")
    for each in found.neighbors:
        near = sum(each.word in dict(twin.neighbors(stem[0])) for twin in runs.twins) / 5
        assert each.spelling == (each.word in stem and near < min(0.8, each.share))
    assert "parliaments" in runs.stability("parliament").stable
    assert w2v.explain(corpus, model, *stem[:2]).letters == "inter…"


def test_shares_and_intervals_match_a_plain_count(resamples, model):
    found = resamples.stability("King")
    assert [(n.word, pytest.approx(n.cosine, abs=1e-6)) for n in found.neighbors] == (
        model.vectors.neighbors("king")
    )
    for each in found.neighbors + found.others:
        cosines = [run.similarity("king", each.word) for run in resamples.runs]
        kept = sum(each.word in dict(run.neighbors("king")) for run in resamples.runs)
        mean, scale = statistics.mean(cosines), statistics.stdev(cosines) * 1.1**0.5
        low, high = stats.t.interval(0.95, 9, mean, scale)
        assert (each.mean, each.low, each.high) == pytest.approx(
            (mean, low, min(high, 1)), abs=1e-5
        )
        assert (each.share, each.stable) == (kept / 10, kept >= 8)
        assert scale > 0


def test_every_way_to_ask_gives_the_same_result(village, w2v_result, monkeypatch):
    model = w2v.train(village, QUICK)
    assert w2v.resample(village, model, 3).stability("mare") == w2v_result
    monkeypatch.setattr(joblib, "cpu_count", lambda: 8)
    assert w2v.stability(village, "mare", runs=3, model=model) == w2v_result


@pytest.fixture(scope="module")
def w2v_result(village):
    return w2v.stability(village, "mare", QUICK, 3)


def test_the_command_prints_that_result(w2v, w2v_result):
    command = ["stability", "village", "--model=svd", "--dim=8", "--subsample=0"]
    command += ["--word=Mare", "--runs=3"]
    assert w2v.json(*command) == w2v_result.summary()
    printed = w2v(*command).out
    assert w2v_result.verdict in printed
    assert printed.splitlines()[1].startswith(w2v_result.neighbors[0].word)


def test_the_command_checks_every_word_given(w2v, w2v_result):
    command = ["stability", "village", "--model=svd", "--dim=8", "--subsample=0", "--runs=3"]
    command += ["--word=king", "--word=mare"]
    found = w2v.json(*command)
    king, mare = found.pop("named")
    assert (king, king["word"], mare) == (found, "king", w2v_result.summary())
    printed = w2v(*command).out
    assert king["verdict"] in printed
    assert mare["verdict"] in printed


def test_the_command_refuses_before_it_trains(w2v, monkeypatch):
    monkeypatch.setattr("w2v_core.models.train.train", None)
    assert "Did you mean king" in w2v.refuses("stability", "village", "--word", "kingg")
    assert "from 2 to 200" in w2v.refuses("stability", "village", "--word=king", "--runs=1")


def test_a_word_of_one_document_is_absent_from_some_runs(village):
    texts = [village.select([d]) for d in range(12)]
    texts = ["\n".join(map(text.sentence, range(40))) for text in texts]
    texts[0] += "\nThe old emperor rules in his castle." * 6
    corpus = read_documents(texts, Reading(), name="twelve")
    found = w2v.stability(corpus, "emperor", QUICK, 12)
    assert 0 < found.absent < 12
    assert max(each.share for each in found.neighbors) <= 1 - found.absent / 12 + 1e-9
    assert f"In {found.absent} of 12 runs the word was too rare" in found.verdict


def test_a_top_ten_of_eight_words_is_not_called_stable():
    found = w2v.stability(load_built_in("toy"), "king", w2v.SVD(dim=2, min_count=1, subsample=0))
    assert (found.telling, found.stable, found.resampled) == (False, [], "4 blocks of sentences")
    assert "too little text" in found.verdict


def test_what_cannot_be_resampled_is_refused(village, model):
    with pytest.raises(w2v.InputError, match="One sentence"):
        w2v.stability(w2v.read_corpus(["a b c"]), "a")
    with pytest.raises(w2v.InputError, match="not trained on"):
        w2v.resample(village.select(range(15)), model)
    with pytest.raises(w2v.InputError, match="stopped early"):
        w2v.resample(village, replace(model, history=replace(model.history, stopped=True)))


def test_units_are_documents_unless_they_are_few_or_one_outweighs_the_rest(village):
    assert str(bootstrap_units(village)) == "20 documents"
    book = "\n".join(map(village.sentence, range(2000)))
    for corpus in (village.select(range(3)), read_documents([book] + ["a b"] * 30, Reading())):
        drawn = bootstrap_units(corpus)
        assert drawn.unit == "block"
        assert drawn.sentences(range(len(drawn))).tolist() == list(range(corpus.n_sentences))
        sizes = np.diff(corpus.sentence_starts[drawn.starts])
        assert np.abs(sizes - corpus.n_tokens / 100).max() <= 8  # the longest sentence


def test_progress_rises_to_one(village):
    seen = []
    w2v.stability(village, "king", QUICK, 2, on_progress=seen.append)
    assert all(a <= b for a, b in itertools.pairwise(seen))
    assert seen[-1] == pytest.approx(1)


def test_a_script_needs_no_main_guard(python, tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import joblib, w2v_core as w2v\n"
        "joblib.cpu_count = lambda: 8\n"
        "corpus = w2v.read_corpus(['he king rules', 'she queen rules'] * 9)\n"
        "print(w2v.stability(corpus, 'king', w2v.SVD(dim=2, subsample=0, min_count=1), 4).runs)\n"
    )
    assert python(script).communicate() == ("4\n", "")
