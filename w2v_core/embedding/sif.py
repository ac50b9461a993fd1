"""A text's vector is a smooth inverse frequency (SIF) sum over its words w, each of frequency f,
since a plain average is mostly "the" and "of":

    Σ a / (a + f) · (unit(w) − center)

Arora, Liang and Ma (2017), A Simple but Tough-to-Beat Baseline for Sentence Embeddings. They take
away the first principal component of the texts at hand. Here `center` is the weighted mean of the
vocabulary, so that a text's vector does not depend on other texts.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise, repeat, starmap
from typing import Any

import numpy as np
from scipy import sparse

from w2v_core.embedding.texts import Phrases, Texts, read
from w2v_core.lookup import STAR, WordLookup
from w2v_core.text.corpus import Corpus

SIF_A = 1e-3  # a word that makes up this share of the text counts half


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
        bags, table = self.bags(read(texts, self, find_sentences=bool(self.phrases)))
        sums = bags @ table
        lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums))[:, None]
        return np.divide(sums, lengths, out=sums, where=lengths > 0)

    def bags(self, texts: Texts) -> tuple[sparse.csr_array, np.ndarray]:
        """(texts, words) with a 1 for each token, and the (words, D) terms that those add up."""
        texts = self.phrases.join(texts)
        ones, shape = np.ones(len(texts.ids), "f4"), (len(texts.starts) - 1, len(texts.words))
        bags = sparse.csr_array((ones, texts.ids.copy(), texts.starts), shape)
        return bags, self.sif_terms(texts.words)

    def sif_terms(self, words: Sequence[str]) -> np.ndarray:
        """weight · (direction − center) for each word, and zeros if it has no direction: (n, D)."""
        rows = np.fromiter(map(self.index.get, words, repeat(-1)), np.intp, len(words))
        terms, lengths = (
            self.matrix[rows].astype("f4", copy=False),
            self.lengths[rows] * (rows >= 0),
        )
        weights = np.where(rows >= 0, self._weights[rows], 1)
        for at in np.flatnonzero(rows < 0).tolist() if self.compose else ():
            if (composed := self._from_parts(words[at])) is not None:
                terms[at], lengths[at] = composed, np.linalg.norm(composed)
        terms /= np.where(lengths > 0, lengths, np.inf).astype("f4")[:, None]
        terms -= self._center
        terms *= (weights * (lengths > 0)).astype("f4")[:, None]
        return terms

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
    def _weights(self) -> np.ndarray:
        return SIF_A / (SIF_A + self.frequencies)

    @cached_property
    def _center(self) -> np.ndarray:
        """What all texts have in common: the mean direction of a token, by weight. (D,)"""
        has_direction = self.lengths > 0
        shares = self._weights * self.frequencies * has_direction
        shares /= (shares.sum() or 1) * np.where(has_direction, self.lengths, 1)
        return (shares.astype(self.matrix.dtype) @ self.matrix).astype("f4")

    def _from_parts(self, word: str) -> np.ndarray | None:
        """As fastText can. A stop word stays out, though it has parts."""
        is_stopped = self.word_filter and self.left_out.get(word, 0) >= self.word_filter.min_count
        return self.compose(word) if self.compose and not is_stopped and STAR not in word else None


def _is_sorted(words: Iterable[str]) -> bool:
    return all(starmap(operator.le, pairwise(words)))
