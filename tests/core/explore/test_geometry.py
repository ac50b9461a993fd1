"""Neighbors, maps, axes and lengths: all that needs only the vectors."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.decomposition import PCA

import w2v_core as w2v
from w2v_app.charts.word_map import map_chart
from w2v_app.sources.village import FEATURES
from w2v_core.explore.axes import parse_pairs
from w2v_core.explore.neighbors import random_pairs


def random_vectors(words, dim=8, **details):
    words = [f"w{number}" for number in range(words)] if isinstance(words, int) else words
    return w2v.Vectors(words, np.random.default_rng(0).normal(size=(len(words), dim)), **details)


def test_rarity_is_the_share_of_pairs_at_least_as_close(model, village):
    vectors = model.vectors
    every = np.array([vectors.similarity(a, b) for a, b in combinations(vectors.words, 2)])
    for near in w2v.neighborhood(vectors, "king"):
        assert near.rarity == pytest.approx(np.mean(every >= near.cosine - 1e-6))
        assert near.count == village.counts[village.index[near.word]]


def test_sampled_pairs_follow_the_known_law_of_random_directions():
    pairs = random_pairs(random_vectors(5000, dim=3))  # in 3-D the cosine is uniform
    assert [pairs.rarity(each) for each in (-0.5, 0, 0.9)] == pytest.approx(
        [0.75, 0.5, 0.05], abs=0.005
    )


def test_a_clump_of_rare_words_does_not_set_the_standard():
    spread = random_vectors(5000, dim=30)
    is_rare = np.arange(5000) >= 2000
    matrix, counts = spread.matrix + 9 * is_rare[:, None], np.where(is_rare, 5, 500)
    assert random_pairs(w2v.Vectors(spread.words, matrix, counts=counts)).rarity(0.8) < 0.01


@pytest.mark.parametrize("dims", [2, 3])
def test_a_pca_map_and_its_score_match_independent_ones(dims):
    vectors = random_vectors(60)
    drawn, peer = w2v.word_map(vectors, vectors.words, dims=dims), PCA(dims)
    assert np.abs(drawn.points) == pytest.approx(np.abs(peer.fit_transform(vectors.unit())))
    assert drawn.spread == pytest.approx(peer.explained_variance_ratio_.sum())
    for word, point, kept in zip(drawn.words, drawn.points, drawn.kept_each, strict=True):
        shown = np.argsort(np.linalg.norm(drawn.points - point, axis=1))[1:11]
        true = dict(vectors.neighbors(word))
        assert kept == sum(drawn.words[place] in true for place in shown) / 10


def test_a_picture_that_drops_nothing_keeps_every_neighbor():
    vectors = random_vectors(50, dim=2)
    assert w2v.word_map(vectors, vectors.words).kept == 1


@pytest.mark.parametrize("dims", [2, 3])
def test_tsne_and_clusters_find_the_villages_kinds(model, dims):
    words = [word for word, has in FEATURES.items() if has["part"] in ("verb", "place")]
    drawn = w2v.word_map(model.vectors, words, "tsne", dims, clusters=6)
    assert len({*zip((FEATURES[word]["kind"] for word in words), drawn.clusters, strict=True)}) == 6
    assert len({*drawn.clusters}) == 6
    assert drawn.kept > 2 * drawn.chance
    assert "<b>moos" in "".join(map_chart(drawn, "moos").data[-1].text)


@pytest.mark.parametrize("method", ["pca", "tsne"])
@pytest.mark.parametrize("matrix", [np.ones((3, 4)), [[1], [-1], [2]], np.eye(3)])
def test_the_smallest_maps_are_drawn(matrix, method):
    drawn = w2v.word_map(
        w2v.Vectors(["<b>", "$x$", "c"], matrix), ["<b>", "$x$", "c"], method, 3, 5
    )
    assert np.isfinite(drawn.points).all()
    assert list(map_chart(drawn).data[0].hovertext) == ["&lt;b&gt;", "&#36;x&#36;", "c"]


def test_maps_have_limits(model):
    for words, message in [(["king", "King", "man"], "at least 3"), (["a"] * 1001, "at most")]:
        with pytest.raises(w2v.InputError, match=message):
            w2v.word_map(model.vectors, words)


def test_an_axis_separates_the_villages_genders(village):
    vectors = w2v.train(village).vectors  # gender is the last thing that it learns
    axis = w2v.word_axis(vectors, "he–she, man–woman, bull–cow")
    nouns = [word for word, has in FEATURES.items() if has["part"] == "noun"]
    genders = [FEATURES[nouns[place]]["gender"] for place in axis.place(nouns).argsort()]
    assert genders == ["male"] * 12 + ["female"] * 12
    steps = [vectors.direction(b) - vectors.direction(a) for a, b in axis.pairs]
    cosines = [a @ b / np.linalg.norm(a) / np.linalg.norm(b) for a, b in combinations(steps, 2)]
    assert axis.agreement == pytest.approx(np.mean(cosines))
    for end, gender in zip(axis.ends(3), ("male", "female"), strict=True):
        assert {FEATURES[word]["gender"] for word in end} == {gender}


@pytest.mark.parametrize(
    ("typed", "pairs"),
    [
        *(
            (f"he{mark}she", [("he", "she")])
            for mark in ("-", " - ", "–", "—", "/", " ", ", ", " vs ")
        ),
        ("he:she; old-well-off,", [("he", "she"), ("old", "well-off")]),
        ("well-off old", [("well-off", "old")]),
        ("new york – old", [("new york", "old")]),
    ],
)
def test_pairs_as_people_type_them(typed, pairs):
    assert parse_pairs(random_vectors(["he", "she", "old", "well-off", "new_york"]), typed) == pairs


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("he", "not clearly two"),
        ("he she old", "not clearly two"),
        ("he-he", "same way"),
        ("he-she, she-he", "cancel out"),
        ("he-shee", "Did you mean she"),
        (",", "needs a pair"),
    ],
)
def test_an_axis_that_makes_no_sense_is_refused(model, typed, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.word_axis(model.vectors, typed)


def test_the_trend_of_length_follows_the_counts():
    counts = np.arange(3001, 0, -1)
    unit = random_vectors(3001).unit()
    words = random_vectors(3001).words
    found = w2v.lengths_by_count(w2v.Vectors(words, unit * counts[:, None] / 2, counts=counts))
    assert found.trend[:, 1] == pytest.approx(found.trend[:, 0] / 2)
    assert (found.measure, found.all_alike, *found.rows[[0, -1]]) == ("count", False, 0, 3000)
    scaled = w2v.lengths_by_count(w2v.Vectors(words, unit))
    assert (scaled.measure, scaled.all_alike) == ("rank", True)
