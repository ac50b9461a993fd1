"""The three draws of word2vec: which tokens stay, how far a window reaches, which negatives."""

import numpy as np


def keep_probability(counts: np.ndarray, t: float) -> np.ndarray:
    """Subsampling keeps a word of frequency f with chance min(1, √(t/f) + t/f). t = 0 is off."""
    if t == 0:
        return np.ones(len(counts))
    ratio = t * np.sum(counts) / np.asarray(counts)
    return np.minimum(1.0, np.sqrt(ratio) + ratio)


def noise_distribution(counts: np.ndarray, exponent: float = 0.75) -> np.ndarray:
    """The chance of drawing each word as a negative: in proportion to count^exponent."""
    weights = np.asarray(counts, np.float64) ** exponent
    return weights / weights.sum()
