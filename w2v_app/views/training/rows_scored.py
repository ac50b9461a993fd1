"""How many output rows each loss scores and moves for one example."""

from functools import cache

import numpy as np

from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.objectives.hierarchical import build_tree

LARGEST_VOCABULARY = 3_000_000


def rows_per_example(counts: np.ndarray, negatives: int) -> dict[str, float]:
    """By loss, for a vocabulary with these counts, in falling order. The tree's is a mean."""
    depth = float(np.average(build_tree(counts).depths, weights=counts))
    return {
        loss: kind.rows_per_example(len(counts), depth, negatives)
        for loss, kind in OBJECTIVES.items()
    }


def rows_as_vocabulary_grows(negatives: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Vocabulary sizes, and the rows scored at each, for counts that follow Zipf's law."""
    sizes, bits = _zipf_entropies()
    return sizes, {
        loss: np.vectorize(kind.rows_per_example)(sizes, bits, negatives)
        for loss, kind in OBJECTIVES.items()
    }


@cache
def _zipf_entropies() -> tuple[np.ndarray, np.ndarray]:
    """A Huffman path's mean length is just above the entropy, which needs no tree to be built.

    With p(r) = 1 / (r·H) and H = Σ 1/r, the entropy is log₂ H + Σ (log₂ r / r) / H.
    """
    sizes = np.unique(np.geomspace(2, LARGEST_VOCABULARY, 40).round().astype(int))
    stretches = map(np.arange, [1, *sizes[:-1] + 1], sizes + 1)
    sums = [((1 / ranks).sum(), (np.log2(ranks) / ranks).sum()) for ranks in stretches]
    harmonic, weighted = np.cumsum(sums, axis=0).T
    return sizes, np.log2(harmonic) + weighted / harmonic
