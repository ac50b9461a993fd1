"""À la carte vectors: one for each single use of a word, from the words around it.

One set of vectors is trained on all the text, blind to the sides, and nothing is trained again. A
use is the weighted mean of its context's vectors, at length 1:

    x = unit( Σ over context words c of  a / (a + frequency(c)) · v_c )

A linear map, fitted on the commoner words, takes a mean of uses back among the word vectors.
Khodak et al. (2018), A La Carte Embedding. The weights are those of Arora, Liang and Ma (2017), A
Simple but Tough-to-Beat Baseline for Sentence Embeddings.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus
from w2v_core.vectors import Vectors

WINDOW = 6  # words on each side, within the sentence
SMOOTHING = 1e-3  # a, above
MOST_USES = 20_000  # of one word; of more, an evenly spaced sample is taken
MAP_WORDS, MAP_USES = 2000, 300  # that the linear map is fitted on
RIDGE = 0.1  # draws that map toward the identity, which matters where words are few


class Uses(NamedTuple):
    """The n uses of a word that have any context."""

    places: np.ndarray  # (n,) among the corpus's tokens
    lengths: np.ndarray  # (n,) more than 1 for a phrase
    sentences: np.ndarray  # (n,)
    vectors: np.ndarray  # (n, D), at length 1


class UseSpace:
    """A corpus, and the vectors that were trained on it."""

    def __init__(self, corpus: Corpus, vectors: Vectors) -> None:
        self.corpus, self.vectors = corpus, vectors
        self.rows = np.array([vectors.index.get(word, -1) for word in corpus.words])
        frequency = corpus.counts / corpus.n_tokens
        weights = SMOOTHING / (SMOOTHING + frequency) * (self.rows >= 0)
        self.weights = weights.astype(np.float32)  # (words of the corpus,)
        # Less the mean context, which all uses share and which would make them all look alike.
        share = np.bincount(self.rows + 1, weights * frequency, len(vectors) + 1)[1:]
        self.table = vectors.unit() - (share @ vectors.unit() / share.sum()).astype(np.float32)
        ids = corpus.ids.astype(np.min_scalar_type(len(corpus.words)))  # 16 bits sort far faster
        self._by_word = np.argsort(ids, kind="stable").astype(np.int32)
        self._starts = ragged.starts_of(corpus.counts)

    def of_word(self, word: int, most: int = MOST_USES) -> Uses:
        """The uses of a word, by its id in the corpus."""
        places = self._by_word[self._starts[word] : self._starts[word + 1]]
        return self.at(places, np.ones_like(places), most)

    def at(self, places: np.ndarray, lengths: np.ndarray, most: int = MOST_USES) -> Uses:
        """The uses that begin at these tokens. One is no part of another's context, or a word
        would seem to change by being used more often.
        """
        ids, starts = self.corpus.ids, self.corpus.sentence_starts
        step = -(-len(places) // most) or 1
        named = np.unique(ids[places[lengths == 1]])
        places, lengths = places[::step], lengths[::step]
        sentences = self.corpus.sentence_of(places)
        reach = np.arange(WINDOW)
        around = np.hstack([places[:, None] - 1 - reach, (places + lengths)[:, None] + reach])
        inside = (around >= starts[sentences, None]) & (around < starts[sentences + 1, None])
        context = ids.take(around, mode="clip")  # (n, 2·WINDOW)
        weights = self.weights[context] * (inside & ~np.isin(context, named))
        pointers = np.arange(len(places) + 1) * 2 * WINDOW
        rows = np.maximum(self.rows[context], 0)
        bags = csr_array((weights.ravel(), rows.ravel(), pointers), (len(places), len(self.table)))
        sums = bags @ self.table
        norms = np.sqrt(np.einsum("ij,ij->i", sums, sums))
        has = norms > 0
        return Uses(places[has], lengths[has], sentences[has], sums[has] / norms[has, None])

    def cosines(self, mean_use: np.ndarray) -> np.ndarray:
        """With each of the corpus's words, once mapped among them; −∞ if one has no vector."""
        cosines = self.vectors.cosines((mean_use @ self.to_words).astype(np.float32))
        return np.where(self.rows >= 0, cosines[self.rows], -np.inf)

    @cached_property
    def to_words(self) -> np.ndarray:
        """The (D, D) map A that takes each word's mean use m nearest to its own vector v.

        Ridge regression: A = (MᵀM + λI)⁻¹ (MᵀV + λI).
        """
        words = np.flatnonzero(self.rows >= 0)[:MAP_WORDS]
        uses = (self.of_word(word, MAP_USES).vectors for word in words)
        means = np.array([each.sum(axis=0) / max(1, len(each)) for each in uses], float)
        ridge = RIDGE * np.eye(self.vectors.dim)
        targets = self.vectors.unit(self.rows[words])
        return np.linalg.solve(means.T @ means + ridge, means.T @ targets + ridge)
