"""Two kinds of related words, told from counts alone: those side by side, and those used alike."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from w2v_core.counts.cooccurrence import count_matrix
from w2v_core.counts.weighting import ppmi
from w2v_core.text.vocabulary import Stream
from w2v_core.vectors import top_rows


@dataclass(frozen=True, eq=False)
class Company:
    counts: sparse.csr_array  # (V, V) how often two words share a window
    surplus: sparse.csr_array  # (V, V) their PPMI: above 0 if that is more often than chance

    def beside(self, row: int, n: int = 3) -> list[int]:
        """The words that most stand beside this one: by count × PPMI."""
        return _best(_dense(self.counts, row) * _dense(self.surplus, row), row, n)

    def alike(self, row: int, n: int = 3) -> list[int]:
        """The words with the most similar neighbors, among those that do not stand beside it."""
        own = _dense(self.surplus, row)
        lengths = np.sqrt(self.surplus.power(2).sum(axis=1))
        overlap = self.surplus @ own / np.where(lengths > 0, lengths, 1)
        return _best(np.where(own > 0, 0, overlap), row, n)


def count_company(stream: Stream, window: int) -> Company:
    """Count the pairs within a fixed window, and find which occur more than by chance."""
    size = len(stream.vocabulary.words)
    counts = count_matrix(stream.ids, stream.sentence_starts, size, np.ones(window), dtype="f4")
    return Company(counts, ppmi(counts))


def _dense(matrix: sparse.csr_array, row: int) -> np.ndarray:
    return matrix[[row]].toarray()[0]


def _best(scores: np.ndarray, own: int, n: int) -> list[int]:
    scores[own] = 0
    return [row for row in top_rows(scores, n).tolist() if scores[row] > 0]
