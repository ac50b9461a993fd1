"""Ragged arrays: one flat array cut into runs, such as tokens into sentences.

A run's place is given by `starts`, (runs + 1,), like the row pointers of a CSR matrix.
"""

from collections.abc import Iterator, Sequence

import numpy as np

BLOCK = 1 << 18  # Long arrays are worked through in blocks, to keep temporary arrays small.


def blocks(length: int, size: int | None = None) -> Iterator[slice]:
    """Consecutive slices that cover an array."""
    size = size or BLOCK
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


def spread(length: int, most: int) -> np.ndarray:
    """Up to `most` places, in order. Steps of the golden ratio are even, and fit no period."""
    if length <= most:
        return np.arange(length)
    return np.unique((np.arange(most) * 0.6180339887498949 % 1 * length).astype(np.int64))


def starts_of(lengths: np.ndarray, dtype: type = np.int64) -> np.ndarray:
    """Where each run starts, and where the last one ends: [2, 3] → [0, 2, 5]."""
    starts: np.ndarray = np.zeros(len(lengths) + 1, dtype)
    np.cumsum(lengths, dtype=dtype, out=starts[1:])
    return starts


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Every position of some runs: starts [7, 2], lengths [2, 3] → [7, 8, 2, 3, 4]."""
    offsets = starts_of(lengths)
    jumps = starts.astype(np.int64)  # from the end of the run before
    jumps[1:] -= starts[:-1] + lengths[:-1]
    jumps[:1] -= 1
    return _climb(offsets, 1, jumps)


def _climb(starts: np.ndarray, step: int, jumps: np.ndarray | int) -> np.ndarray:
    """A running sum that gains `step` at every item, and a jump too where a run starts.

    `np.repeat` could do the same work, but holds Python's global lock while it does.
    """
    gains = np.full(starts[-1] + 1, step, np.int64)
    np.add.at(gains, starts[:-1], jumps)
    return gains.cumsum(out=gains)[:-1]


def room(starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each item, how many of its run stand before it, and how many after."""
    lengths, places = np.diff(starts), np.arange(starts[0], starts[-1])
    return places - np.repeat(starts[:-1], lengths), np.repeat(starts[1:] - 1, lengths) - places


def count(ids: np.ndarray, size: int) -> np.ndarray:
    """How often each of range(size) occurs."""
    counts = np.zeros(size, np.int64)
    for block in blocks(len(ids)):
        np.add.at(counts, ids[block], 1)
    return counts


def totals_before(places: np.ndarray, ids: np.ndarray, values: np.ndarray) -> np.ndarray:
    """values[ids[:place]].sum() for each of the sorted places."""
    totals = np.zeros(len(places), np.int64)
    total = 0
    for block in blocks(len(ids)):
        running = np.cumsum(values.take(ids[block]), dtype=np.int64)
        low, high = np.searchsorted(places, [block.start, block.stop], side="right")
        totals[low:high] = total + running[places[low:high] - block.start - 1]
        total += running[-1]
    return totals


def rank(
    words: Sequence[str], counts: np.ndarray
) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
    """Order the words that occur by falling count, then spelling.

    Returns those words, their counts, and the rank of each old id (−1 if its count is 0).
    """
    order = np.array(sorted(np.flatnonzero(counts).tolist(), key=words.__getitem__), np.int64)
    order = order[np.argsort(-counts[order], kind="stable")]
    ranks = np.full(len(words), -1, np.int32)
    ranks[order] = np.arange(len(order))
    return tuple(map(words.__getitem__, order.tolist())), counts[order], ranks


def equal_shares(lengths: np.ndarray) -> np.ndarray:
    """For each item, 1 / the length of its run: the weights that make a run's sum its mean."""
    shares = 1 / np.maximum(lengths, 1).astype(np.float32)
    return shares.take(_climb(starts_of(lengths), 0, 1) - 1)
