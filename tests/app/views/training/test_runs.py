"""Monitoring one run, and what the ablations measure in two."""

from itertools import combinations
from statistics import fmean

import pytest

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.training import ablation
from w2v_app.views.training.monitoring import loss_curve
from w2v_app.views.training.negatives import mean_cosine
from w2v_app.views.training.tables import count_similarity
from w2v_core import train
from w2v_core.text.vocabulary import make_stream

TOY = load_built_in("toy")


def test_a_live_loss_curve_leaves_room_for_the_rest_of_the_run():
    spec = loss_curve([(0.5, 3.0), (1.0, 2.0)], 10)
    assert spec["encoding"]["x"]["scale"]["domain"] == [0, 10]
    assert [point["mean loss"] for point in spec["data"]["values"]] == [3, 2]


def test_each_seed_is_measured_as_its_own_run_would_be():
    def by_hand(seed):
        vectors = train(TOY, settings_for(TOY, epochs=3, seed=seed)).vectors
        return fmean(vectors.similarity(a, b) for a, b in combinations(vectors.words, 2))

    found = ablation.over_seeds(
        TOY, {"a": settings_for(TOY, epochs=3)}, mean_cosine, 2, lambda _: None
    )
    assert found == {"a": pytest.approx([by_hand(0), by_hand(1)], abs=1e-6)}


def test_king_stands_beside_he_and_is_used_like_queen():
    stream = make_stream(TOY, settings_for(TOY))
    similar, words = count_similarity(stream, window=1), stream.vocabulary.words
    king = words.index("king")
    assert {words[row] for row in similar.first_order(king)} == {"he", "rules"}
    assert {words[row] for row in similar.second_order(king)} == {"queen", "man"}
