"""The co-occurrence matrix: X[i, j] is how often word j stands within the window of word i.

It is (V, V), symmetric and sparse. Row i is already a vector for word i, and words that are used
alike have similar rows. Lund and Burgess (1996), Producing High-Dimensional Semantic Spaces from
Lexical Co-occurrence.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, DTypeLike
from scipy import sparse

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Table
from w2v_core.errors import InputError, counted
from w2v_core.options import option, with_default
from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus, Sentences
from w2v_core.text.vocabulary import WordFilter, make_stream
from w2v_core.threads import OnFraction

START, END = "START", "END"
PAIRS_PER_CHUNK = 1_000_000
MOST_BANDS = 64  # each is a pass over the text
MOST_CELLS = 240_000_000  # filled ones: 2 to 3 GB


@dataclass(frozen=True, kw_only=True)
class Counting(WordFilter):
    """What counts as standing together. By default every word is kept, as in a hand count."""

    min_count: int = with_default(WordFilter, "min_count", 1)
    window: int = option(
        4, "Window", "How many words on each side count as a word's context.", low=1, high=50
    )
    markers: bool = option(
        False, "START and END", "Add a marker before and after each sentence, and count them too."
    )
    by_distance: bool = option(
        False, "Weigh by distance", "Count a word d places away as 1/d, as GloVe does."
    )

    @property
    def distance_weights(self) -> np.ndarray:
        """What a pair adds to its cell, at distances 1 to window."""
        return 1 / np.arange(1, self.window + 1) if self.by_distance else np.ones(self.window)


class Evidence(NamedTuple):
    """A sentence that adds to a cell."""

    sentence: int  # its number in the corpus
    amount: float  # what it adds
    centers: list[int]  # where the row's word stands in it, with the column's word in reach
    contexts: list[int]  # where the column's word stands


@dataclass(frozen=True, eq=False)
class Cooccurrence(Result, Sentences):
    """matrix[i, j] counts how often words[j] stands within the window of words[i]."""

    counting: Counting
    words: tuple[str, ...]  # sorted by code point
    matrix: sparse.csr_array  # (words, words), symmetric
    ids: np.ndarray  # (tokens,) what was counted, markers included
    sentence_starts: np.ndarray  # (sentences + 1,)

    @cached_property
    def frequencies(self) -> np.ndarray:
        """How often each word occurs."""
        return np.bincount(self.ids, minlength=len(self.words))

    def commonest(self, n: int) -> np.ndarray:
        """The rows of the n commonest words, commonest first."""
        return np.argsort(-self.frequencies, kind="stable")[:n]

    def evidence(self, row: int, column: int, limit: int = 20) -> tuple[list[Evidence], int]:
        """The first `limit` sentences that add to a cell, and how many do in all."""
        centers, contexts = np.flatnonzero(self.ids == row), np.flatnonzero(self.ids == column)
        found = self.sentences_with(self.near(centers, contexts, self.counting.window))
        return [self._evidence(int(number), row, column) for number in found[:limit]], len(found)

    def _evidence(self, sentence: int, row: int, column: int) -> Evidence:
        ids = self.sentence_ids(sentence)
        weights = self.counting.distance_weights
        centers = np.flatnonzero(ids == row)
        amount, left, right = 0.0, set(), set()
        for distance, weight in enumerate(weights.tolist(), start=1):
            for step in (-distance, distance):
                inside = centers[(centers + step >= 0) & (centers + step < len(ids))]
                hits = inside[ids[inside + step] == column]
                amount += weight * len(hits)
                left.update(hits.tolist())
                right.update((hits + step).tolist())
        return Evidence(sentence, amount, sorted(left), sorted(right))

    def __repr__(self) -> str:
        return f"Cooccurrence({counted(len(self.words), 'word')}, {self.matrix.nnz:,} cells filled)"

    def to_columns(self) -> Table:
        cells, words = self.matrix.tocoo(), np.array(self.words, object)
        return {"word": words[cells.row], "context": words[cells.col], "count": cells.data}


@checks_types
def cooccurrence(
    corpus: Corpus,
    counting: Counting | None = None,
    on_progress: OnFraction = lambda fraction: None,
) -> Cooccurrence:
    """Count each word's neighbors in a `corpus`. Windows end where sentences end.

    `counting` is a `Counting`, with the window and the words to keep. `on_progress` is told the
    fraction done, and may raise `Stop`.
    """
    counting = counting or Counting()
    stream = make_stream(corpus, counting)
    kept, ids, starts = stream.vocabulary.words, stream.ids, stream.sentence_starts
    markers = _marker_spellings(corpus) if counting.markers else ()
    words = tuple(sorted({*kept, *markers}))
    index = {word: row for row, word in enumerate(words)}
    ids = np.array([index[word] for word in kept], np.int32)[ids]
    if markers:
        ids, starts = _marked(ids, starts, index[markers[0]], index[markers[1]])
    matrix = count_matrix(
        ids, starts, len(words), counting.distance_weights, on_progress=on_progress
    )
    if not matrix.nnz:
        raise InputError(
            "No two words stand in the same sentence, so there is nothing to count. "
            "Give sentences of at least two words, or leave fewer words out."
        )
    return Cooccurrence(counting, words, matrix, ids, starts)


def one_hot(ids: ArrayLike, size: int, dtype: DTypeLike = np.int8) -> sparse.csr_array:
    """A row for each id, with a 1 in that id's column and 0 elsewhere: (len(ids), size)."""
    columns = np.asarray(ids, dtype=np.int32)
    starts = np.arange(len(columns) + 1, dtype=np.int32)
    ones = np.ones(len(columns), dtype)
    return sparse.csr_array((ones, columns, starts), shape=(len(columns), size))


def count_matrix(
    ids: np.ndarray,
    sentence_starts: np.ndarray,
    size: int,
    weights: ArrayLike,
    *,
    dtype: DTypeLike = np.float64,
    on_progress: OnFraction = lambda fraction: None,
) -> sparse.csr_array:
    """The symmetric (size, size) matrix X of co-occurrence counts.

    Two tokens d apart in one sentence, words i and j, add weights[d − 1] to both X[i, j] and
    X[j, i], so twice that to the diagonal if i = j. The window is len(weights).
    """
    n_bands = min(MOST_BANDS, 1 + 2 * len(ids) * np.size(weights) // PAIRS_PER_CHUNK)
    cuts = ragged.count(ids, size).cumsum().searchsorted(np.arange(1, n_bands) * len(ids) / n_bands)
    edges = np.unique([0, *cuts, size])
    bands = count_bands(ids, sentence_starts, edges, weights, dtype, on_progress)
    return _stacked(bands, size, dtype)


def count_bands(
    ids: np.ndarray,
    sentence_starts: np.ndarray,
    edges: np.ndarray,
    weights: ArrayLike,
    dtype: DTypeLike,
    on_progress: OnFraction,
) -> Iterator[sparse.csr_array]:
    """X, a band of rows at a time. `edges` rise from 0 to its size. Columns come in no order.

    Tokens are visited word by word, so memory holds one band and one chunk of pairs.
    """
    size, window = int(edges[-1]), np.size(weights)
    # by_room[b, a] weighs the window of a token with b of its sentence before it and a after.
    on_right = np.tril(np.ones((window + 1, window)), -1) * np.asarray(weights)
    by_room = np.zeros((window + 1, window + 1, 2 * window + 1))
    by_room[..., :window], by_room[..., -window:] = on_right[:, None, ::-1], on_right
    identity, done, cells = one_hot(np.arange(size), size, float), 0, 0

    for first, end in pairwise(edges.tolist()):
        at = np.flatnonzero((ids >= first) & (ids < end))
        sentences = sentence_starts.searchsorted(at, side="right")
        before = np.minimum(at - sentence_starts[sentences - 1], window)
        after = np.minimum(sentence_starts[sentences] - 1 - at, window)
        by_word = one_hot(ids[at] - first, end - first).tocsc()  # Column i lists word i's tokens.
        band = sparse.csr_array((end - first, size))
        for chunk in ragged.blocks(len(at), max(1, PAIRS_PER_CHUNK // (2 * window))):
            on_progress((done + chunk.start) / len(ids))
            some = by_word.indices[chunk]
            bounds = np.clip(by_word.indptr - chunk.start, 0, len(some)) * (2 * window + 1)
            contexts = _windows(ids, at[some], window)
            pairs = by_room[before[some], after[some]].ravel(), contexts.ravel(), bounds
            # The product adds up repeated cells and drops zeros, with no sorting.
            piece = sparse.csr_array(pairs, shape=band.shape) @ identity
            band = band + piece if chunk.start else piece
        done, cells = done + len(at), cells + band.nnz
        if cells > MOST_CELLS:
            raise InputError(
                f"The text has more than the limit of {MOST_CELLS:,} different pairs of a word and "
                "its context. Narrow the window, or raise the min count."
            )
        yield sparse.csr_array((band.data.astype(dtype), band.indices, band.indptr), band.shape)


def _windows(ids: np.ndarray, at: np.ndarray, window: int) -> np.ndarray:
    """(n, 2·window + 1): the ids around some tokens. Past an end of the text they are any."""
    offsets = np.arange(-window, window + 1)
    if len(at) and at.min() >= window and at.max() < len(ids) - window:
        return sliding_window_view(ids, len(offsets))[at - window]  # which is quicker
    return ids.take(at[:, None] + offsets, mode="clip")


def _stacked(bands: Iterable[sparse.csr_array], size: int, dtype: DTypeLike) -> sparse.csr_array:
    """`sparse.vstack` of a square matrix, without holding it twice: a bytearray grows in place."""
    values, columns, lengths = bytearray(), bytearray(), [np.zeros(0, int)]
    for band in bands:
        band = band.tocsc().tocsr()  # Transposing twice sorts each row's columns, in linear time.
        values += band.data.data
        columns += band.indices.astype(np.int32, copy=False).data
        lengths.append(np.diff(band.indptr))
    starts = ragged.starts_of(np.concatenate(lengths), np.int32)
    cells = np.frombuffer(values, dtype), np.frombuffer(columns, np.int32), starts
    return sparse.csr_array(cells, (size, size))


def _marker_spellings(corpus: Corpus) -> tuple[str, ...]:
    """START and END, or what reading made of them where every sentence was typed with both."""
    typed = corpus.reading.normalize(START), corpus.reading.normalize(END)
    edges = corpus.ids[corpus.sentence_starts[:-1]], corpus.ids[corpus.sentence_starts[1:] - 1]
    if all((ids == corpus.index.get(word)).all() for word, ids in zip(typed, edges, strict=True)):
        return typed
    return START, END


def _marked(
    ids: np.ndarray, starts: np.ndarray, start: int, end: int
) -> tuple[np.ndarray, np.ndarray]:
    """Put a marker on each side of each sentence that has words and lacks it."""
    filled = np.diff(starts) > 0
    opens = filled & (ids.take(starts[:-1], mode="clip") != start)
    closes = filled & (ids[starts[1:] - 1] != end)
    # Where a sentence's END and the next one's START go in at one place, the first listed leads.
    places = np.concatenate([starts[1:][closes], starts[:-1][opens]])
    markers = np.repeat([end, start], [closes.sum(), opens.sum()])
    added = ragged.starts_of(opens.astype(int) + closes)
    return np.insert(ids, places, markers), starts + added
