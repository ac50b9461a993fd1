import numpy as np
import pytest
from scipy import sparse

import w2v_core as w2v
from w2v_app.sources.corpora import KNOWN_ANALOGIES, load_built_in, settings_for
from w2v_core.counts.cooccurrence import Counting, cooccurrence
from w2v_core.model import load_model
from w2v_core.models import cost, glove, monitor
from w2v_core.models.fast import glove as fast
from w2v_core.models.fast.glove import tile_step
from w2v_core.models.glove import adagrad, cell_step, cell_weight
from w2v_core.models.replay import initial_vectors
from w2v_core.text.vocabulary import make_stream

both = pytest.mark.parametrize("name", ["glove", "svd"])


@pytest.fixture(scope="module")
def village():
    return load_built_in("village")


def trained(corpus, name, on_progress=None, **given):
    return w2v.train(corpus, settings_for(corpus, name, **given), on_progress)


def test_the_weighting_function():
    assert cell_weight([0, 6.25, 100, 1e6], 100, 0.75) == pytest.approx([0, 0.125, 1, 1])


@pytest.mark.parametrize("count", [0.2, 3, 500])
def test_a_cell_gradient_matches_finite_differences(count):
    rows = np.random.default_rng(0).normal(size=(2, 4))
    numerical = np.zeros_like(rows)
    for place in np.ndindex(rows.shape):
        nudge = np.zeros_like(rows)
        nudge[place] = 1e-6
        up, down = (cell_step(*moved, count, 10, 0.75) for moved in (rows + nudge, rows - nudge))
        numerical[place] = (up.loss - down.loss) / 2e-6
    step = cell_step(*rows, count, 10, 0.75)
    assert np.array([step.word_gradient, step.context_gradient]) == pytest.approx(numerical)


@pytest.mark.parametrize("few", [0, 30])
@pytest.mark.parametrize("layout", [sparse.csr_array, sparse.csc_array])
def test_a_tile_step_is_the_sum_of_its_cell_steps(monkeypatch, few, layout):
    monkeypatch.setattr(fast, "FEW_CELLS", few)
    monkeypatch.setattr(fast, "CELLS_AT_ONCE", 4)
    random = np.random.default_rng(0)
    words, contexts = random.normal(size=(5, 4)), random.normal(size=(6, 4))
    counts = random.poisson(1, (5, 6)) * random.uniform(0, 9, (5, 6))
    expected = [0, np.zeros_like(words), np.zeros_like(contexts)]
    for i, j in zip(*counts.nonzero(), strict=True):
        step = cell_step(words[i], contexts[j], counts[i, j], 10, 0.75)
        expected[0] += step.loss
        expected[1][i] += step.word_gradient
        expected[2][j] += step.context_gradient
    found = tile_step(words, contexts, layout(counts), 10, 0.75)
    for ours, summed in zip(found, expected, strict=True):
        assert ours == pytest.approx(summed)


def test_adagrad_slows_only_what_has_moved():
    values, squares = np.zeros(2), np.ones(2)
    adagrad(values, squares, np.array([10.0, 0]), 0.1)
    adagrad(values, squares, np.array([10.0, 10]), 0.1)
    assert values == pytest.approx([-(5**-0.5) - 9**-0.5, -(5**-0.5)])


def test_tiles_taken_at_once_give_the_same_vectors(village, monkeypatch):
    alone = w2v.train(village, w2v.GloVe(dim=8, epochs=3))
    monkeypatch.setattr(fast, "SHARED_TILE", 0)
    together = w2v.train(village, alone.settings)
    assert np.array_equal(together.vectors.matrix, alone.vectors.matrix)


def test_tiles_cover_the_distance_weighted_counts_once(village):
    settings = w2v.GloVe(window=3)
    stream = make_stream(village, settings)
    counts = glove.glove_counts(stream, settings)
    plain = cooccurrence(village, Counting(window=3, by_distance=True, min_count=5))
    rows = [plain.index[word] for word in stream.vocabulary.words]
    assert np.allclose(counts.toarray(), plain.matrix.toarray()[np.ix_(rows, rows)])
    covered = np.zeros(counts.shape)
    edges = np.array([0, 7, 37, len(rows)])
    for tile in fast.cut_into_tiles([counts[:7], counts[7:37], counts[37:]], edges):
        covered[tile.words, tile.contexts] += tile.counts.toarray()
    assert np.array_equal(covered, counts.toarray())


def test_the_saved_tables_of_glove_fit_the_log_counts(village):
    model = trained(village, "glove", added_count=0)
    counts = glove.glove_counts(make_stream(village, model.settings), model.settings).toarray()
    tables, common = model.tables, counts > 10
    fitted = tables["input"] @ tables["output"].T + tables["input_bias"][:, None]
    assert np.abs((fitted + tables["output_bias"])[common] - np.log(counts[common])).mean() < 0.1
    assert len(model.history.loss) == model.settings.epochs
    assert np.array_equal(model.vectors.matrix, tables["input"] + tables["output"])
    assert np.array_equal(tables["frames"][-1], model.vectors.matrix)
    assert np.array_equal(tables["frames"][0], initial_vectors(model).matrix)


def test_ppmi_svd_matches_the_dense_formula(village):
    given = {"window": 2, "shrink_window": False, "subsample": 0, "dim": 6, "shift": 2}
    model = trained(village, "svd", singular_power=0.25, **given)
    plain = cooccurrence(village, Counting(window=2))
    rows = [plain.index[word] for word in model.vocabulary.words]
    counts = plain.matrix.toarray()[np.ix_(rows, rows)]
    totals = counts.sum(axis=0)
    ratio = counts * (totals**0.75).sum() / np.outer(totals, totals**0.75)
    left, values, _ = np.linalg.svd(np.log(np.maximum(1, ratio / 2)))
    expected = left[:, :6] * values[:6] ** 0.25
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    assert model.tables["singular_values"] == pytest.approx(values[:6], rel=1e-5)
    ours = model.vectors.matrix
    assert np.allclose(ours @ ours.T, expected @ expected.T, atol=1e-3)


@both
def test_the_village_analogies_are_solved(village, name):
    vectors = trained(village, name).vectors
    questions = [each for group in KNOWN_ANALOGIES["village"].values() for each in group]
    right = [vectors.analogy(f"{b} - {a} + {c}", 1)[0][0] == d for a, b, c, d in questions]
    assert np.mean(right) >= 0.95


@both
def test_a_seed_fixes_the_vectors_and_they_survive_a_file(village, name, tmp_path):
    short = {"epochs": 3} if name == "glove" else {}
    first, again, other = (trained(village, name, seed=seed, **short) for seed in (1, 1, 2))
    first.save(tmp_path / "m.w2v")
    loaded = load_model(tmp_path / "m.w2v")
    assert loaded.settings == first.settings
    assert np.array_equal(loaded.vectors.matrix, again.vectors.matrix)
    assert not np.array_equal(first.vectors.matrix, other.vectors.matrix)


@both
@pytest.mark.parametrize("corpus", ["toy", "glitters"])
def test_the_recommended_settings_suit_a_handful_of_words(name, corpus):
    corpus = load_built_in(corpus)
    model = trained(corpus, name)
    assert model.vectors.lengths.min() > 0.1
    assert 0 < cost.training(corpus, model.settings)["seconds"] < 1


@both
@pytest.mark.parametrize("stop_at", [0, 0.2, 2])
def test_progress_rises_and_stop_is_obeyed(village, name, stop_at, monkeypatch):
    monkeypatch.setattr(monitor, "REPORT_SECONDS", 0)
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress.fraction >= stop_at:
            raise w2v.Stop

    model = trained(village, name, watch, **({"epochs": 3} if name == "glove" else {}))
    fractions = [progress.fraction for progress in seen]
    assert fractions == sorted(fractions)
    assert model.history.stopped == (stop_at < 1) == (fractions[-1] < 1)
    assert np.array_equal(seen[-1].vectors().matrix, model.vectors.matrix)


@pytest.mark.parametrize(
    ("name", "given", "remedy"),
    [
        ("svd", {"dim": 9}, "Ask for 1 to 8 dimensions"),
        ("svd", {"shift": 100}, "Lower the shift"),
        ("svd", {"subsample": 1e-9}, "Raise the subsampling"),
        ("glove", {"learning_rate": 100}, "Lower the learning rate"),
    ],
)
def test_refusals_name_the_remedy(name, given, remedy):
    with pytest.raises(w2v.InputError, match=remedy):
        trained(load_built_in("toy"), name, **given)


def test_an_added_count_is_refused_for_many_words(village, monkeypatch):
    monkeypatch.setattr(glove, "MOST_WORDS_DENSE", 10)
    with pytest.raises(w2v.InputError, match="Set it to 0"):
        trained(village, "glove", added_count=1)
