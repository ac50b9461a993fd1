"""What the cosine ignores: the length of a vector, against how common its word is."""

from dataclasses import dataclass

import numpy as np

from w2v_core.vectors import Vectors

SHOWN = 1500
BANDS = 16
FEWEST_IN_BAND = 5


@dataclass(frozen=True, eq=False)
class Lengths:
    measure: str  # "count", or "rank" for vectors that came without counts
    values: np.ndarray  # (V,) each word's count or rank
    rows: np.ndarray  # a sample to draw: spread evenly over the logarithm of the rank
    trend: np.ndarray  # (bands, 2) the median value and median length of bands of like words
    all_alike: bool  # the vectors were scaled to one length, so length says nothing


def lengths_by_count(vectors: Vectors) -> Lengths:
    """Each word's length |v| beside its count, and the median length of words about as common."""
    size, lengths = len(vectors), vectors.lengths
    counts = vectors.counts
    values = np.arange(1, size + 1) if counts is None else np.maximum(counts, 1)
    rows = np.arange(size)
    if size > SHOWN:
        rows = np.unique(np.geomspace(1, size, SHOWN).round().astype(int)) - 1
    bands = np.digitize(values, np.geomspace(values.min(), values.max() + 1, BANDS + 1)[1:-1])
    members = (bands == band for band in range(BANDS))
    trend = [
        (np.median(values[inside]), np.median(lengths[inside]))
        for inside in members
        if inside.sum() >= FEWEST_IN_BAND
    ]
    real = lengths[lengths > 0]
    all_alike = not len(real) or bool(np.ptp(real) < 0.01 * real.max())
    measure = "rank" if counts is None else "count"
    return Lengths(measure, values, rows, np.array(trend).reshape(-1, 2), all_alike)
