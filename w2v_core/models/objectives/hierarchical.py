"""Hierarchical softmax: find the real word by yes-or-no choices down a Huffman tree.

    loss = −Σ over the branches b on the target's path of log σ(±h·u_b),  + for bit 0, − for bit 1

Morin and Bengio (2005), Hierarchical Probabilistic Neural Network Language Model. The Huffman tree,
which gives common words short paths, is word2vec's.
"""

import math
from dataclasses import dataclass

import numpy as np

from w2v_core.models.objectives.base import (
    Objective,
    ObjectiveSettings,
    logistic_loss,
    logistic_terms,
    sigmoid,
)
from w2v_core.text.sampling import keep_probability


class HierarchicalSoftmax(Objective):
    name = "hierarchical"
    title = "Huffman tree"
    summary = "Scores the branches on one path: about one more for twice the words."
    formula = r"-\sum_{\text{left}}\ln\sigma(h\cdot u)-\sum_{\text{right}}\ln\sigma(-h\cdot u)"
    menu_place = 2
    roles = ("turn right", "turn left")
    short_roles = ("right", "left")
    headings = ("Branches turning right", "Branches turning left")
    directions = ("each right turn's", "each left turn's branch")
    rows_are_words = False
    why_two_tables = (
        "Hierarchical softmax needs two tables, since its second one holds the branches of a tree "
        "and not words."
    )
    row_name = "branch"
    probability_name = "σ"
    prediction = "{dot_product} is {score}, and σ({score}) = **{p}** is the chance of turning left."
    written_terms = staticmethod(logistic_terms)

    def __init__(self, settings: ObjectiveSettings, counts: np.ndarray) -> None:
        self.tree = build_tree(counts)
        self.n_rows = len(counts) - 1
        kept = counts * keep_probability(counts, settings.subsample)
        self.mean_depth = float(np.average(self.tree.depths, weights=kept))

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """The branches from the root to the target. A label is 1 where the path takes bit 0."""
        branches, bits = self.tree.path(target)
        return branches, np.float32(1) - bits

    @staticmethod
    def probabilities(scores: np.ndarray) -> np.ndarray:
        """The chance of turning left at each branch."""
        return sigmoid(scores)

    @staticmethod
    def losses(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        return logistic_loss(scores, labels)

    @staticmethod
    def gradient(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """∂loss/∂score = σ(score) − label."""
        return sigmoid(scores) - labels

    @staticmethod
    def rows_per_example(words: int, entropy: float, negatives: int) -> float:
        """The mean length of a Huffman path is just above the entropy."""
        return entropy

    @property
    def untrained_loss(self) -> float:
        return self.mean_depth * math.log(2)

    @staticmethod
    def describe(labels: np.ndarray, wrong: str) -> str:
        turns = ", ".join("left" if label else "right" for label in labels)
        return f"The way to it down a tree of all words is: {turns}."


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
    """Huffman coding: merge the two lightest nodes until one is left. `counts` must be falling."""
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
