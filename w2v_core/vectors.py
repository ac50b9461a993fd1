"""Words and their vectors: cosine similarity, nearest neighbors and analogies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from w2v_core.errors import InputError
from w2v_core.expression import Term, parse_sum
from w2v_core.lookup import STAR, WordLookup
from w2v_core.text.tokens import Reading
from w2v_core.text.vocabulary import WordFilter

Ranking = list[tuple[str, float]]

TRUSTED_COUNT = 10  # a word seen less often lands near others by luck
FEWEST_TRUSTED = 200  # words; a text with fewer cannot spare its rare ones


class Vectors(WordLookup):
    """V words, commonest first, and a (V, D) matrix with a row for each.

    Similarity is the cosine, cos(a, b) = a·b / (|a| |b|), which ignores length.

    `reading` treats typed words as the corpus was treated. `word_filter` and `left_out` (word →
    count) explain why a word is missing. `compose` makes a vector for an unseen word, or returns
    None. `notes` say what was mended when a file was read, and `partial` that rarer words were cut
    off. `start` has the same rows as they were before training from other vectors, with zeros for
    the words that those lacked. The matrix is not copied, and must not be changed afterwards.
    """

    def __init__(
        self,
        words: Sequence[str],
        matrix: ArrayLike,
        *,
        counts: np.ndarray | None = None,
        reading: Reading | None = None,
        word_filter: WordFilter | None = None,
        left_out: Mapping[str, int] | None = None,
        compose: Callable[[str], np.ndarray | None] | None = None,
        notes: Iterable[str] = (),
        partial: bool = False,
        start: "Vectors | None" = None,
    ) -> None:
        table = np.asarray(matrix)
        self.words = tuple(words)
        self.matrix: np.ndarray = (
            table if table.dtype == np.float64 else table.astype("f4", copy=False)
        )
        if table.ndim != 2 or len(table) != len(self.words):
            raise InputError(
                f"{len(self.words):,} words need a matrix with one row each, "
                f"not one of shape {table.shape}."
            )
        self.counts = counts
        self.reading = reading
        self.word_filter = word_filter
        self.left_out = left_out or {}
        self.compose = compose
        self.notes = tuple(notes)
        self.partial = partial
        self.start = start

    def __repr__(self) -> str:
        return f"Vectors({len(self):,} words × {self.dim})"

    @property
    def dim(self) -> int:
        """How many numbers make up a vector."""
        return self.matrix.shape[1]

    @cached_property
    def lengths(self) -> np.ndarray:
        """The length |v| of every vector: (V,)."""
        squares = np.einsum("ij,ij->i", self.matrix, self.matrix, dtype=np.float64)
        return np.sqrt(squares).astype(self.matrix.dtype)

    @cached_property
    def _divisors(self) -> np.ndarray:
        return np.where(self.lengths > 0, self.lengths, 1)

    @cached_property
    def _zero_rows(self) -> np.ndarray:
        return np.flatnonzero(self.lengths == 0)

    @cached_property
    def too_rare(self) -> np.ndarray:
        """Which words were seen too seldom to be trusted as neighbors: (V,) booleans.

        None is, in a tiny text or without true counts. gensim makes up V, V − 1, …, 1 from ranks.
        """
        if self.counts is not None and (np.diff(self.counts) != -1).any():
            rare = np.asarray(self.counts) < TRUSTED_COUNT
            if np.count_nonzero(self.lengths[~rare]) >= FEWEST_TRUSTED:
                return rare
        return np.zeros(len(self), bool)

    def count(self, word: str) -> int | None:
        """How often a word was seen; None if the vectors came without counts, or lack the word."""
        row = self.find(word)
        return None if self.counts is None or row is None else int(self.counts[row])

    def first(self, n: int | None) -> "Vectors":
        """Only the first `n` words, sharing this matrix."""
        if n is None or n >= len(self):
            return self
        _check_count(n)
        return Vectors(
            self.words[:n],
            self.matrix[:n],
            counts=None if self.counts is None else self.counts[:n],
            reading=self.reading,
            word_filter=self.word_filter,
            left_out=self.left_out,
            compose=self.compose,
            notes=[*self.notes, f"Only the first {n:,} of {len(self):,} words are in use."],
            partial=True,
            start=None if self.start is None else self.start.first(n),
        )

    def vector(self, word: str) -> np.ndarray:
        """The vector of a typed word, composed from its parts if the model can do that: (D,)."""
        if self.compose and word.strip() and word not in self and STAR not in word:
            composed = self.compose(self.normalize(word))
            if composed is not None and composed.any():
                return composed
        return self.matrix[self.row(word)]

    def direction(self, word: str) -> np.ndarray:
        """The word's vector at length 1: (D,)."""
        vector = self.vector(word)
        if not vector.any():
            raise InputError(
                f"The vector of “{word}” is all zeros, so it has no direction and nothing is "
                "near it. Choose another word."
            )
        return _unit(vector)

    def unit(self, rows: slice | Sequence[int] | np.ndarray = slice(None)) -> np.ndarray:
        """A copy of these rows (by default all) at length 1. A zero vector stays zero."""
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, dtype=np.intp)
        return self.matrix[chosen] / self._divisors[chosen, None]

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """The cosine of every word with a vector, and 0 where either has no direction: (V,)."""
        scores = self.matrix @ _unit(vector).astype(self.matrix.dtype)
        scores /= self._divisors
        return scores

    def similarity(self, a: str, b: str) -> float:
        """The cosine of two words."""
        return float(np.clip(self.direction(a) @ self.direction(b), -1, 1))

    def best(self, scores: np.ndarray, n: int = 10, without: Iterable[str] = ()) -> Ranking:
        """The `n` words with the highest of (V,) scores; ties go to the commoner word.

        The words in `without`, and those with no direction, are never among them.
        """
        _check_count(n)
        barred = {self.find(word) for word in without}
        if len(self._zero_rows):
            scores = scores.copy()
            scores[self._zero_rows] = -np.inf
        rows = top_rows(scores, n + len(barred)).tolist()
        kept = [row for row in rows if row not in barred and scores[row] > -np.inf]
        return [(self.words[row], float(scores[row])) for row in kept[:n]]

    def nearest(
        self, vector: np.ndarray, n: int = 10, without: Iterable[str] = (), *, rare: bool = True
    ) -> Ranking:
        """The `n` words with the highest cosine to any vector; those `too_rare` only if `rare`."""
        cosines = self.cosines(vector)
        if not rare:
            cosines[self.too_rare] = -np.inf
        ranking = self.best(cosines, n, without)
        return [(word, max(-1.0, min(1.0, cosine))) for word, cosine in ranking]

    def neighbors(self, word: str, n: int = 10, *, rare: bool = False) -> Ranking:
        """The `n` other words with the highest cosine to this one. `rare` adds those `too_rare`."""
        return self.nearest(self.direction(word), n, without=[word], rare=rare)

    def rare_neighbors(self, word: str, n: int = 10) -> Ranking:
        """Those of the `n` nearest words that `neighbors` leaves out as too rare to trust."""
        nearest = self.neighbors(word, n, rare=True) if self.too_rare.any() else []
        return [(other, cosine) for other, cosine in nearest if self.too_rare[self.index[other]]]

    def terms(self, expression: str) -> list[Term]:
        """The signed words of a typed sum, spelled as in the vocabulary."""
        terms = parse_sum(expression, lambda word: self.spelling(word) if word in self else None)
        for term in terms:
            self.vector(term.word)  # An unknown word is reported as it was typed.
        return [Term(sign, self.spelling(word)) for sign, word in terms]

    def add_up(self, terms: Sequence[Term]) -> np.ndarray:
        """Σ sign · v/|v|. Words are scaled to length 1 first, so that each has an equal say."""
        total = np.sum([sign * self.direction(word) for sign, word in terms], axis=0)
        if np.linalg.norm(total) < 1e-6:
            raise InputError("These words cancel out, so the sum has no direction. Change a word.")
        return total

    def analogy(self, expression: str, n: int = 10) -> Ranking:
        """The words nearest to a sum such as `king - man + woman`, its inputs left out.

        This is the vector offset method (Mikolov, Yih and Zweig 2013, Linguistic Regularities in
        Continuous Space Word Representations), also called 3CosAdd.
        """
        terms = self.terms(expression)
        return self.nearest(self.add_up(terms), n, without=[word for _, word in terms])


def top_rows(scores: np.ndarray, n: int) -> np.ndarray:
    """The places of the `n` highest scores, best first; ties go to the earlier place."""
    # The n-th best of the first few thousand is a floor that rules out almost all the others.
    sample = scores[: max(4096, 8 * n)]
    floor = np.partition(sample, -n)[-n] if n < len(sample) else -np.inf
    rows = np.flatnonzero(scores >= floor)
    if len(rows) > 4 * n:
        rows = rows[scores[rows] >= np.partition(scores[rows], -n)[-n]]
    return rows[np.argsort(-scores[rows], kind="stable")[:n]]


def _unit(vector: np.ndarray) -> np.ndarray:
    wide = np.asarray(vector, dtype=np.float64)
    return wide / (np.linalg.norm(wide) or 1)


def _check_count(n: int) -> None:
    if n < 1:
        raise InputError(f"The number of words must be 1 or more, not {n}.")
