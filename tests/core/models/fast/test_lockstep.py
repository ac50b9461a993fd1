"""Runs in lockstep against the same runs made one by one."""

from dataclasses import replace

import numpy as np
import pytest

from w2v_core import CBOW, SVD, FastText, InputError, SkipGram, Stop, train
from w2v_core.io.documents.read import read_documents
from w2v_core.models.fast.lockstep import runs_in_lockstep, train_in_lockstep

TEXTS = [
    read_documents([text])
    for text in (
        "he king rules\nshe queen rules\nhe man works\nshe woman works",
        "alone\nthe cat saw the dog and the dog ran\nthe end",
        "up down up down left right",
    )
]
PLAIN = {"min_count": 1, "dim": 3, "window": 2, "epochs": 6, "subsample": 0, "shrink_window": False}


def runs_of(settings):
    return [(text, replace(settings, seed=seed)) for seed, text in enumerate(TEXTS)]


@pytest.mark.parametrize("kind", [SkipGram, CBOW, FastText])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"negatives": 0},
        {"schedule": "inverse", "dim": 20},
        {"loss": "hierarchical"},
        {"loss": "softmax"},
        {"shrink_window": True},
        {"shrink_window": True, "window": 1},
        {"subsample": 0.05, "epochs": 12},
    ],
)
def test_each_run_ends_as_it_does_alone(kind, changes):
    runs = runs_of(kind(**PLAIN | changes, learning_rate=0.1))
    for together, run in zip(train_in_lockstep(runs, lambda _: None), runs, strict=True):
        alone = train(*run)
        np.testing.assert_allclose(together.vectors.matrix, alone.vectors.matrix, atol=1e-6)
        assert together.history.loss == pytest.approx(alone.history.loss, rel=1e-5)


def test_one_table_is_shared_as_it_is_alone():
    runs = runs_of(SkipGram(**PLAIN, tied=True, learning_rate=0.3))
    for together, run in zip(train_in_lockstep(runs, lambda _: None), runs, strict=True):
        np.testing.assert_allclose(together.vectors.matrix, train(*run).vectors.matrix, atol=1e-6)


def test_divergence_is_named():
    with pytest.raises(InputError, match="diverged"):
        train_in_lockstep(runs_of(SkipGram(**PLAIN, learning_rate=100)), lambda _: None)


def test_a_stop_is_passed_on():
    def stop(_):
        raise Stop

    with pytest.raises(Stop):
        train_in_lockstep(runs_of(SkipGram(**PLAIN)), stop)


def test_only_tiny_predictive_runs_go_together_and_only_so_many():
    settings = SkipGram(epochs=100, window=1)
    assert runs_in_lockstep(12, settings, 20) == 20
    assert runs_in_lockstep(50, settings, 200) == 10
    assert runs_in_lockstep(5000, replace(settings, epochs=1), 20) == 1
    assert runs_in_lockstep(12, SVD(), 20) == 1
