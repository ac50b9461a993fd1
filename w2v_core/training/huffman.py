"""The Huffman tree of hierarchical softmax: common words get short paths."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class HuffmanTree:
    """V words are the leaves. Merge i is branch i and owns output row i; the last is the root.

    Paths run from the root down and are padded to the longest, L.
    """

    children: np.ndarray  # (V − 1, 2) for bits 0 and 1: a word, or V + a branch
    branches: np.ndarray  # (V, L) the branches on each word's path
    bits: np.ndarray  # (V, L) the way taken at each
    depths: np.ndarray  # (V,)

    def path(self, word: int) -> tuple[np.ndarray, np.ndarray]:
        """A word's branches and bits."""
        depth = self.depths[word]
        return self.branches[word, :depth], self.bits[word, :depth]


def build_tree(counts: np.ndarray) -> HuffmanTree:
    """Merge the two lightest nodes until one is left. `counts` must be in falling order."""
    n_words = len(counts)
    children = np.array(_merges(counts.tolist()), dtype=np.int32).reshape(-1, 2)
    root = 2 * n_words - 2
    parent, bit = np.full(root + 1, root, dtype=np.int32), np.zeros(root + 1, dtype=np.int8)
    parent[children] = n_words + np.arange(n_words - 1)[:, None]
    bit[children[:, 1]] = 1

    climb = [np.arange(n_words, dtype=np.int32)]  # all words walk up to the root together
    while (climb[-1] != root).any():
        climb.append(parent[climb[-1]])
    upward = np.stack(climb, axis=1)
    depths = (upward != root).sum(axis=1)
    downward = np.maximum(depths[:, None] - 1 - np.arange(depths.max()), 0)
    nodes = np.take_along_axis(upward, downward, axis=1)
    return HuffmanTree(children, parent[nodes] - n_words, bit[nodes], depths)


def _merges(weights: list[int]) -> list[int]:
    """The nodes in the order picked. Words and branches queue by weight; a branch wins ties."""
    n_words = len(weights)
    word, branch = n_words - 1, n_words
    picked: list[int] = []
    for _ in range(n_words - 1):
        for _ in range(2):
            if word >= 0 and (branch == len(weights) or weights[word] < weights[branch]):
                picked.append(word)
                word -= 1
            else:
                picked.append(branch)
                branch += 1
        weights.append(weights[picked[-2]] + weights[picked[-1]])
    return picked
