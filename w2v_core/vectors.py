"""Words and their vectors: cosine similarity, nearest neighbors and analogies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from w2v_core import exchange
from w2v_core.arguments import (
    Key,
    as_counts,
    as_list,
    as_numbers,
    as_words,
    check_how_many,
    is_id,
    shown,
)
from w2v_core.display import Result, Rows, Table, columns_of
from w2v_core.embedding.sif import TextEmbedding
from w2v_core.errors import InputError, quoted
from w2v_core.expression import Term, parse_sum
from w2v_core.gensim_names import ExplainsAttributes, explains_keywords
from w2v_core.lookup import STAR
from w2v_core.text.tokens import Reading
from w2v_core.text.vocabulary import WordFilter

Query = Key | Iterable[Key] | ArrayLike  # a word, several words, or a vector

TRUSTED_COUNT = 10  # a word seen less often lands near others by luck
FEWEST_TRUSTED = 200  # words; a text with fewer cannot spare its rare ones


class Ranking(Rows[tuple[str, float]]):
    """A list of (word, score), the best first. `measure` names the score."""

    def __init__(self, items: Iterable[tuple[str, float]] = (), measure: str = "cosine") -> None:
        super().__init__(items)
        self.measure = measure

    def to_columns(self) -> Table:
        return columns_of(("word", self.measure), self)


class Vectors(Result, TextEmbedding, ExplainsAttributes):
    """V words, commonest first, and a (V, D) matrix with a row for each.

    Similarity is the cosine, cos(a, b) = a·b / (|a| |b|), which ignores length. Iterating gives the
    words, `word in vectors` tests for one, and `vectors[word]` is its vector.

    `words` are distinct strings, or ids, which are kept as their digits. `matrix` has their rows,
    and `counts` says how often each was seen.

    `reading` treats typed words as the corpus was treated. `word_filter` and `left_out` (word →
    count) explain why a word is missing. `compose` makes a vector for an unseen word, or returns
    None. `notes` say what was mended when a file was read, and `partial` that rarer words were cut
    off. `start` has the same rows as they were before training from other vectors, with zeros for
    the words that those lacked. The matrix is not copied, and must not be changed afterwards.
    """

    def __init__(
        self,
        words: Iterable[Key],
        matrix: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        reading: Reading | None = None,
        word_filter: WordFilter | None = None,
        left_out: Mapping[str, int] | None = None,
        compose: Callable[[str], np.ndarray | None] | None = None,
        notes: Iterable[str] = (),
        partial: bool = False,
        start: "Vectors | None" = None,
    ) -> None:
        self.words = as_words(words)
        self.matrix = as_numbers(matrix, "Vectors")
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words):
            raise InputError(
                f"{len(self.words):,} words need a matrix with one row each, "
                f"not one of shape {self.matrix.shape}."
            )
        self.counts = as_counts(counts, len(self))
        self.reading = reading
        self.word_filter = word_filter
        self.left_out = left_out or {}
        self.compose = compose
        self.notes = tuple(notes)
        self.partial = partial
        self.start = start

    def __repr__(self) -> str:
        return f"Vectors({len(self):,} words × {self.dim})"

    def __getitem__(self, words: Key | Iterable[Key]) -> np.ndarray:
        """A copy of a word's vector, (D,), or of the vectors of a list of `words`, (n, D)."""
        if isinstance(words, str) or is_id(words):
            return self.vector(self.typed(words)).copy()
        rows = [self.vector(word) for word in as_list(words, "words or a single word")]
        return np.array(rows, self.matrix.dtype).reshape(len(rows), self.dim)

    def __sklearn_clone__(self) -> Self:
        """Vectors never change, so the fits of a grid search share them."""
        return self

    @classmethod
    def from_frame(cls, frame: Any) -> Self:
        """The vectors in a pandas `frame` whose index holds the words.

        Its columns are the dimensions, or one column holds each vector as a list. A column named
        `count` gives the counts. The numbers are shared if pandas holds them as one array.
        """
        words, matrix, counts = exchange.from_frame(frame)
        return cls(words, matrix, counts=counts)._checked()

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each word. It shares the matrix, and is read-only."""
        return exchange.to_frame(self.words, self.matrix)

    @classmethod
    def from_gensim(cls, keyed_vectors: Any) -> Self:
        """The vectors in gensim's `keyed_vectors`, with their counts and subwords, and no copy."""
        words, matrix, counts = exchange.from_gensim(keyed_vectors)
        compose = keyed_vectors.get_vector if getattr(keyed_vectors, "bucket", 0) else None
        return cls(words, matrix, counts=counts, compose=compose)._checked()

    def to_gensim(self) -> Any:
        """gensim's KeyedVectors, without subwords. They share the matrix, and are read-only."""
        return exchange.to_gensim(self.words, self.matrix, self.counts)

    def _checked(self) -> Self:
        """Refuse a repeated word or NaN now, and not at the first query."""
        self.index, self.lengths  # noqa: B018
        return self

    @property
    def dim(self) -> int:
        """How many numbers make up a vector."""
        return self.matrix.shape[1]

    @cached_property
    def lengths(self) -> np.ndarray:  # type: ignore[override]
        """The length |v| of every vector: (V,)."""
        squares = np.einsum("ij,ij->i", self.matrix, self.matrix, dtype=np.float64)
        if not np.isfinite(squares).all():
            raise _not_a_number(self.words[np.argmin(np.isfinite(squares))])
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

        None is, in a tiny text or without true counts.
        """
        if self.has_true_counts:
            rare = np.asarray(self.counts) < TRUSTED_COUNT
            if np.count_nonzero(self.lengths[~rare]) >= FEWEST_TRUSTED:
                return rare
        return np.zeros(len(self), bool)

    def count(self, word: Key) -> int | None:
        """How often `word` was seen; None if the vectors came without counts, or lack it."""
        row = self.find(word)
        return None if self.counts is None or row is None else int(self.counts[row])

    def first(self, n: int | None) -> "Vectors":
        """Only the first `n` words, sharing this matrix."""
        if n is None:
            return self
        check_how_many(n)
        if n >= len(self):
            return self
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

    def subset(self, words: Iterable[Key]) -> "Vectors":
        """A copy with only these `words`, in their order and each once. All must have a vector."""
        given = {self.spelling(word): word for word in self._several(words)}
        counts = None if self.counts is None else [self.count(word) or 0 for word in given.values()]
        some = Vectors(
            given,
            self[given.values()],
            counts=counts,
            reading=self.reading,
            word_filter=self.word_filter,
            notes=[*self.notes, f"Only {len(given):,} chosen words are in use."],
        )
        some.is_subset = True
        # Their new order tells nothing of how common they are. A composed word is as rare as any.
        rarest = int(self.frequencies.argmin())
        some.frequencies = self.frequencies[[self.index.get(word, rarest) for word in given]]
        return some

    def vector(self, word: Key) -> np.ndarray:
        """The row of a typed `word`, composed from its parts if the model can do that: (D,)."""
        word = self.typed(word)
        if self.compose and word.strip() and word not in self and STAR not in word:
            composed = self.compose(self.normalize(word))
            if composed is not None and composed.any():
                return composed
        row = self.matrix[self.row(word)]
        if not np.isfinite(row).all():
            raise _not_a_number(word)
        return row

    def direction(self, word: Key) -> np.ndarray:
        """The vector of a `word` at length 1: (D,)."""
        vector = self.vector(word)
        if not vector.any():
            raise InputError(
                f"The vector of “{word}” is all zeros, so it has no direction and nothing is "
                "near it. Choose another word."
            )
        return _unit(vector)

    def unit(self, rows: slice | Sequence[int] | np.ndarray = slice(None)) -> np.ndarray:
        """A copy of these `rows` (by default all) at length 1. A zero vector stays zero."""
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, dtype=np.intp)
        return self.matrix[chosen] / self._divisors[chosen, None]

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """The cosine of every word with a `vector`, and 0 where either has no direction: (V,)."""
        given, divisors = as_numbers(vector, "A vector"), self._divisors
        if given.shape != (self.dim,) or not np.isfinite(given).all():
            raise InputError(
                f"A vector here is {self.dim:,} finite numbers, and this one has the shape "
                f"{given.shape}: {shown(vector)}."
            )
        scores = self.matrix @ _unit(given).astype(self.matrix.dtype)
        scores /= divisors
        return scores

    def similarity(self, a: Key, b: Key) -> float:
        """The cosine of the words `a` and `b`."""
        return float(np.clip(self.direction(a) @ self.direction(b), -1, 1))

    def best(self, scores: np.ndarray, n: int = 10, without: Iterable[str] = ()) -> Ranking:
        """The `n` words with the highest of (V,) `scores`; ties go to the commoner word.

        The words in `without`, and those with no direction, are never among them.
        """
        check_how_many(n)
        barred = {self.find(word) for word in without}
        if len(self._zero_rows):
            scores = scores.copy()
            scores[self._zero_rows] = -np.inf
        rows = top_rows(scores, n + len(barred)).tolist()
        kept = [row for row in rows if row not in barred and scores[row] > -np.inf]
        return Ranking([(self.words[row], float(scores[row])) for row in kept[:n]], "score")

    def nearest(
        self, vector: np.ndarray, n: int = 10, without: Iterable[str] = (), *, rare: bool = True
    ) -> Ranking:
        """The `n` words nearest to a `vector`, `without` some; those `too_rare` only if `rare`."""
        cosines = self.cosines(vector)
        if not rare:
            cosines[self.too_rare] = -np.inf
        ranking = self.best(cosines, n, without)
        return Ranking((word, max(-1.0, min(1.0, cosine))) for word, cosine in ranking)

    @explains_keywords("queries")
    def neighbors(self, word: Query, n: int = 10, *, rare: bool = False) -> Ranking:
        """The `n` words with the highest cosine to this one, as (word, cosine).

        `word` may also be a vector, or a list of words, whose directions are added up. The given
        words are left out of the answer, and so are those `too_rare` to trust, unless `rare`.
        """
        vector, given = self._aim(word)
        return self.nearest(vector, n, without=given, rare=rare)

    def odd_one_out(self, words: Iterable[Key]) -> str:
        """The one of three or more `words` that is least like the mean of their directions."""
        given = {self.spelling(word): word for word in self._several(words)}
        if len(given) < 3:
            raise InputError(f"Give at least three different words, not {len(given)}.")
        directions = np.array([self.direction(word) for word in given.values()])
        return list(given)[np.argmin(directions @ directions.sum(axis=0))]

    def _aim(self, query: Any) -> tuple[np.ndarray, list[str]]:
        """The vector that a word, several words or a vector point along, and those words."""
        if isinstance(query, str) or is_id(query):
            return self.direction(query), [self.typed(query)]
        items = as_list(query, "words, a single word or a vector")
        are_ids = self.holds_ids and all(map(is_id, items))
        if are_ids or not items or any(isinstance(item, str) for item in items):
            words = self._several(items)
            return self.add_up([Term(1, word) for word in words]), words
        vector = as_numbers(items, "A vector")
        if not vector.any():
            raise InputError(
                "The vector is all zeros, as that of a text with no known word is, so it has no "
                "direction and nothing is near it."
            )
        return vector, []

    def _several(self, words: Any) -> list[str]:
        if typed := [self.typed(word) for word in as_list(words, "words")]:
            return typed
        raise InputError("The list of words is empty. Give at least one.")

    def rare_neighbors(self, word: str, n: int = 10) -> Ranking:
        """Those of the `n` nearest to a `word` that `neighbors` leaves out as too rare to trust."""
        nearest = self.neighbors(word, n, rare=True) if self.too_rare.any() else Ranking()
        return Ranking(each for each in nearest if self.too_rare[self.index[each[0]]])

    def terms(self, expression: str) -> list[Term]:
        """The signed words of a typed `expression`, spelled as in the vocabulary."""
        if not isinstance(expression, str):
            raise InputError(f'Give a sum such as "king - man + woman", not {shown(expression)}.')
        terms = parse_sum(expression, self).terms
        for term in terms:
            self.vector(term.word)  # An unknown word is reported as it was typed.
        return [Term(sign, self.spelling(word)) for sign, word in terms]

    def add_up(self, terms: Sequence[Term]) -> np.ndarray:
        """Σ sign · v/|v| over the `terms`. At length 1, each word has an equal say."""
        total = np.sum([sign * self.direction(word) for sign, word in terms], axis=0)
        if np.linalg.norm(total) < 1e-6:
            raise InputError("These words cancel out, so the sum has no direction. Change a word.")
        return total

    @explains_keywords("queries")
    def analogy(self, expression: str, n: int = 10) -> Ranking:
        """The `n` words nearest to an `expression` like `king - man + woman`, without its inputs.

        This is the vector offset method (Mikolov, Yih and Zweig 2013, Linguistic Regularities in
        Continuous Space Word Representations), also called 3CosAdd.
        """
        terms = self.terms(expression)
        return self.nearest(self.add_up(terms), n, without=[word for _, word in terms])

    def to_columns(self) -> Table:
        return {"word": self.words} | {f"d{n}": cells for n, cells in enumerate(self.matrix.T, 1)}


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
    if (largest := np.abs(wide).max(initial=0)) > 1e100:  # Its square would overflow.
        wide = wide / largest
    return wide / (np.linalg.norm(wide) or 1)


def _not_a_number(word: str) -> InputError:
    return InputError(
        f"The vector of {quoted(word)} holds a value that is not a number. Remove that word."
    )
