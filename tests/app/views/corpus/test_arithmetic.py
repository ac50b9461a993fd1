"""The page's segments, pairs, filter statistics and ranks, against naive loops."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from w2v_app.sources.corpora import load_built_in
from w2v_app.views.corpus.chips import excerpt
from w2v_app.views.corpus.counts import rarer_than, zipf_slope
from w2v_app.views.corpus.cursor import locate, next_occurrence
from w2v_app.views.corpus.filters import Status, filter_statistics
from w2v_app.views.corpus.noise import sums_by_rank
from w2v_app.views.corpus.pairs import pairs_from
from w2v_app.views.corpus.vocabulary import log_spaced_ranks
from w2v_app.views.corpus.window import segment_around
from w2v_core.io.documents.read import read_text
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import WordFilter, make_stream
from w2v_core.text.windows import context_counts

TEXT = "a b c a d e f a b c d e f a\nrare\nb\nc a\nodd\na a a b"


@pytest.fixture
def stream():
    """It has empty sentences and one of a single word."""
    return make_stream(read_text(TEXT, tokens="spaces"), WordFilter(min_count=2))


def naive_pairs(starts, window):
    return [
        (center, context, abs(center - context))
        for start, end in pairwise(starts)
        for center in range(start, end)
        for context in range(start, end)
        if 0 < abs(center - context) <= window
    ]


def rows(pairs):
    return list(zip(*(column.tolist() for column in pairs), strict=True))


@pytest.mark.parametrize("window", [1, 3, 50])
def test_a_segment_has_every_pair_of_its_centers(window):
    sentence = np.arange(23)
    for center in range(23):
        part = segment_around(sentence, center, window, 5)
        found = [(part.ids[a], part.ids[b], distance) for a, b, distance in rows(part.pairs)]
        assert found == [p for p in naive_pairs([0, 23], window) if p[0] // 5 == center // 5]
        assert center - part.start in part.centers


@pytest.mark.parametrize(("window", "most"), [(1, 1), (1, 7), (3, 4), (3, 30), (50, 1000)])
def test_pairs_from_any_token(stream, window, most):
    every = naive_pairs(stream.sentence_starts, window)
    for token in range(stream.n_tokens):
        expected = [pair for pair in every if pair[0] >= token][:most]
        assert rows(pairs_from(stream, token, window, most)) == expected


def test_context_counts(stream):
    every = naive_pairs(stream.sentence_starts, 3)
    for word in range(len(stream.vocabulary)):
        expected = Counter(stream.ids[b] for a, b, _ in every if stream.ids[a] == word)
        found = context_counts(stream, word, 3, len(stream.vocabulary))
        assert Counter(dict(enumerate(found))) == expected


def test_uses_of_a_word_go_round(stream):
    word, token, places = stream.vocabulary.index["b"], -1, []
    for _ in range(5):
        places.append(locate(stream, token := next_occurrence(stream, word, token)))
    assert places == [(0, 1), (0, 8), (2, 0), (5, 3), (0, 1)]


def test_an_excerpt_cuts_only_what_is_too_long():
    corpus = read_text("Stop, she said. " + "天地" * 500)
    assert excerpt(corpus, 0, 15) == "Stop, she said."
    assert excerpt(corpus, 0, 6) == "Stop,…"
    assert excerpt(corpus, 1, 4) == "天地天地…"


@pytest.mark.parametrize("phrases", [0, 1])
def test_filter_statistics_agree_with_what_training_reads(phrases):
    corpus = load_built_in("village")
    chosen = WordFilter(min_count=110, stop_words=("The",), phrases=phrases, phrase_threshold=1.0)
    stream = make_stream(corpus, chosen)
    result = filter_statistics(corpus, chosen, t=1e-3, window=3, shrink=True, seed=1)
    _, unstopped, known, drawn, shrunk = result.stages

    words = np.array(result.text.words)[result.text.ids]
    assert set(words[result.status == Status.STOPPED]) == {"the"}
    assert unstopped.tokens == np.count_nonzero(words != "the") > known.tokens
    left = words[result.status >= Status.SKIPPED].tolist()
    assert left == [stream.vocabulary.words[word] for word in stream.ids]
    assert (known.words, known.tokens) == (len(stream.vocabulary), stream.n_tokens)
    assert known.pairs == len(naive_pairs(stream.sentence_starts, 3))

    counts = stream.vocabulary.counts
    assert drawn.tokens == pytest.approx(counts @ keep_probability(counts, 1e-3), rel=0.04)
    kept = np.flatnonzero(result.status == Status.KEPT)
    pairs = naive_pairs(kept.searchsorted(result.text.sentence_starts), 3)
    assert drawn.pairs == len(pairs)
    in_reach = sum(distance <= result.radii[kept[center]] for center, _, distance in pairs)
    assert shrunk.pairs == pytest.approx(in_reach, rel=0.03)


@pytest.mark.parametrize("slope", [-1.0, -0.6])
def test_zipf_slope_recovers_a_power_law(slope):
    counts = (1e7 * np.arange(1, 5001) ** slope).astype(np.int64)
    assert zipf_slope(counts) == pytest.approx(slope, abs=1e-3)
    assert zipf_slope(counts[:8]) is None


def test_rare_words_as_a_share_of_the_vocabulary_and_of_the_text():
    assert rarer_than(np.array([6, 2, 1, 1]), 2) == (0.5, 0.2)


def test_bands_and_ranks_cover_every_word():
    assert sums_by_rank(np.ones(10)) == {(1, 10): 10}
    assert sums_by_rank(np.ones(101)) == {(1, 10): 10, (11, 100): 90, (101, 101): 1}
    ranks = log_spaced_ranks(10**6, 100)
    assert (ranks[0], ranks[-1]) == (1, 10**6)
    assert len(ranks) <= 100
