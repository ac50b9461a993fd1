"""SGNS, GloVe and PPMI-SVD, each against the counts that it factorizes."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from w2v_app.sources.corpora import load_built_in
from w2v_app.views.training.bridge import counts_as_trained, pmi_fit
from w2v_app.views.training.glove import glove_fit, probability_ratios
from w2v_app.views.training.svd import context_scores, dimension_shares, shifted_pmi, with_power
from w2v_core import SVD, GloVe, SkipGram, train
from w2v_core.counts.weighting import pmi, ppmi
from w2v_core.errors import InputError
from w2v_core.models.glove import cell_step, glove_counts
from w2v_core.text.vocabulary import make_stream

TOY, VILLAGE = load_built_in("toy"), load_built_in("village")
SMALL = {"min_count": 1, "subsample": 0}


@cache
def glove():
    settings = GloVe(dim=30, epochs=100, added_count=0.1)
    return train(VILLAGE, settings), glove_counts(make_stream(VILLAGE, settings), settings)


@cache
def skipgram():
    settings = SkipGram(dim=30, window=3, epochs=25, subsample=3e-3, learning_rate=0.05)
    return train(VILLAGE, settings), counts_as_trained(make_stream(VILLAGE, settings), settings)


def test_the_counts_are_as_many_as_training_met():
    model, counts = skipgram()
    assert counts.sum() == pytest.approx(model.history.pairs / model.settings.epochs, rel=0.02)


def test_skipgram_reaches_pmi_minus_ln_k_and_not_just_a_line_parallel_to_it():
    fit = pmi_fit(*skipgram(), least=10)
    assert fit.correlation > 0.9
    assert abs(np.mean(fit.learned - fit.counted)) < 0.15


def test_the_bridge_against_a_naive_count():
    settings = SkipGram(dim=2, window=2, negatives=3, epochs=1, **SMALL)
    model, pairs = train(TOY, settings), Counter()
    for sentence in map(TOY.sentence_tokens, range(TOY.n_sentences)):
        for i, j in np.ndindex(3, 3):
            pairs[sentence[i], sentence[j]] += (0, 1, 0.5)[abs(i - j)]
    fit = pmi_fit(model, counts_as_trained(make_stream(TOY, settings), settings))
    words, noise = model.vocabulary.words, model.vocabulary.counts**0.75
    assert fit.total == len(+pairs)
    for w, c, counted, learned in zip(
        fit.words, fit.contexts, fit.counted, fit.learned, strict=True
    ):
        given = pairs[words[w], words[c]] / sum(pairs[words[w], each] for each in words)
        assert counted == pytest.approx(np.log(given / (noise[c] / noise.sum()) / 3), abs=1e-5)
        assert learned == pytest.approx(model.tables["input"][w] @ model.tables["output"][c])


def test_the_bridge_needs_negatives_and_pairs():
    model, counts = skipgram()
    with pytest.raises(InputError, match="negative sampling"):
        pmi_fit(replace(model, settings=replace(model.settings, negatives=0)), counts)
    with pytest.raises(InputError, match="No pair"):
        pmi_fit(model, counts, least=1e9)


def test_gloves_fit_is_that_of_its_own_step():
    model, counts = glove()
    fit, tables = glove_fit(model, counts, least=1), model.tables
    assert fit.total == (counts.toarray() >= 1).sum()
    assert fit.correlation > 0.9
    for at, (w, c) in enumerate(zip(fit.words[:20], fit.contexts, strict=False)):
        word = np.append(tables["input"][w], tables["input_bias"][w])
        context = np.append(tables["output"][c], tables["output_bias"][c])
        step = cell_step(word, context, counts[w, c], 10, 0.75)
        assert (fit.counted[at], fit.learned[at]) == pytest.approx(step[1::-1], abs=1e-5)


def test_ratios_pick_out_what_tells_king_from_queen():
    model, counts = glove()
    ratios = probability_ratios(model, counts, "King", "queen", n=3, also=["rules"])
    assert {ratio.context for ratio in ratios[:3]} == {"he", "his", "himself"}
    assert {ratio.context for ratio in ratios[-3:]} == {"she", "her", "herself"}
    assert min(r.learned for r in ratios[:3]) > 2 > 0.5 > max(r.learned for r in ratios[-3:])
    king, queen, rules = (model.vectors.row(word) for word in ("king", "queen", "rules"))
    given = counts.toarray() / counts.toarray().sum(axis=1, keepdims=True)
    (asked,) = [ratio for ratio in ratios if ratio.context == "rules"]
    assert asked.counted == pytest.approx(given[king, rules] / given[queen, rules], rel=1e-5)


@pytest.mark.parametrize(
    ("b", "also", "message"),
    [("king", [], "two different"), ("woman", [], "in common"), ("queen", ["he"], "no ratio")],
)
def test_a_ratio_that_does_not_exist_is_refused(b, also, message):
    settings = GloVe(dim=2, epochs=1, window=1, **SMALL)
    counts = glove_counts(make_stream(TOY, settings), settings)
    with pytest.raises(InputError, match=message):
        probability_ratios(train(TOY, settings), counts, "king", b, also=also)


def test_smoothing_and_shift_are_those_of_the_model():
    _, counts = skipgram()
    scores = context_scores(counts, 5, 0.75)
    for values, alpha in ((scores.plain, 1), (scores.smoothed, 0.75)):
        assert values == pytest.approx(pmi(counts, alpha).toarray()[5, scores.contexts], abs=1e-5)
    for shift in (1, 5, 100):
        cut = shifted_pmi(counts, 0.75, shift)
        assert (cut.cells.sum(), cut.kept) == (counts.nnz, ppmi(counts, 0.75, shift).nnz)
        assert cut.cells[cut.edges[:-1] > np.log(shift) - 1e-9].sum() == cut.kept


@pytest.mark.parametrize("power", [0, 1])
def test_another_power_equals_training_with_it(power):
    model = train(VILLAGE, SVD(dim=10, subsample=0))
    again = train(VILLAGE, replace(model.settings, singular_power=power))
    assert with_power(model, power).unit() == pytest.approx(again.vectors.matrix, abs=1e-5)
    shares = dimension_shares(np.array([3.0, 1.0, 0.0]), power)
    assert shares == pytest.approx([[0.5, 0.5, 0], [0.9, 0.1, 0]][power])
