"""The worked example of skip-gram on four sentences."""

from functools import cache

import numpy as np
import pytest

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_core.models.replay import Replay, initial_vectors
from w2v_core.models.word2vec import both_tables

TOY = load_built_in("toy")
ANALOGIES = {"king - man + woman": "queen", "king - he + she": "queen", "man - he + she": "woman"}


@cache
def trained(**changes):
    return w2v.train(TOY, settings_for(TOY, **changes))


def mean_cosine(vectors):
    unit = vectors.unit()
    return (unit @ unit.T)[np.triu_indices(len(unit), 1)].mean()


def test_the_recipe():
    model = trained()
    assert model.tables["input"].shape == (8, 2)
    assert "output" not in model.tables
    assert (model.history.trainer, model.history.pairs) == ("pairs", 16 * 80)
    assert len(model.history.loss) == 80
    assert model.history.loss[-1] < model.history.loss[0]
    rates = [model.settings.rate_at(epoch) for epoch in (0, 0.9, 5, 79)]
    assert rates == pytest.approx([0.3, 0.3, 0.15, 0.3 / (1 + 79 / 5)])


def test_an_epoch_has_sixteen_pairs_with_two_negatives_each():
    replay, words = Replay(TOY, trained()), trained().vocabulary.words
    pairs = [(words[guess.inputs[0]], words[guess.target]) for guess in replay.examples(0)]
    assert pairs[:4] == [("he", "king"), ("king", "he"), ("king", "rules"), ("rules", "king")]
    assert len(pairs) == 16
    assert ("he", "rules") not in pairs
    for guess in (guess for epoch in range(80) for guess in replay.examples(epoch)):
        assert guess.labels.tolist() == [1, 0, 0]
        assert guess.target not in guess.rows[1:]


@pytest.mark.parametrize("changes", [{}, {"tied": False}, {"subsample": 0.05, "window": 2}])
def test_stepping_through_an_epoch_gives_exactly_that_epochs_picture(changes):
    model = trained(**changes)
    replay = Replay(TOY, model)
    for epoch in (0, 37, 79):
        last = replay.moment(epoch, len(replay.examples(epoch)) - 1)
        last.step.apply(*both_tables(last.tables))
        assert np.array_equal(last.tables["input"], model.tables["frames"][epoch + 1])
    assert np.array_equal(model.tables["frames"][-1], model.vectors.matrix)
    assert np.array_equal(model.tables["frames"][0], initial_vectors(model).matrix)


def test_the_default_seed_shows_each_lesson():
    one, two = trained().vectors, trained(tied=False).vectors
    assert one.analogy("king - man + woman")[0][1] >= 0.995
    assert initial_vectors(trained()).analogy("king - man + woman")[0][0] != "queen"
    assert mean_cosine(trained(negatives=0).vectors) > 0.9
    assert mean_cosine(one) < 0
    assert one.similarity("king", "queen") == pytest.approx(0, abs=0.15)
    assert one.similarity("king", "he") == pytest.approx(0.7, abs=0.1)
    assert two.similarity("king", "queen") > 0.85


@pytest.mark.parametrize("seed", range(8))
def test_the_three_analogies_come_out_right(seed):
    vectors = trained(seed=seed).vectors
    assert {question: vectors.analogy(question)[0][0] for question in ANALOGIES} == ANALOGIES


def test_the_recipe_stays_with_the_toy():
    settings = settings_for(load_built_in("village"))
    assert not settings.tied
    assert settings.dim > 2
