"""Count, for every two words, how often they stand near each other."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, DTypeLike
from scipy import sparse

from w2v_core.errors import InputError

PAIRS_PER_CHUNK = 2_000_000
MOST_CELLS = 120_000_000  # different (word, word to its right) pairs: some 4 GB at the peak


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
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> sparse.csr_array:
    """The symmetric (size, size) matrix X of co-occurrence counts.

    Two tokens d apart in one sentence, words i and j, add weights[d − 1] to both X[i, j] and
    X[j, i], so twice that to the diagonal if i = j. The window is len(weights).
    """
    if len(ids) == 0:
        return sparse.csr_array((size, size), dtype=dtype)
    after = _count_followers(ids, sentence_starts, size, np.asarray(weights), dtype, on_progress)
    on_progress(0.7)
    before = after.T.tocsr()
    del after
    on_progress(0.8)
    after = before.T.tocsr()  # Transposing sorts each row's columns, in linear time.
    on_progress(0.9)
    return before + after


def _count_followers(
    ids: np.ndarray,
    sentence_starts: np.ndarray,
    size: int,
    weights: np.ndarray,
    dtype: DTypeLike,
    on_progress: Callable[[float], None],
) -> sparse.csr_array:
    """F[i, j] = the weighted count of j to the right of i.

    Tokens are visited word by word, so a chunk finishes a few whole rows, and memory holds the
    cells found so far and one chunk of pairs, never all the pairs.
    """
    window = len(weights)
    following = sliding_window_view(np.pad(ids, (0, window))[1:], window)
    room = _room_to_the_right(sentence_starts, window)
    weights_by_room = np.tril(np.ones((window + 1, window)), -1) * weights
    places = one_hot(ids, size).tocsc()  # Column i lists the positions of word i.
    identity = one_hot(np.arange(size), size, float)

    pieces, owners, cells = [], [], 0
    step = max(1, PAIRS_PER_CHUNK // window)
    for start in range(0, len(ids), step):
        on_progress(0.6 * start / len(ids))
        at = places.indices[start : start + step]
        words = np.arange(ids[at[0]], ids[at[-1]] + 1)
        bounds = np.clip(places.indptr[words[0] : words[-1] + 2] - start, 0, len(at))
        pairs = (weights_by_room[room[at]].ravel(), following[at].ravel(), bounds * window)
        # The product adds up repeated cells and drops zeros, with no sorting.
        piece = sparse.csr_array(pairs, shape=(len(words), size)) @ identity
        pieces.append(
            sparse.csr_array((piece.data.astype(dtype), piece.indices, piece.indptr), piece.shape)
        )
        owners.append(words)
        cells += piece.nnz
        if cells > MOST_CELLS:
            raise InputError(
                f"The text has more than the limit of {MOST_CELLS:,} different pairs of words. "
                "Narrow the window, or raise the min count."
            )
    stacked = sparse.vstack(pieces, format="csr")
    pieces.clear()
    on_progress(0.6)
    # A common word's row was cut across chunks: add its pieces.
    return one_hot(np.concatenate(owners), size, dtype).T.tocsr() @ stacked


def _room_to_the_right(sentence_starts: np.ndarray, most: int) -> np.ndarray:
    """For each token, how many follow it in its sentence, up to `most`."""
    room = np.repeat(sentence_starts[1:].astype(np.int32), np.diff(sentence_starts))
    room -= np.arange(1, len(room) + 1, dtype=np.int32)
    return np.minimum(room, most, out=room).astype(np.min_scalar_type(most))
