"""The rows that each objective scores."""

import numpy as np

from w2v_app.views.training.cost import rows_as_vocabulary_grows, rows_per_example


def test_rows_per_example_on_a_tree_worked_by_hand():
    rows = rows_per_example(np.array([4, 2, 1, 1]), negatives=5)
    assert rows == {"negative": 6, "hierarchical": (4 * 1 + 2 * 2 + 3 + 3) / 8, "softmax": 4}


def test_the_tree_line_lies_just_under_real_huffman_trees():
    sizes, curves = rows_as_vocabulary_grows(5)
    for size, line in zip(sizes[:22:3], curves["hierarchical"][:22:3], strict=True):
        real = rows_per_example(10**9 // np.arange(1, size + 1), 5)["hierarchical"]
        assert 0 <= real - line < 0.15
