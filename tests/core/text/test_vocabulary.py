import numpy as np
import pytest

from w2v_core.errors import InputError
from w2v_core.io.documents.read import read_corpus
from w2v_core.text import sampling, windows
from w2v_core.text.vocabulary import WordFilter, make_stream, phrase_candidates


@pytest.fixture(params=[7, 1 << 18], ids=["many blocks", "one block"])
def sentences(request, monkeypatch):
    monkeypatch.setattr("w2v_core.text.ragged.BLOCK", request.param)
    random = np.random.default_rng(0)
    parts = ["new york", "new york times", "ha ha ha", *(f"w{number}" for number in range(60))]
    chances = 1 / np.arange(3, len(parts) + 3)
    lines = (
        random.choice(parts, random.integers(1, 8), p=chances / chances.sum()) for _ in range(300)
    )
    return [" ".join(line).split() for line in lines]


def listed(stream):
    return [stream.sentence_tokens(number) for number in range(stream.n_sentences)]


def test_the_stream_against_a_plain_loop(sentences):
    corpus = read_corpus(sentences, tokens="words")
    counts = dict(zip(corpus.words, corpus.counts.tolist(), strict=True))
    out = {word: count for word, count in counts.items() if count < 12 or word == "york"}
    stream = make_stream(corpus, WordFilter(min_count=12, stop_words=("York",)))
    assert listed(stream) == [[word for word in line if word not in out] for line in sentences]
    assert [] in listed(stream)
    assert stream.vocabulary.left_out == out
    assert stream.vocabulary.counts.tolist() == np.bincount(stream.ids).tolist()


def test_nothing_left():
    with pytest.raises(InputError, match=r"min count is 5.*count of 2"):
        make_stream(read_corpus(["a a b"]), WordFilter())
    with pytest.raises(InputError, match="stop word"):
        make_stream(read_corpus(["The the"], keep_case=True), WordFilter(stop_words=("the",)))


@pytest.mark.parametrize(("passes", "threshold"), [(1, 0.5), (1, 2.0), (2, 1.0), (3, 0.3)])
def test_phrases_against_gensim(sentences, passes, threshold, gensim):
    chosen = WordFilter(min_count=2, phrases=passes, phrase_threshold=threshold)
    corpus = read_corpus(sentences)
    for _ in range(passes):
        model = gensim.models.Phrases(sentences, min_count=2, threshold=threshold)
        scores, sentences = model.find_phrases(sentences), [model[line] for line in sentences]
    stream = make_stream(corpus, chosen)
    rare = stream.vocabulary.left_out
    assert listed(stream) == [[word for word in line if word not in rare] for line in sentences]
    assert any("_" in word for word in stream.vocabulary.words)
    if passes == 1:
        ours = {phrase.word: phrase.score for phrase in phrase_candidates(corpus, chosen)}
        assert {word: ours[word] for word in scores} == pytest.approx(scores)


def test_a_phrase_score_by_hand_and_stop_words_join_nothing():
    corpus = read_corpus(["new york a"] * 6 + ["b c"])
    [phrase] = phrase_candidates(corpus, WordFilter(min_count=2, stop_words=("a",)))
    assert (phrase.word, phrase.count) == ("new_york", 6)
    assert phrase.score == pytest.approx((6 - 2) / (6 * 6) * 8)
    assert phrase_candidates(read_corpus(["word"]), WordFilter()) == []


def test_pairs_against_a_plain_loop(sentences):
    stream = make_stream(read_corpus(sentences), WordFilter(min_count=12))
    expected = [
        (center, context, abs(i - j))
        for line in map(stream.sentence_ids, range(stream.n_sentences))
        for i, center in enumerate(line)
        for j, context in enumerate(line)
        if 0 < abs(i - j) <= 3
    ]
    center, context, distance = windows.pair_positions(stream.sentence_starts, 3)
    assert list(zip(stream.ids[center], stream.ids[context], distance, strict=True)) == expected
    assert windows.count_pairs(stream.sentence_starts, 3) == len(expected)
    shrunk = np.mean(
        [len(windows.pair_positions(stream.sentence_starts, radius).center) for radius in (1, 2, 3)]
    )
    assert windows.count_pairs(stream.sentence_starts, 3, shrink=True) == pytest.approx(shrunk)


def test_a_radius_for_each_center():
    pairs = windows.sentence_pairs(3, np.array([2, 1, 1]))
    assert (pairs.center.tolist(), pairs.context.tolist()) == ([0, 0, 1, 1, 2], [1, 2, 0, 2, 1])


def test_sampling_against_gensim(sentences, gensim):
    peer = gensim.models.Word2Vec(min_count=1, sample=0.01, vector_size=1)
    peer.build_vocab(sentences)
    counts = peer.wv.expandos["count"]
    keep = peer.wv.expandos["sample_int"] / 2**32
    assert sampling.keep_probability(counts, 0.01) == pytest.approx(keep)
    noise = np.diff(peer.cum_table, prepend=0) / 2**31
    assert sampling.noise_distribution(counts, 0.75) == pytest.approx(noise, abs=1e-8)
    assert sampling.keep_probability(counts, 0).min() == 1
    assert sampling.noise_distribution(np.array([16, 1])) == pytest.approx([8 / 9, 1 / 9])
