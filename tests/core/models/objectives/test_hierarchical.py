import heapq

import numpy as np
import pytest

from w2v_core.models.objectives.base import sigmoid
from w2v_core.models.objectives.hierarchical import build_tree


def test_codes_follow_the_original_program():
    tree = build_tree(np.array([4, 2, 1, 1]))
    assert ["".join(map(str, tree.path(word)[1])) for word in range(4)] == ["1", "01", "001", "000"]
    assert tree.path(3)[0].tolist() == [2, 1, 0]


@pytest.mark.parametrize("n_words", [2, 3, 50])
def test_the_tree_is_optimal_and_gives_a_distribution(n_words):
    random = np.random.default_rng(n_words)
    counts = np.sort(random.zipf(1.5, n_words))[::-1]
    tree = build_tree(counts)

    heap, least_cost = sorted(counts.tolist()), 0
    while len(heap) > 1:
        merged = heapq.heappop(heap) + heapq.heappop(heap)
        heapq.heappush(heap, merged)
        least_cost += merged
    assert tree.depths @ counts == least_cost

    scores = random.normal(size=n_words - 1)
    paths = map(tree.path, range(n_words))
    total = sum(sigmoid(scores[branches] * (1 - 2 * bits)).prod() for branches, bits in paths)
    assert total == pytest.approx(1)
