"""Vectors that began at others: how far each word has moved, and which neighbors it brought along.

Training goes on in the start's own space, so the two need no alignment.
Kim et al. (2014), Temporal Analysis of Language through Neural Language Models.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from w2v_core.vectors import Vectors

NEAR_WORDS = 20  # a word was near if it was among so many nearest,
NEAR_SHARE = 0.01  # or among this share of the words,
CLIMB = 2  # or at most this many times as far down the list as it is now
PEERS = 25  # on each side of a word, in the order of counts


@dataclass(frozen=True, kw_only=True)
class Start:
    """What a model records of the vectors that it began at."""

    name: str
    fingerprint: str
    words: int  # all that it had
    used: int  # those of them that are in the model
    continued: bool  # its output table was taken over too
    first: int | None = None  # only so many of its words were opened


def moved(vectors: Vectors) -> dict[str, float]:
    """1 − cos(v at the start, v now) for each word that the start had, the farthest first."""
    if vectors.start is None:
        return {}
    rows = np.flatnonzero(vectors.start.lengths)
    cosines = np.einsum("ij,ij->i", vectors.start.unit(rows), vectors.unit(rows))
    distances = (1 - cosines).clip(0, 2)
    order = np.argsort(-distances, kind="stable")
    return {vectors.words[rows[at]]: float(distances[at]) for at in order}


def usual_for_count(vectors: Vectors) -> dict[str, float]:
    """For each word, the median distance moved by the words nearest to it in count.

    A common word takes more steps, and so moves farther even where its use is the same.
    """
    distances = moved(vectors)
    words = [word for word in vectors.words if word in distances]
    if not words:
        return {}
    padded = np.pad([distances[word] for word in words], PEERS, "symmetric")
    medians = np.median(sliding_window_view(padded, 2 * PEERS + 1), axis=1)
    return dict(zip(words, medians.tolist(), strict=True))


def inherited(vectors: Vectors, word: str, others: Iterable[str]) -> list[str]:
    """Those of `others` that were near the word at the start, and so are no finding of the text.

    Places are counted among the words that the start had, both with and without those too rare to
    be listed: either count is enough. A new word inherits nothing.
    """
    start, row = vectors.start, vectors.find(word)
    if start is None or row is None or not start.lengths[row]:
        return []
    known = start.lengths > 0
    known[row] = False
    then, now = (each.cosines(each.matrix[row]) for each in (start, vectors))
    near = max(NEAR_WORDS, NEAR_SHARE * known.sum())

    def was_near(other: int | None, rivals: np.ndarray) -> bool:
        if other is None or not rivals[other]:
            return False
        before, after = (1 + np.count_nonzero(rivals & (c > c[other])) for c in (then, now))
        return bool(before <= max(near, CLIMB * after))

    both = known, known & ~vectors.too_rare
    return [each for each in others if any(was_near(vectors.find(each), among) for among in both)]
