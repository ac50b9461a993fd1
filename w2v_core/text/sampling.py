"""Subsampling of frequent words, and the noise distribution that negatives are drawn from.

Mikolov et al. (2013), Distributed Representations of Words and Phrases and their Compositionality.
Both take each word's count, (V,), and give a probability for each word, (V,).
"""

import numpy as np


def keep_probability(counts: np.ndarray, t: float) -> np.ndarray:
    """Subsampling keeps a word of frequency f with chance min(1, √(t/f) + t/f). t = 0 is off.

    This is the formula of word2vec.c and gensim. The paper has √(t/f) alone.
    """
    if t == 0:
        return np.ones(len(counts))
    ratio = t * np.sum(counts) / np.asarray(counts)
    return np.minimum(1.0, np.sqrt(ratio) + ratio)


def noise_distribution(counts: np.ndarray, exponent: float = 0.75) -> np.ndarray:
    """The chance of drawing each word as a negative: P(w) = count(w)^exponent / Σ count^exponent.

    At 1 this is the unigram distribution, and at 0 it is uniform. The paper found 3/4 best.
    """
    weights = np.asarray(counts, np.float64) ** exponent
    return weights / weights.sum()
