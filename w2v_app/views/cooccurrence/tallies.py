"""Single figures that sum up a matrix or a list of counts."""

import numpy as np


def strongest_pair(square: np.ndarray) -> tuple[int, int]:
    """The row and column of the largest cell off the diagonal. Among equals, the first."""
    apart = np.where(np.eye(len(square)), -np.inf, square.round(9))
    row, column = np.unravel_index(apart.argmax(), apart.shape)
    return int(row), int(column)


def distinct_points(rows: np.ndarray) -> int:
    """In how many places some vectors lie, rounding errors aside."""
    return len(np.unique(rows.round(6) + 0.0, axis=0))


def rarer_than(counts: np.ndarray, least: int) -> tuple[float, float]:
    """The words seen fewer times than this: their share of all words, and of the text."""
    rare = counts < least
    return float(rare.mean()), float(counts[rare].sum() / counts.sum())
