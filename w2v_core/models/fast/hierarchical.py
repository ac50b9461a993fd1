"""Hierarchical softmax in batches: the targets' Huffman paths, laid out as small matrices.

Paths overlap: all begin at the root, and neighboring leaves share nearly everything. So a block
lists each branch once, however many of its targets pass it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from w2v_core.models.fast.rows import Rows, sigmoid_of_minus, weighted_sums
from w2v_core.models.fast.step import (
    BatchedInputs,
    BatchedObjective,
    BatchGradient,
    Examples,
    OutputPlan,
    Rates,
    RunShape,
)
from w2v_core.models.objectives.base import logistic_loss
from w2v_core.models.objectives.hierarchical import HierarchicalSoftmax, HuffmanTree
from w2v_core.models.word2vec import Predictive
from w2v_core.text import ragged

LONE_EXAMPLES_PER_BLOCK = 16
TARGETS_PER_STACK = 1024


@dataclass(frozen=True, eq=False)
class Stack:
    """n blocks, each of B hidden vectors and L branches. Shorter ones are padded, at no weight."""

    hiddens: np.ndarray  # (n, B) which of the batch's hidden vectors
    branches: np.ndarray  # (n, L)
    passing: np.ndarray  # (n, B, L) the weight of a vector's examples that pass a branch
    rightward: np.ndarray  # (n, B, L) the part of it with label 0


class Paths:
    """The tree's paths as binary codes, from which a batch's `Stack`s are made."""

    def __init__(self, tree: HuffmanTree) -> None:
        self.tree = tree
        self.width = tree.bits.shape[1]
        # A word's bits as one number, root first. Sorting by it orders the leaves left to right.
        wide_enough = np.int32 if self.width < 32 else np.int64
        self.codes: np.ndarray = np.zeros(len(tree.depths), dtype=wide_enough)
        for level in range(self.width):
            self.codes = 2 * self.codes + tree.bits[:, level] * (level < tree.depths)

    def stacks(self, examples: Examples) -> Iterator[Stack]:
        """Blocks with about as many branches are stacked together, so that little is padding."""
        hiddens, targets, weights = self.blocks(examples)
        codes = self.codes.take(targets)
        words, levels, starts = self.branches_passed(targets, codes)
        branches = self.tree.branches.take(words * self.width + levels).astype(np.intp)
        # Cut short just below a branch, the code of a word that passes it is `lefts` or one more.
        cuts = (self.width - 1 - levels).astype(codes.dtype)
        lefts = self.codes.take(words) >> cuts & ~1

        lengths = np.diff(starts)
        by_length = lengths.argsort(kind="stable")
        for some in np.array_split(by_length, -(-targets.size // TARGETS_PER_STACK)):
            along = np.arange(lengths[some[-1]])
            real = along < lengths[some, None]
            cells = (starts[some, None] + along) * real
            ways = codes[some, :, None] >> cuts.take(cells)[:, None]
            ways -= np.where(real, lefts.take(cells), -2)[:, None]
            rightward = weighted_sums(weights[some], (ways == 1).astype(np.float32))
            passing = weighted_sums(weights[some], (ways == 0).astype(np.float32)) + rightward
            yield Stack(hiddens[some], branches.take(cells), passing, rightward)

    def blocks(self, examples: Examples) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Hidden vectors (n, B), targets (n, B) and weights (n, B, B).

        CBOW's lone examples can go in any block, so neighbors in the tree go together. Each vector
        has only its own target, so those weights are (n, B, 1).
        """
        hiddens: np.ndarray
        if examples.targets.shape[1] > 1:
            hiddens = np.arange(examples.targets.size).reshape(examples.targets.shape)
            return hiddens, examples.targets, examples.weights
        targets = examples.targets.ravel()
        hiddens = self.codes.take(targets).argsort().reshape(-1, LONE_EXAMPLES_PER_BLOCK)
        return hiddens, targets.take(hiddens), examples.totals.take(hiddens)[:, :, None]

    def branches_passed(
        self, targets: np.ndarray, codes: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each block's branches, as a word that passes it and its level; and where blocks begin.

        Taken left to right, a leaf adds the branches below where it parts from the one before.
        """
        ordered = np.take_along_axis(targets, codes.argsort(axis=1), axis=1)
        codes, depths = self.codes.take(ordered), self.tree.depths.take(ordered)
        differing_bits = np.frexp(codes[:, 1:] ^ codes[:, :-1])[1]
        shared = np.zeros_like(depths)
        shared[:, 1:] = np.minimum(self.width - differing_bits + 1, depths[:, 1:])
        added = depths - shared
        levels = ragged.spans(shared.ravel(), added.ravel())
        return np.repeat(ordered, added.ravel()), levels, ragged.starts_of(added.sum(axis=1))


class BatchedHierarchicalSoftmax(BatchedObjective):
    input_limit = 1.0
    output_limit = 12.0

    def __init__(
        self, settings: Predictive, plain: HierarchicalSoftmax, inputs: BatchedInputs
    ) -> None:
        self.paths = Paths(plain.tree)
        # The more targets, the more branches they share; most of all lone ones, which are sorted.
        self.largest_batch = 16384 if inputs.paired == 1 else 8192

    def plan(
        self, examples: Examples, rates: Rates, random: np.random.Generator
    ) -> Iterator[OutputPlan]:
        """One batch's plan is large, so each is made when it is needed."""
        return (self.plan_with(batch, rates) for batch in examples.split())

    def plan_with(self, examples: Examples, rates: Rates) -> OutputPlan:
        """A block's hidden vectors are scored against every branch that any of its targets passes.

        A cell's g is Σ weight·(label − σ) over those examples, which is
        `passing`·σ(−s) − `rightward`.
        """
        stacks = list(self.paths.stacks(examples))
        uses = np.concatenate([stack.branches.ravel() for stack in stacks])
        rows = Rows.of(uses, np.array([0, len(uses)]))
        loads = np.concatenate([stack.passing.sum(axis=1).ravel() for stack in stacks])
        ends = np.cumsum([stack.branches.size for stack in stacks])
        (sums,) = rows.sums(rates(rows.total(loads)))

        def gradient(hidden: np.ndarray, vectors: np.ndarray) -> BatchGradient:
            gradients, all_scores = np.empty_like(hidden), []
            updates = np.empty((ends[-1], hidden.shape[1]), dtype=np.float32)
            for stack, end in zip(stacks, ends, strict=True):
                uses, shape = slice(end - stack.branches.size, end), stack.branches.shape
                blocks = hidden.take(stack.hiddens, axis=0)  # (n, B, D)
                branches = updates[uses].reshape(*shape, -1)  # (n, L, D), later their updates
                vectors.take(rows.places[uses].reshape(shape), axis=0, out=branches, mode="clip")
                scores = blocks @ branches.mT  # (n, B, L)
                g = sigmoid_of_minus(scores, stack.passing)
                g -= stack.rightward
                gradients[stack.hiddens] = g @ branches
                np.matmul(g.mT, blocks, out=branches)
                all_scores.append(scores)

            def loss() -> float:  # −log σ(−s) is −log σ(s) + s
                return sum(
                    float(
                        (stack.passing * logistic_loss(scores, 1) + stack.rightward * scores).sum()
                    )
                    for stack, scores in zip(stacks, all_scores, strict=True)
                )

            return BatchGradient(gradients, sums(updates), loss)

        return OutputPlan(rows.ids, gradient)

    def work(self, shape: RunShape) -> dict[str, float]:
        depth = np.log2(shape.words)
        branches = min(shape.words, max(shape.targets, 2) * depth / 2)  # that a block's paths pass
        return {
            "tree leaf": shape.words,
            "tree batch": shape.batches,
            "branch score": shape.tokens * branches,
            "branch number": shape.tokens * depth * shape.dim,
            "product number": shape.tokens * branches * (shape.dim + shape.targets),
        }

    def extra_bytes(self, words: int) -> float:
        return 30e6
