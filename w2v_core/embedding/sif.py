"""A text's vector is a smooth inverse frequency (SIF) sum over its words w, each of frequency f,
since a plain average is mostly "the" and "of":

    Σ a / (a + f) · (unit(w) − center)

Arora, Liang and Ma (2017), A Simple but Tough-to-Beat Baseline for Sentence Embeddings. They take
away the first principal component of the texts at hand. Here `center` is the weighted mean of the
vocabulary, so that a text's vector does not depend on other texts.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import compress, count, pairwise, repeat, starmap
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from w2v_core.embedding.texts import Phrases, Texts, read
from w2v_core.errors import InputError
from w2v_core.lookup import STAR, WordLookup
from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus

SIF_A = 1e-3  # a word that makes up this share of the text counts half
NUMBERS_AT_ONCE = 200_000


class Bags(NamedTuple):
    """Texts as weighted bags of words. Their vectors are these factors, multiplied out:

    known @ matrix + composed @ table − totals ⊗ center
    """

    known: sparse.csr_array  # (texts, V) count · weight / length
    matrix: np.ndarray  # (V, D)
    composed: sparse.csr_array  # (texts, C) the counts of words that are made from their parts
    table: np.ndarray  # (C, D) their directions
    totals: np.ndarray  # (texts,) the sum of the weights
    center: np.ndarray  # (D,)

    def sums(self) -> Iterator[tuple[slice, np.ndarray]]:
        """The texts' vectors, a block at a time."""
        for block in ragged.blocks(len(self.totals), 1 + NUMBERS_AT_ONCE // len(self.center)):
            sums = self.known[block] @ self.matrix
            if len(self.table):
                sums += self.composed[block] @ self.table
            sums -= self.totals[block, None] * self.center
            yield block, sums

    def dots(self, vector: np.ndarray) -> np.ndarray:
        """The dot product of each text's vector with this one: (texts,)."""
        words = self.known @ (self.matrix @ vector) + self.composed @ (self.table @ vector)
        return words - self.totals * (self.center @ vector)


class TextEmbedding(WordLookup):
    """The part of `Vectors` that gives a text a vector."""

    matrix: np.ndarray  # (V, D)
    lengths: np.ndarray  # (V,)
    counts: np.ndarray | None  # (V,)
    compose: Callable[[str], np.ndarray | None] | None

    def embed(self, texts: str | Iterable[Any] | Corpus) -> np.ndarray:
        """A float32 vector of length 1 for each text: (n, D), or (D,) for a single string.

        `texts` are strings, or lists of tokens or of ids, in a list, a generator or a column; or
        the documents of a Corpus. They are read as the vectors' own text was. Common words count
        for less, and words with no vector for nothing. A text with no known word gets all zeros.
        """
        if isinstance(texts, str):
            return self.embed([texts])[0]
        bags = self.bags(read(texts, self, find_sentences=bool(self.phrases)))
        embedded = np.zeros((len(bags.totals), self.matrix.shape[1]), "f4")
        rounding = 1e-6 * bags.totals[:, None]  # A sum that cancels out has no direction.
        for block, sums in bags.sums():
            lengths = np.linalg.norm(sums, axis=1, keepdims=True)
            np.divide(sums, lengths, out=embedded[block], where=lengths > rounding[block])
        return embedded

    def bags(self, texts: Texts) -> Bags:
        """Count the words of the `texts`, weighed by a / (a + f). A composed word weighs 1."""
        if not self.matrix.size:
            raise InputError("These vectors are empty. Give at least one word and one dimension.")
        texts = self.phrases.join(texts)
        rows = np.fromiter(map(self.index.get, texts.words, repeat(-1)), np.intp, len(texts.words))
        lacking = compress(texts.words, rows < 0) if self.compose else ()
        made = {word: self._from_parts(word) for word in sorted({*lacking})}
        directions = {word: row / np.linalg.norm(row) for word, row in made.items() if row.any()}
        places = dict(zip(directions, count()))
        columns = np.fromiter(map(places.get, texts.words, repeat(-1)), np.intp) if places else None

        known = _counts(texts, np.where(self.lengths[rows] > 0, rows, -1), len(self))
        known.data *= self._weights[known.indices]
        composed = _counts(texts, columns, len(places))
        totals = known.sum(axis=1) + composed.sum(axis=1)
        known.data /= self.lengths[known.indices]
        table = np.array([*directions.values()], "f4").reshape(len(places), self.matrix.shape[1])
        return Bags(known, self._by_rows, composed, table, totals, self._center)

    @cached_property
    def has_true_counts(self) -> bool:
        """gensim makes up V, V − 1, …, 1 from ranks."""
        counts = self.counts
        return counts is not None and bool(counts.any() and (np.diff(counts) != -1).any())

    @cached_property
    def frequencies(self) -> np.ndarray:
        """Each word's share of the text: (V,).

        Without counts, it is 1 / rank by Zipf's law, since files list the commonest words first.
        Sorted words and ids have no rank, and share alike.
        """
        if self.counts is not None and self.has_true_counts:
            shares = self.counts.astype(np.float64)
        elif self.holds_ids or _is_sorted(self.words) or _is_sorted(map(str.lower, self.words)):
            shares = np.ones(len(self))
        else:
            shares = 1 / np.arange(1, len(self) + 1)
        return shares / shares.sum()

    @cached_property
    def phrases(self) -> Phrases:
        """Those to join in a new text: none, if the model was trained without."""
        return Phrases(() if self.word_filter and not self.word_filter.phrases else self.words)

    @cached_property
    def _by_rows(self) -> np.ndarray:
        """The matrix itself, unless scipy would copy it for each product."""
        return np.ascontiguousarray(self.matrix, "f4")

    @cached_property
    def _weights(self) -> np.ndarray:
        return SIF_A / (SIF_A + self.frequencies)

    @cached_property
    def _center(self) -> np.ndarray:
        """What all texts have in common: the mean direction of a token, by weight. (D,)"""
        has_direction = self.lengths > 0
        shares = self._weights * self.frequencies * has_direction
        shares /= (shares.sum() or 1) * np.where(has_direction, self.lengths, 1)
        return shares.astype("f4") @ self._by_rows

    def _from_parts(self, word: str) -> np.ndarray:
        """As fastText can, and else zeros. A stop word stays out, though it has parts."""
        is_stopped = self.word_filter and self.left_out.get(word, 0) >= self.word_filter.min_count
        made = self.compose(word) if self.compose and not is_stopped and STAR not in word else None
        return np.zeros(1) if made is None else made


def _counts(texts: Texts, columns: np.ndarray | None, width: int) -> sparse.csr_array:
    """(texts, width): how often each text has each column's word. Column −1 is left out."""
    shape = (len(texts.starts) - 1, width)
    if columns is None:
        return sparse.csr_array(shape, dtype="f4")
    tokens = columns.astype(np.int32)[texts.ids]
    kept = tokens >= 0
    cells = np.ones(kept.sum(), "f4"), tokens[kept], ragged.starts_of(kept, np.int32)[texts.starts]
    counts = sparse.csr_array(cells, shape)
    counts.sum_duplicates()
    return counts


def _is_sorted(words: Iterable[str]) -> bool:
    return all(starmap(operator.le, pairwise(words)))
