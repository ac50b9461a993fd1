"""Hierarchical softmax: find the real word by yes-or-no choices down a Huffman tree.

loss = −Σ over the branches b on the target's path of log σ(±h·u_b),  + for bit 0, − for bit 1
"""

import math

import numpy as np

from w2v_core.text.sampling import keep_probability
from w2v_core.training.huffman import build_tree
from w2v_core.training.objectives.blocks import dot_products, fast_sigmoid
from w2v_core.training.objectives.paths import Paths
from w2v_core.training.parts import Gradient, Guesses, OutputPlan
from w2v_core.training.rows import Rows
from w2v_core.training.step import logistic_loss


class HierarchicalSoftmax:
    softmax = False
    input_limit = 1.0
    output_limit = 12.0
    largest_batch = 8192  # the more targets, the more branches they share

    def __init__(self, counts: np.ndarray, subsample: float) -> None:
        self.tree = build_tree(counts)
        self.paths = Paths(self.tree)
        self.n_rows = len(counts) - 1
        guessed = counts * keep_probability(counts, subsample)
        self.untrained_loss = float(np.average(self.tree.depths, weights=guessed)) * math.log(2)

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """The branches from the root to the target. A label is 1 where the path takes bit 0."""
        branches, bits = self.tree.path(target)
        return branches, (1 - bits).astype(np.float32)

    def plan(self, guesses: Guesses, random: np.random.Generator) -> OutputPlan:
        """A block's hidden vectors are scored against every branch that any of its targets passes.

        A cell's g is Σ weight·(label − σ) over those guesses, which is `labeled` − `passing`·σ.
        """
        stacks = list(self.paths.stacks(guesses))
        rows = Rows(np.concatenate([stack.branches.ravel() for stack in stacks]), self.n_rows)
        loads = np.concatenate([stack.passing.sum(axis=1).ravel() for stack in stacks])
        ends = np.cumsum([stack.branches.size for stack in stacks])

        def gradient(hidden: np.ndarray, vectors: np.ndarray, rates: np.ndarray) -> Gradient:
            errors, all_scores = np.empty_like(hidden), []
            moves = np.empty((ends[-1], hidden.shape[1]), dtype=np.float32)
            for stack, end in zip(stacks, ends, strict=True):
                uses, shape = slice(end - stack.branches.size, end), stack.branches.shape
                blocks = hidden.take(stack.guessers, axis=0)  # (n, B, D)
                branches = moves[uses].reshape(*shape, -1)  # (n, L, D); their moves replace them
                vectors.take(rows.places[uses].reshape(shape), axis=0, out=branches, mode="clip")
                scores = dot_products(blocks, branches)  # (n, B, L)
                g = stack.labeled - stack.passing * fast_sigmoid(scores)
                errors[stack.guessers] = g @ branches
                np.matmul(g.mT, blocks, out=branches)
                all_scores.append(scores)

            def loss() -> float:  # −log σ(s) is −log σ(−s) − s
                return sum(
                    float((stack.passing * logistic_loss(scores, 0) - stack.labeled * scores).sum())
                    for stack, scores in zip(stacks, all_scores, strict=True)
                )

            return Gradient(errors, rows.spread(moves, rates.take(rows.places)), loss)

        return OutputPlan(rows, rows.total(loads), gradient)
