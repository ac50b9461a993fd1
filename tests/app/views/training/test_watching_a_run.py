"""Timelines, the effect of a step, the cost of each loss, and the company that words keep."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from w2v_app.charts.timeline import MOST_MOMENTS, timeline
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.training.cost import rows_as_vocabulary_grows, rows_per_example
from w2v_app.views.training.primer import TwoArrows, arrow
from w2v_app.views.training.step.effect import effect_of
from w2v_app.views.training.tables import count_company
from w2v_core.models.replay import Replay, initial_vectors
from w2v_core.models.train import train
from w2v_core.models.word2vec import both_tables
from w2v_core.text.vocabulary import make_stream

TOY = load_built_in("toy")


@cache
def toy_model(**given):
    return train(TOY, settings_for(TOY, **{"epochs": 6} | given))


@pytest.mark.parametrize("dim", [1, 2, 300])
def test_a_timeline_runs_from_the_random_start_to_the_model(dim):
    model = toy_model(dim=dim)
    run, vectors = timeline(model), model.vectors
    assert run.epochs.tolist() == list(range(7))
    assert run.points.shape == (7, 8, 2)
    assert run.vectors[0] == pytest.approx(initial_vectors(model).matrix)
    assert run.lengths[-1] == pytest.approx(vectors.lengths)
    cosines = {pair: vectors.similarity(*pair) for pair in combinations(vectors.words, 2)}
    assert run.closest_pair()[2] == pytest.approx(max(cosines.values()))


def test_two_dimensions_are_drawn_as_they_are_and_more_can_be_centered():
    flat, deep = (timeline(toy_model(dim=dim), center=True) for dim in (2, 5))
    assert flat.points == pytest.approx(flat.vectors)
    assert deep.points.mean(axis=1) == pytest.approx(0, abs=1e-9)
    assert deep.cosines == pytest.approx(timeline(toy_model(dim=5)).cosines)


def test_a_long_run_is_thinned_and_a_model_without_frames_has_one_moment():
    model = toy_model(epochs=130)
    run = timeline(model, [4, 0])
    assert (len(run.epochs), run.epochs[0], run.epochs[-1]) == (MOST_MOMENTS, 0, 130)
    assert run.words == ("king", "he")
    still = timeline(replace(model, tables={"input": model.tables["input"]}))
    assert still.vectors == pytest.approx(model.vectors.matrix[None])


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"tied": False},
        {"loss": "hierarchical"},
        {"model": "cbow", "loss": "softmax", "tied": True},
        {"model": "cbow", "negatives": 9, "window": 2},
    ],
    ids=str,
)
def test_the_effect_of_a_step_is_that_of_taking_it_on_the_whole_tables(given):
    model = toy_model(**given)
    replay = Replay(TOY, model)
    for index in range(len(replay.examples(2))):
        moment = replay.moment(2, index)
        effect = effect_of(moment.step, tied=model.settings.tied)
        moment.step.apply(*both_tables(moment.tables))
        again = moment.example.step(replay.network, moment.tables)
        assert effect.after.scores == pytest.approx(again.scores, abs=1e-6)
        assert effect.pull + effect.push == pytest.approx(moment.step.input_update, abs=1e-6)


def test_rows_per_example_on_a_tree_worked_by_hand():
    rows = rows_per_example(np.array([4, 2, 1, 1]), negatives=5)
    assert rows == {"negative": 6, "hierarchical": (4 * 1 + 2 * 2 + 3 + 3) / 8, "softmax": 4}


def test_the_tree_line_lies_just_under_real_huffman_trees():
    sizes, curves = rows_as_vocabulary_grows(5)
    for size, line in zip(sizes[:22:3], curves["hierarchical"][:22:3], strict=True):
        real = rows_per_example(10**9 // np.arange(1, size + 1), 5)["hierarchical"]
        assert 0 <= real - line < 0.15


def test_king_stands_beside_he_and_is_used_like_queen():
    stream = make_stream(TOY, settings_for(TOY))
    company, words = count_company(stream, window=1), stream.vocabulary.words
    king = words.index("king")
    assert {words[row] for row in company.beside(king)} == {"he", "rules"}
    assert {words[row] for row in company.alike(king)} == {"queen", "man"}


@pytest.mark.parametrize(
    ("turn", "dot", "cosine", "probability"),
    [(0, 3, 1, 0.952574), (60, 1.5, 0.5, 0.817574), (90, 0, 0, 0.5), (180, -3, -1, 0.047426)],
)
def test_two_arrows(turn, dot, cosine, probability):
    pair = TwoArrows(arrow(340, 1.5), arrow(340 + turn, 2))
    found = (pair.dot, pair.cosine, pair.probability)
    assert found == pytest.approx((dot, cosine, probability), abs=1e-6)
    assert pair.degrees == pytest.approx(turn, abs=1e-3)
