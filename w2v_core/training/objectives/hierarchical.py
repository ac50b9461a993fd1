"""Hierarchical softmax: find the real word by yes-or-no choices down a Huffman tree.

loss = −Σ over the branches b on the target's path of log σ(±h·u_b),  + for bit 0, − for bit 1
"""

import math

import numpy as np

from w2v_core.training.huffman import build_tree
from w2v_core.training.objectives.blocks import fast_sigmoid
from w2v_core.training.parts import Gradient, Guesses, OutputPlan
from w2v_core.training.rows import Rows, ranges
from w2v_core.training.step import logistic_loss

TARGETS_A_STACK = 256  # few enough that their paths' vectors stay in the processor's cache


class HierarchicalSoftmax:
    softmax = False
    input_limit = 3.0
    output_limit = 4.0

    def __init__(self, counts: np.ndarray) -> None:
        self.tree = build_tree(counts)
        self.n_rows = len(counts) - 1
        self.untrained_loss = float(np.average(self.tree.depths, weights=counts)) * math.log(2)

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        branches, bits = self.tree.path(target)
        return branches, (1 - bits).astype(np.float32)

    def plan(self, guesses: Guesses, random: np.random.Generator) -> OutputPlan:
        """A block's hidden vectors are scored against the paths of all its targets, end to end.

        Paths differ in length. So the blocks are sorted by length and taken a stack at a time, each
        padded with weightless cells to the longest of its stack.
        """
        n_blocks, block = guesses.targets.shape
        depths = self.tree.depths.take(guesses.targets)
        order = depths.sum(axis=1).argsort(kind="stable")
        depths = depths.take(order, axis=0)
        lengths = depths.sum(axis=1)
        stack = max(1, TARGETS_A_STACK // block)
        longest = lengths.take((np.arange(n_blocks) // stack + 1) * stack - 1, mode="clip")

        # A block has a run of cells for each target, then a run of padding.
        firsts = guesses.targets.take(order, axis=0) * self.tree.branches.shape[1]
        runs = np.column_stack([depths, longest - lengths]).ravel()
        cells, starts = ranges(np.pad(firsts, ((0, 0), (0, 1))).ravel(), runs)
        starts = starts[:: block + 1].copy()
        weights = np.pad(guesses.weights.take(order, axis=0), ((0, 0), (0, 1), (0, 0)))
        totals = np.repeat(weights.sum(axis=2), runs)
        weights = np.repeat(weights.reshape(-1, block), runs, axis=0)  # (cells, B)
        labels = 1 - self.tree.bits.take(cells, mode="wrap")[:, None].astype(np.float32)
        branches = self.tree.branches.take(cells, mode="wrap").astype(np.intp)
        rows = Rows(branches, self.n_rows, starts if block == 1 else None)

        def gradient(hidden: np.ndarray, vectors: np.ndarray, rates: np.ndarray) -> Gradient:
            blocks = hidden.reshape(n_blocks, block, -1).take(order, axis=0)
            errors, scores, g = np.empty_like(blocks), np.empty_like(weights), weights.copy()
            moves = np.empty((len(cells), hidden.shape[1]), np.float32) if block > 1 else None
            for first in range(0, n_blocks, stack):
                some = slice(first, first + stack)
                along = slice(starts[first], starts[min(first + stack, n_blocks)])
                shape = (len(blocks[some]), longest[first], -1)
                paths = vectors.take(rows.places[along], axis=0).reshape(shape)  # (n, L, D)
                np.matmul(paths, blocks[some].mT, out=scores[along].reshape(shape))
                g[along] *= labels[along] - fast_sigmoid(scores[along])
                errors[order[some]] = g[along].reshape(shape).mT @ paths
                if moves is not None:
                    np.matmul(
                        g[along].reshape(shape), blocks[some], out=moves[along].reshape(shape)
                    )

            cell_rates = rates.take(rows.places)
            if moves is None:  # with one vector a block, g·h and its sum are one sparse product
                summed = rows.spread(blocks[:, 0], g[:, 0] * cell_rates)
            else:
                summed = rows.spread(moves, cell_rates)
            return Gradient(
                errors.reshape(hidden.shape),
                summed,
                lambda: float((weights * logistic_loss(scores, labels)).sum()),
            )

        return OutputPlan(rows, rows.total(totals), gradient)
