"""Explore."""

from w2v_app.code.listing import Listed, Listing
from w2v_app.code.listings.questions import COSINES
from w2v_app.code.screen import Screen
from w2v_core.evaluate import stability
from w2v_core.evaluate.bootstrap import Bootstrap, bootstrap_units, retrain
from w2v_core.explore import word_map as mapping
from w2v_core.explore.axes import Axis, word_axis
from w2v_core.explore.contexts import Contexts
from w2v_core.explore.neighbors import lengths_by_count, random_pairs
from w2v_core.explore.sentence_search import SentenceIndex, index_sentences
from w2v_core.linalg import fit_plane
from w2v_core.text.copies import repeated_sentences
from w2v_core.vectors import Vectors


def near(screen: Screen) -> Listing:
    return [
        COSINES,
        Listed(Vectors.best, "Take the highest, but for the word itself."),
        Listed(random_pairs, "Sample pairs of words, to see what cosine chance gives."),
    ]


def why(screen: Screen) -> Listing:
    return [
        Listed(Contexts.counts, "Count the words that stand near one word."),
        Listed(Contexts.profile, "Keep those that do so more often than by chance."),
        Listed(Contexts.explain, "Split the two profiles' cosine into each context's share."),
    ]


def meaning(screen: Screen) -> Listing:
    return [
        Listed(index_sentences, "A sentence's vector is a weighted sum of its words' vectors."),
        Listed(SentenceIndex.search, "Rank the sentences by cosine, and by the query's words."),
    ]


def word_map(screen: Screen) -> Listing:
    if (drawn := screen.find(mapping.WordMap)) is None:
        return []
    tsne = Listed(mapping.tsne, "t-SNE: from there, move the points so that neighbors stay near.")
    return [
        Listed(mapping.word_map, "Flatten the words' directions, and judge the picture."),
        Listed(fit_plane, "PCA: find the plane in which they spread most."),
        *[tsne] * (drawn.method == "tsne"),
        Listed(mapping.kept_neighbors, "How many true neighbors are still neighbors on the map."),
    ]


def axes(screen: Screen) -> Listing:
    if not screen.get("across", screen.get("up")):
        return []
    return [
        Listed(word_axis, "An axis is the mean step from one word of a pair to the other."),
        Listed(Axis.place, "A word's place on it."),
    ]


def length(screen: Screen) -> Listing:
    return [Listed(lengths_by_count, "Set each vector's length against its word's count.")]


def trust(screen: Screen) -> Listing:
    if screen.get("runs") is None:
        return []
    return [
        Listed(repeated_sentences, "Find the copies, so that each text counts once."),
        Listed(bootstrap_units, "Choose the stretches of the text that are drawn whole."),
        Listed(Bootstrap.draw, "Draw as many at random, with repeats."),
        Listed(retrain, "Train again on each draw."),
        Listed(stability.neighbor_stability, "Count the runs in which each neighbor comes back."),
        Listed(stability.prediction_interval, "The range of its cosine."),
    ]
