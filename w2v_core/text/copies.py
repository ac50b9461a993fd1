"""Near-duplicate detection: reprints, retweets, quoted replies, footers.

A bootstrap takes documents for independent, so five copies of one accident pass for a finding.
Copies are found by seed and extend, as in sequence alignment. The seeds are shingles, or word
n-grams (Broder 1997, On the Resemblance and Containment of Documents).

1. Seed. Sorting the hashed shingles shows how far back each one last occurred.
2. Align. In each passage, the distance that most shingles vote for points to its likely source.
3. Verify. The passage repeats that source if enough of its bigrams stand there too.

A passage is set against one source, never against all, so a thousand copies cost no more than a
thousand different documents. A sentence too short for this must be repeated word for word.
"""

import math
from dataclasses import dataclass

import numpy as np

from w2v_core.errors import counted
from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus, Indices

SAME_PASSAGE = 2 / 3  # of its words: the rest may be misread, or a retweet's prefix
SAME_SCAN = 0.75  # of a passage's words, however the errors are strewn
SAME_DOCUMENT = 0.8  # of its words, in sentences that other documents have
FEWEST_WORDS, FEWEST_BITS = 6, 50  # less than either can be equal by chance
STOCK_PHRASES = 0.05  # of the words; the State of the Union addresses repeat 0.01
MANY_REPEATS = 10  # of one word
LONGEST_PASSAGE = 40  # words
SLACK = 3  # places by which added or lost words may shift the rest of a passage
PASSAGES_AT_ONCE = 4096
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ / the golden ratio: Fibonacci hashing


@dataclass(frozen=True)
class Copies:
    """How much of a text repeats the rest of it. The first of each kind is not counted."""

    documents: int = 0  # copies and near-copies
    sentences: int = 0  # repeated ones in the other documents

    def __bool__(self) -> bool:
        return bool(self.documents or self.sentences)

    def __str__(self) -> str:
        counts = {"copied document": self.documents, "repeated sentence": self.sentences}
        return " and ".join(counted(n, noun) for noun, n in counts.items() if n)

    @property
    def note(self) -> str:
        return f"Found {self}, near-copies included. Each text counts once." if self else ""

    @classmethod
    def among(cls, corpus: Corpus, repeated: np.ndarray) -> "Copies":
        """From a mask of the sentences."""
        counts = _sums(repeated, corpus.document_starts)
        whole = counts == np.diff(corpus.document_starts)
        return cls(int(whole.sum()), int(counts[~whole].sum()))


def distinct(corpus: Corpus) -> tuple[Corpus, Copies]:
    """The text with each document and passage once, and what was left out of it."""
    repeated = repeated_sentences(corpus, range(corpus.n_documents))
    once = corpus.select_sentences(np.flatnonzero(~repeated)) if repeated.any() else corpus
    return once, Copies.among(corpus, repeated)


def repeated_sentences(corpus: Corpus, documents: Indices) -> np.ndarray:
    """Which sentences of these documents repeat others of them: (all sentences,) bool.

    Of several versions the longest document is the original, or else the first.
    """
    sizes = corpus.document_sizes
    documents = np.asarray(documents)[np.argsort(-sizes[documents], kind="stable")]
    lengths = np.diff(corpus.document_starts)[documents]
    sentences = ragged.spans(corpus.document_starts[documents], lengths)
    words = np.diff(corpus.sentence_starts)[sentences]
    ids = corpus.ids[ragged.spans(corpus.sentence_starts[sentences], words)]
    starts, firsts = ragged.starts_of(words), ragged.starts_of(lengths)

    shortest = shortest_copy(len(corpus.words))
    source = _sources(ids, starts, starts[firsts], shortest)
    twins = _first_of_equals(ids, starts, shortest)

    def repeating(before: np.ndarray) -> np.ndarray:
        """The share of each sentence's words that repeat text ahead of the sentence `before`."""
        earlier = source < np.repeat(starts[before].astype(source.dtype), words)
        return np.where(twins < before, 1, _sums(earlier, starts) / words)

    share = repeating(np.arange(len(words)))
    repeats = share >= SAME_PASSAGE
    borrowed = _sums(words * (repeating(np.repeat(firsts[:-1], lengths)) >= SAME_PASSAGE), firsts)
    is_copy = borrowed >= SAME_DOCUMENT * (borrowed + _sums(words * ~repeats, firsts))
    # A copy goes whole, but for what it plainly adds, such as a reply above a long quotation.
    copied = np.repeat(is_copy, lengths) & ((share > 1 - SAME_PASSAGE) | (words < shortest))

    def uses(chosen: np.ndarray) -> np.ndarray:
        return ragged.count(ids[np.repeat(chosen & ~copied, words)], len(corpus.words))

    if not _are_stock_phrases(uses(repeats), uses(repeats & (words >= shortest)), uses(~copied)):
        copied |= repeats
    repeated = np.zeros(corpus.n_sentences, bool)
    repeated[sentences] = copied
    return repeated


def shortest_copy(vocabulary: int) -> int:
    """How many words must agree. A word is one of V, so it carries at most log₂ V bits."""
    return max(FEWEST_WORDS, math.ceil(FEWEST_BITS / math.log2(max(vocabulary, 2))))


def _sources(
    ids: np.ndarray, sentences: np.ndarray, documents: np.ndarray, shortest: int
) -> np.ndarray:
    """About where each token was copied from, or its own place if it is new: (tokens,).

    Passages are cut twice: by sentence, for a line that is repeated alone, and by document, for a
    run of sentences that are each too short to tell.
    """
    back = _shingle_distances(ids, shortest // 2 + 1)
    source = np.arange(len(ids), dtype=back.dtype)
    for cut in (sentences, documents):
        edges = _passage_starts(cut)
        for block in ragged.blocks(len(edges) - 1, PASSAGES_AT_ONCE):
            starts = edges[block.start : block.stop + 1]
            distances = _commonest_distances(back, starts)
            within = documents.searchsorted(starts[1:])
            sizes = documents[within] - documents[within - 1]
            reprints = (sizes > LONGEST_PASSAGE) & (2 * distances > sizes) & (cut is documents)
            places, origins = _verified(ids, starts, distances, reprints, shortest)
            source[places] = np.minimum(source[places], origins)
    return source


def _passage_starts(starts: np.ndarray) -> np.ndarray:
    """The starts of runs, with each long run cut into equal parts."""
    lengths = np.diff(starts)
    parts = -(-lengths // LONGEST_PASSAGE)
    run, part = np.repeat(np.arange(len(parts)), parts), ragged.spans(np.zeros_like(parts), parts)
    return np.append(starts[run] + lengths[run] * part // parts[run], starts[-1])


def _shingle_distances(ids: np.ndarray, width: int) -> np.ndarray:
    """How far back the shingle that starts at each token last occurred; 0 if never: (tokens,).

    A key is a shingle's hash followed by its place, so one sort puts equal shingles in a row.
    """
    keys = np.zeros(max(0, len(ids) - width + 1), np.uint64)
    place_bits = np.uint64(len(ids).bit_length())
    for block in ragged.blocks(len(keys)):
        places, hashes = np.arange(block.start, block.stop, dtype=np.uint64), keys[block]
        for step in range(width):
            hashes = _extend_hashes(hashes, ids[block.start + step : block.stop + step])
        keys[block] = hashes >> place_bits << place_bits | places
    keys.sort()
    back = np.zeros(len(ids), np.min_scalar_type(-len(ids) - 1))
    for block in ragged.blocks(len(keys) - 1):
        hashes, places = np.divmod(keys[block.start : block.stop + 1], np.uint64(1) << place_bits)
        again = hashes[1:] == hashes[:-1]
        back[places[1:][again]] = np.diff(places)[again]
    return back


def _commonest_distances(back: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The commonest distance back in each passage, the shortest of equals; 0 if it has none."""
    seeds = starts[0] + np.flatnonzero(back[starts[0] : starts[-1]])
    owners = starts.searchsorted(seeds, side="right") - 1
    candidates, votes = np.unique(owners * len(back) + back[seeds], return_counts=True)
    owners, distances = np.divmod(candidates[np.argsort(-votes, kind="stable")], len(back))
    owners, winners = np.unique(owners, return_index=True)
    commonest = np.zeros(len(starts) - 1, np.int64)
    commonest[owners] = distances[winners]
    return commonest


def _verified(
    ids: np.ndarray, starts: np.ndarray, distances: np.ndarray, reprints: np.ndarray, shortest: int
) -> tuple[np.ndarray, np.ndarray]:
    """The places of the tokens that do repeat the text so far back, and the places there.

    A token counts as part of a pair that agrees (of a longer run, in a tiny vocabulary). Those that
    agree must outnumber the others by `shortest` for every gap among them, so that a misprint is
    forgiven and a form with its blanks filled in is not. `reprints` are parts of a long document
    that follow another document. A poor scan of one has many gaps, and passes if they are small.
    """
    seeded = np.flatnonzero(distances)
    lengths = np.diff(starts)[seeded]
    places, edges = ragged.spans(starts[seeded], lengths), ragged.starts_of(lengths)
    own, origins = ids[places], places - np.repeat(distances[seeded], lengths)
    width, left = shortest // 3, np.repeat(edges[1:], lengths) - np.arange(len(places))
    begins = np.zeros(len(places), bool)
    for shift in range(-SLACK, SLACK + 1):
        there = origins + shift
        same = (own == ids.take(there, mode="clip")) & (there >= 0) & (there < places)
        begins |= np.logical_and.reduce([np.roll(same, -step) for step in range(width)])
    begins &= left >= width
    agrees = np.logical_or.reduce([np.roll(begins, step) for step in range(width)])
    agreeing = _sums(agrees, edges)
    resumes = agrees & ~np.roll(agrees, 1)
    resumes[edges[:-1]] = agrees[edges[:-1]]
    gaps = np.maximum(_sums(resumes, edges) - 1, 1)
    gaps[reprints[seeded] & (agreeing >= SAME_SCAN * lengths)] = 1
    enough = (agreeing >= SAME_PASSAGE * lengths) & (2 * agreeing - lengths >= shortest * gaps)
    agrees &= np.repeat(enough, lengths)
    return places[agrees], origins[agrees]


def _first_of_equals(ids: np.ndarray, starts: np.ndarray, shortest: int) -> np.ndarray:
    """For each short sentence, the first that has the same words; for others, itself: (sentences,).

    A small grammar says the same thing twice by chance. Its mark is that it also reuses the parts:
    if most repeated sentences have no word pair of their own, none is taken for a copy.
    """
    lengths = np.diff(starts)
    twins, short = np.arange(len(lengths)), np.flatnonzero(lengths < shortest)
    hashes = np.zeros(len(short), np.uint64)
    for step in range(shortest - 1):
        going = lengths[short] > step
        hashes[going] = _extend_hashes(hashes[going], ids[starts[short[going]] + step])
    _, first, kind, times = np.unique(
        hashes, return_index=True, return_inverse=True, return_counts=True
    )
    kinds = short[first]
    places = ragged.spans(starts[kinds], lengths[kinds] - 1)
    pairs = ids[places].astype(np.int64) << 32 | ids[places + 1]
    _, pair, seen = np.unique(pairs, return_inverse=True, return_counts=True)
    owners = np.repeat(np.arange(len(kinds)), lengths[kinds] - 1)
    has_own = np.isin(np.flatnonzero(times > 1), owners[seen[pair] == 1])
    if 2 * has_own.sum() > len(has_own):
        twins[short] = kinds[kind]
    return twins


def _are_stock_phrases(repeats: np.ndarray, long_repeats: np.ndarray, uses: np.ndarray) -> bool:
    """Whether repeated sentences are only what any text has, from each word's counts.

    They are more if they fill much of it, or if long ones give some word most of its uses, as a
    footer does. Short ones may: "Yes, sir."
    """
    owned = (long_repeats >= MANY_REPEATS) & (long_repeats >= SAME_PASSAGE * uses)
    return bool(repeats.sum() < STOCK_PHRASES * uses.sum() and not owned.any())


def _extend_hashes(hashes: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """The hashes of runs of words, each extended by one word."""
    return (hashes + ids.astype(np.uint64) + np.uint64(1)) * _MULTIPLIER


def _sums(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The total of each run. None may be empty."""
    return np.add.reduceat(values, starts[:-1], dtype=np.int32)
