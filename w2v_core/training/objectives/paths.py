"""The Huffman paths of a batch's targets, laid out as small matrices.

Paths overlap: all begin at the root, and neighboring leaves share nearly everything. So a block
lists each branch once, however many of its targets pass it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from w2v_core.text import runs
from w2v_core.training.huffman import HuffmanTree
from w2v_core.training.parts import Guesses

LONE_GUESSES_A_BLOCK = 8
TARGETS_A_STACK = 1024


@dataclass(frozen=True, eq=False)
class Stack:
    """n blocks, each of B hidden vectors and L branches. Shorter ones are padded, at no weight."""

    guessers: np.ndarray  # (n, B) which of the batch's hidden vectors
    branches: np.ndarray  # (n, L)
    passing: np.ndarray  # (n, B, L) the weight of a vector's guesses that pass a branch
    labeled: np.ndarray  # (n, B, L) the part of it with label 1


class Paths:
    def __init__(self, tree: HuffmanTree) -> None:
        self.tree = tree
        self.width = tree.bits.shape[1]
        # A word's bits as one number, root first. Sorting by it orders the leaves left to right.
        wide_enough = np.int32 if self.width < 32 else np.int64
        self.codes: np.ndarray = np.zeros(len(tree.depths), dtype=wide_enough)
        for level in range(self.width):
            self.codes = 2 * self.codes + tree.bits[:, level] * (level < tree.depths)

    def stacks(self, guesses: Guesses) -> Iterator[Stack]:
        """Blocks with about as many branches are stacked together, so that little is padding."""
        guessers, targets, weights = self.blocks(guesses)
        codes = self.codes.take(targets)
        words, levels, starts = self.branches_passed(targets, codes)
        branches = self.tree.branches.take(words * self.width + levels).astype(np.intp)
        # Cut short just below a branch, the code of a word that passes it is `lefts` or one more.
        cuts = (self.width - 1 - levels).astype(codes.dtype)
        lefts = self.codes.take(words) >> cuts & ~1

        lengths = np.diff(starts)
        by_length = lengths.argsort(kind="stable")
        for some in np.array_split(by_length, -(-targets.size // TARGETS_A_STACK)):
            along = np.arange(lengths[some[-1]])
            real = along < lengths[some, None]
            cells = (starts[some, None] + along) * real
            ways = codes[some, :, None] >> cuts.take(cells)[:, None]
            ways -= np.where(real, lefts.take(cells), -2)[:, None]
            labeled = weights[some] @ (ways == 0).astype(np.float32)
            passing = weights[some] @ (ways == 1).astype(np.float32) + labeled
            yield Stack(guessers[some], branches.take(cells), passing, labeled)

    def blocks(self, guesses: Guesses) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Guessers (n, B), targets (n, B) and weights (n, B, B). CBOW's lone guesses can go in any
        block, so they are put with those whose targets are their neighbors in the tree."""
        guessers: np.ndarray
        if guesses.targets.shape[1] > 1:
            guessers = np.arange(guesses.targets.size).reshape(guesses.targets.shape)
            return guessers, guesses.targets, guesses.weights
        targets = guesses.targets.ravel()
        guessers = self.codes.take(targets).argsort().reshape(-1, LONE_GUESSES_A_BLOCK)
        diagonal = np.eye(LONE_GUESSES_A_BLOCK, dtype=np.float32)
        return guessers, targets.take(guessers), guesses.totals.take(guessers)[:, None] * diagonal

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
        levels = runs.spans(shared.ravel(), added.ravel())
        return np.repeat(ordered, added.ravel()), levels, runs.starts_of(added.sum(axis=1))
