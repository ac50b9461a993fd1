"""`compare_models`: how far two sets of vectors agree, by the overlap of nearest neighbors.

overlap(w) = |the n nearest to w in A ∩ the n nearest to w in B| / n
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.compare.alignment import aligned, distances
from w2v_core.display import Result, Table
from w2v_core.errors import InputError, counted
from w2v_core.linalg import fit_plane
from w2v_core.text import ragged
from w2v_core.vectors import Ranking, Vectors

MOST_WORDS = 5_000  # the commonest shared ones; the work grows with the square of this
FEWEST_WORDS = 4
HANDFUL = 20


@dataclass(frozen=True, eq=False)
class AlignedMap(Result):
    """Words of both models on one plane."""

    words: list[str]
    a: np.ndarray  # (words, 2)
    b: np.ndarray
    kept: float  # the share of their spread that the plane shows

    def __repr__(self) -> str:
        return f"AlignedMap({counted(len(self.words), 'word')}, {self.kept:.0%} of their spread)"

    def to_columns(self) -> Table:
        names = ("x in a", "y in a", "x in b", "y in b")
        return {"word": self.words, **dict(zip(names, (*self.a.T, *self.b.T), strict=True))}


@dataclass(frozen=True, eq=False)
class Agreement(Result):
    """Neighbors are sought among `words` alone, so that a larger vocabulary is no disagreement."""

    a: Vectors
    b: Vectors
    shared: int  # words that both have
    words: list[str]  # those that were compared, in the order of `a`
    n: int  # neighbors a word
    overlap: np.ndarray  # (words,) the share of its n neighbors that both models give
    distance: np.ndarray  # (words,) 1 − cosine, after alignment

    @property
    def chance(self) -> float:
        """The overlap of two unrelated models."""
        return self.n / (len(self.words) - 1)

    @cached_property
    def most_different(self) -> np.ndarray:
        """Places in `words`: the least overlap first, and among equals the furthest moved."""
        return np.lexsort([-self.distance, self.overlap])

    def neighbors(self, word: str) -> tuple[Ranking, Ranking]:
        """A typed word's neighbors in each model. It need not be among `words`."""

        def among_shared(vectors: Vectors) -> Ranking:
            common = Vectors(self.words, vectors.matrix[[vectors.index[w] for w in self.words]])
            return common.nearest(vectors.direction(word), self.n, [vectors.spelling(word)])

        return among_shared(self.a), among_shared(self.b)

    def map(self, word: str) -> AlignedMap:
        """A word and its neighbors in either model; with a handful of words, all of them."""
        near = [each for ranking in self.neighbors(word) for each, _ in ranking]
        near += self.words if len(self.words) <= HANDFUL else []
        return aligned_map(self.a, self.b, self.words, [self.a.spelling(word), *near])

    def __repr__(self) -> str:
        return f"Agreement({counted(len(self.words), 'word')}, overlap {self.overlap.mean():.3f})"

    def to_columns(self) -> Table:
        """Every compared word, the most different first."""
        order = self.most_different
        return {
            "word": [self.words[row] for row in order],
            "overlap": self.overlap[order].tolist(),
            "distance": self.distance[order].tolist(),
        }


@checks_types
def compare_models(a: Vectors, b: Vectors, n: int = 10, top: int = MOST_WORDS) -> Agreement:
    """How many of each word's `n` nearest neighbors the vectors `a` and `b` share.

    The first `top` words that both have are compared. Their dimensions may differ.
    """
    shared = [word for word in a.words if word in b.index]
    words = [word for word in shared[:top] if a.lengths[a.index[word]] and b.lengths[b.index[word]]]
    if len(words) < FEWEST_WORDS:
        raise InputError(
            f"It takes {FEWEST_WORDS} shared words to compare two models, and these have "
            f"{len(words)}. Choose two that were made from the same language, read in the same way."
        )
    n = max(1, min(n, len(words) // 3))  # With most words on every list, any two would agree.
    near_a, near_b = _neighbor_rows(a, words, n), _neighbor_rows(b, words, n)
    overlap = (near_a[:, :, None] == near_b[:, None, :]).sum(axis=(1, 2)) / n
    return Agreement(a, b, len(shared), words, n, overlap, distances(*aligned(a, b, words)))


def aligned_map(a: Vectors, b: Vectors, anchors: Sequence[str], words: Sequence[str]) -> AlignedMap:
    """Those of `words` that both have, after `b` is rotated to match `a` on the anchors."""
    shown = [word for word in dict.fromkeys(words) if word in a.index and word in b.index]
    first, second = (
        rows[: len(shown)] for rows in aligned(a, b, [*dict.fromkeys([*shown, *anchors])])
    )
    plane = fit_plane(np.vstack([first, second]))
    return AlignedMap(shown, plane.apply(first), plane.apply(second), plane.kept)


def _neighbor_rows(vectors: Vectors, words: Sequence[str], n: int) -> np.ndarray:
    """Each word's n nearest among the others, as places in `words`, in no order: (words, n)."""
    rows = vectors.unit([vectors.index[word] for word in words])
    near = np.empty((len(words), n), np.intp)
    for block in ragged.blocks(len(words), 500):
        apart = -rows[block] @ rows.T
        np.fill_diagonal(apart[:, block], np.inf)
        near[block] = np.argpartition(apart, n - 1, axis=1)[:, :n]
    return near
