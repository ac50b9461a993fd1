"""Hierarchical softmax: find the real word by yes-or-no choices down a Huffman tree.

loss = −Σ over the branches b on the target's path of log σ(±h·u_b),  + for bit 0, − for bit 1
"""

import math

import numpy as np

from w2v_core.training.huffman import build_tree
from w2v_core.training.objectives.blocks import dot_products, fast_sigmoid
from w2v_core.training.parts import Gradient, Guesses, OutputPlan
from w2v_core.training.rows import Rows, ranges
from w2v_core.training.step import logistic_loss

TARGETS_AT_ONCE = 256  # few enough that their paths' vectors stay in the processor's cache


class HierarchicalSoftmax:
    softmax = False
    slope = 0.25

    def __init__(self, counts: np.ndarray) -> None:
        self.tree = build_tree(counts)
        self.n_rows = len(counts) - 1
        self.scores_a_guess = float(np.average(self.tree.depths, weights=counts))
        self.untrained_loss = self.scores_a_guess * math.log(2)

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        branches, bits = self.tree.path(target)
        return branches, (1 - bits).astype(np.float32)

    def plan(self, guesses: Guesses, random: np.random.Generator) -> OutputPlan:
        """A block's hidden vectors are scored against the paths of all its targets, end to end."""
        n_blocks, block = guesses.targets.shape
        targets = guesses.targets.ravel()
        depths = self.tree.depths.take(targets)
        cells, starts = ranges(targets * self.tree.branches.shape[1], depths)
        labels = (1 - self.tree.bits.take(cells)).astype(np.float32)
        rows = Rows(self.tree.branches.take(cells).astype(np.intp), self.n_rows)
        owners = np.repeat(np.arange(len(targets)), depths)  # whose path each use is on
        loads = rows.total(guesses.totals.take(owners))
        if block == 1:
            rows.starts = starts

        def one_target(hidden: np.ndarray, vectors: np.ndarray, rates: np.ndarray) -> Gradient:
            scores = np.empty(len(cells), dtype=np.float32)
            for first in range(0, len(cells), 2048):
                some = slice(first, first + 2048)
                np.vecdot(
                    vectors.take(rows.places[some], axis=0),
                    hidden.take(owners[some], axis=0),
                    out=scores[some],
                )
            weights = guesses.totals.take(owners)
            g = weights * (labels - fast_sigmoid(scores))
            return Gradient(
                rows.mix(vectors, g),
                rows.spread(hidden, g * rates.take(rows.places)),
                lambda: float(weights @ logistic_loss(scores, labels)),
            )

        def many_targets(hidden: np.ndarray, vectors: np.ndarray, rates: np.ndarray) -> Gradient:
            firsts, lengths = starts[:-1:block], np.diff(starts[::block])
            along = np.arange(lengths.max())
            real = along < lengths[:, None]  # (n, L): shorter blocks are padded
            uses = np.where(real, firsts[:, None] + along, 0)
            weights = guesses.weights.reshape(-1, block).take(owners.take(uses), axis=0)
            weights *= real[:, :, None]
            blocks = hidden.reshape(n_blocks, block, -1)
            paths = vectors.take(rows.places.take(uses), axis=0)  # (n, L, D)
            scores = dot_products(paths, blocks)  # (n, L, B)
            wanted = labels.take(uses)[:, :, None]
            g = weights * (wanted - fast_sigmoid(scores))
            errors = (g.mT @ paths).reshape(hidden.shape)
            moves = np.matmul(g, blocks, out=paths).reshape(real.size, -1)
            rows.starts = np.append(0, real.cumsum()).astype(np.int32)
            return Gradient(
                errors,
                rows.spread(moves, rates.take(rows.places)),
                lambda: float((weights * logistic_loss(scores, wanted)).sum()),
            )

        return OutputPlan(rows, loads, one_target if block == 1 else many_targets)
