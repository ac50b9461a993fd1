"""The (center, context) pairs that a sliding window makes. It never crosses a sentence's end.

A dynamic window (`shrink`) draws each center's radius uniformly from 1..window, so a word d places
away is a context with probability (window − d + 1) / window.
Mikolov et al. (2013), Efficient Estimation of Word Representations in Vector Space.
"""

from typing import NamedTuple

import numpy as np

from w2v_core.text import ragged
from w2v_core.text.corpus import Sentences


class Pairs(NamedTuple):
    """Pairs in reading order: center by center, and each center's contexts from left to right."""

    center: np.ndarray
    context: np.ndarray
    distance: np.ndarray  # 1 to window


def pair_positions(sentence_starts: np.ndarray, window: int | np.ndarray) -> Pairs:
    """Pairs as token positions. `window` is one radius, or one for each token (dynamic)."""
    tokens = np.arange(sentence_starts[0], sentence_starts[-1])
    left, right = (np.minimum(window, side) for side in ragged.room(sentence_starts))
    center = np.repeat(tokens, left + right)
    context = ragged.spans(tokens - left, left + right)
    context += context >= center  # Step over the center itself.
    return Pairs(center, context, np.abs(context - center))


def sentence_pairs(length: int, window: int | np.ndarray) -> Pairs:
    """The pairs of one sentence, as positions in it."""
    return pair_positions(np.array([0, length]), window)


def window_weights(window: int, shrink: bool) -> np.ndarray:
    """The chance that distance d = 1..window is in reach: (window − d + 1)/window if it shrinks."""
    return np.arange(window, 0, -1) / window if shrink else np.ones(window)


def count_pairs(sentence_starts: np.ndarray, window: int, shrink: bool = False) -> float:
    """How many pairs an epoch has; with a dynamic window, on average."""
    lengths, sentences = np.unique(np.diff(sentence_starts), return_counts=True)
    at_distance = 2 * sentences @ np.maximum(lengths[:, None] - np.arange(1, window + 1), 0)
    return float(at_distance @ window_weights(window, shrink))


def context_counts(text: Sentences, word: int, window: int, size: int) -> np.ndarray:
    """How many pairs each of `size` words makes as the context of one center word."""
    centers = np.flatnonzero(text.ids == word)
    starts, ends = text.bounds_of(centers)
    counts = np.zeros(size, np.int64)
    for offset in (*range(-window, 0), *range(1, window + 1)):
        places = centers + offset
        counts += np.bincount(text.ids[places[(places >= starts) & (places < ends)]], None, size)
    return counts
