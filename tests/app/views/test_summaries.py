"""The small sums behind the views, each against a plain loop."""

from itertools import combinations, islice
from statistics import fmean

import numpy as np
import pytest
from scipy import sparse

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.training import ablation
from w2v_app.views.training.factorization import cells_from
from w2v_app.views.training.homework import gradient_table
from w2v_app.widgets import default_words
from w2v_core.counts.svd import decompose
from w2v_core.models.objectives.negative import NegativeSampling
from w2v_core.models.step import step_on
from w2v_core.models.train import train

TOY = load_built_in("toy")


def test_cells_above_a_floor_and_the_share_that_a_rank_keeps():
    square = np.array([[9.0, 1, 4], [1, 9, 4], [4, 4, 9]])
    assert cells_from(sparse.csr_array(square), (1, 4, 10)) == {1: 9, 4: 7, 10: 0}
    svd = decompose(sparse.csr_array(square), 3)
    kept = [np.square(svd.reconstruction(k)).sum() / np.square(square).sum() for k in (1, 2, 3)]
    assert svd.kept_by_rank() == pytest.approx(kept)


def test_function_words_come_last_and_a_long_list_is_not_read_through():
    assert list(default_words.content_first(["The", "army", "of", "navy"])) == [
        "army",
        "navy",
        "The",
        "of",
    ]
    words = iter(["the", "army", "navy"])
    assert list(islice(default_words.content_first(words), 1)) == ["army"]
    assert list(words) == ["navy"]


def test_each_seed_is_measured_as_its_own_run_would_be():
    def by_hand(seed):
        vectors = train(TOY, settings_for(TOY, epochs=3, seed=seed)).vectors
        return fmean(vectors.similarity(a, b) for a, b in combinations(vectors.words, 2))

    found = ablation.over_seeds(TOY, {"a": settings_for(TOY, epochs=3)}, ablation.mean_cosine, 2)
    assert found == {"a": pytest.approx([by_hand(0), by_hand(1)], abs=1e-6)}


def test_a_step_goes_down_its_numerical_gradient():
    random = np.random.default_rng(0)
    step = step_on(
        NegativeSampling, random.normal(size=(1, 3)), random.normal(size=(3, 3)), np.eye(3)[0], 0.1
    )
    table = gradient_table(step)
    assert table.agrees
    assert table.after == pytest.approx(table.before - 0.1 * table.numerical, abs=1e-7)
