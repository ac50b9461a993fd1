"""How unevenly words are used. Counts are in falling order, so a word's rank is its id + 1."""

import numpy as np

FEWEST_TO_FIT = 50


def spread_ranks(size: int, most: int) -> np.ndarray:
    """All the ranks 1..size, or at most `most` of them evenly spread on a log scale."""
    if size <= most:
        return np.arange(1, size + 1)
    return np.unique(np.geomspace(1, size, most).round().astype(np.int64))


def zipf_counts(counts: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """What Zipf's law expects at these ranks: the top count / rank."""
    return counts[0] / ranks


def zipf_slope(counts: np.ndarray) -> float | None:
    """The slope of log count against log rank (Zipf's law says −1), if there are enough words."""
    if len(counts) < FEWEST_TO_FIT:
        return None
    ranks = spread_ranks(len(counts), FEWEST_TO_FIT)  # or the many rare words would decide alone
    return float(np.polyfit(np.log(ranks), np.log(counts[ranks - 1]), 1)[0])


def shares(counts: np.ndarray) -> np.ndarray:
    """Each word's share of the text."""
    return counts / counts.sum()


def by_band(values: np.ndarray) -> dict[tuple[int, int], float]:
    """Sums over the ranks 1–10, 11–100, 101–1,000 and so on."""
    starts = [0, *(10**power for power in range(1, 12) if 10**power < len(values))]
    ends = [*starts[1:], len(values)]
    return {(a + 1, b): float(values[a:b].sum()) for a, b in zip(starts, ends, strict=True)}
