"""How large a run will be, worked out from the corpus's word counts before any of it is done."""

from dataclasses import dataclass

import numpy as np

from w2v_core.text.corpus import Corpus
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import WordFilter


@dataclass(frozen=True, eq=False)
class Workload:
    """Each figure errs on the high side: stop words, for one, are counted as if they stayed."""

    counts: np.ndarray  # (V,) how often each word is expected after subsampling, commonest first
    sentence_length: float  # of the sentence that an average token stands in

    @classmethod
    def of(cls, corpus: Corpus, word_filter: WordFilter, subsample: float = 0) -> "Workload":
        counts = corpus.counts[corpus.counts >= word_filter.min_count]
        if len(counts) and word_filter.phrases:
            phrases = np.full(_phrases_made(corpus, word_filter), 3 * word_filter.min_count)
            counts = np.sort(np.concatenate([counts, phrases]))[::-1]
        lengths = np.diff(corpus.sentence_starts).astype(float)
        return cls(counts * keep_probability(counts, subsample), lengths @ lengths / lengths.sum())

    @property
    def words(self) -> int:
        return len(self.counts)

    @property
    def tokens(self) -> float:
        return float(self.counts.sum())

    def contexts(self, window: float) -> float:
        """The context words of an average token, on both sides, within its sentence."""
        reach = min(window, self.sentence_length - 1)
        return reach * (2 - (reach + 1) / self.sentence_length)

    def cells(self, window: int) -> float:
        """The filled cells of the count matrix, were the words in random order.

        Of P pairs, cell (i, j) expects λ = P·pᵢ·pⱼ, and so is filled with chance 1 − e^−λ. Real
        text repeats its pairs, and fills fewer. Words of about the same count are summed together.
        """
        if not self.words:
            return 0
        bins = np.log2(self.counts / self.counts.min()).astype(int)
        sizes = np.bincount(bins)
        shares = np.bincount(bins, self.counts) / np.maximum(sizes, 1) / self.tokens
        expected = self.tokens * self.contexts(window) * np.outer(shares, shares)
        return float(sizes @ -np.expm1(-expected) @ sizes)


def _phrases_made(corpus: Corpus, word_filter: WordFilter) -> int:
    """A rule of thumb from English prose. At threshold 0, every pair above the min count joins."""
    strictness = word_filter.phrase_threshold * word_filter.min_count**0.5 / 2 / word_filter.phrases
    return int(corpus.n_tokens / (10 * word_filter.min_count) / (1 + strictness))
