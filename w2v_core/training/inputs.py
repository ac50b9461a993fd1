"""What makes the hidden vector: the center word (skip-gram), or its context's mean (CBOW)."""

from collections.abc import Iterator

import numpy as np

from w2v_core.text import runs
from w2v_core.text.sampling import window_weights
from w2v_core.training.batches import LARGEST_GROUP, Batch
from w2v_core.training.parts import Guesses, InputPlan
from w2v_core.training.rows import Rows, equal_shares
from w2v_core.training.settings import Predictive, Tables

DEALT = 8  # CBOW takes a run of centers as every eighth, then the eighths after those, and so on
# A context word is only 1/n of a hidden vector, but all n take the whole error and move together.
CONTEXT_LOAD = 1 / 3


class WordRows:
    """An input table with one row a word."""

    def word_vectors(self, table: np.ndarray, n_words: int) -> np.ndarray:
        return table[:n_words].copy()

    def derived_tables(self, table: np.ndarray) -> Tables:
        return {}


class CenterWord(WordRows):
    """Skip-gram: h is the center word's vector, and it guesses each context word in turn.

    A batch pairs tokens only inside blocks of B, which makes a block's scores one small matrix
    product. Two tokens d apart fall into one block in (B − d)/B of the epochs, so their pair weighs
    B/(B − d) times the chance that the window reaches d. On average that is word2vec's gradient.
    """

    def __init__(self, settings: Predictive, n_words: int) -> None:
        self.n_rows = n_words
        reach = window_weights(settings.window, settings.shrink_window)
        self.guesses_a_center = 2 * float(reach.sum())
        self.block = 8 * int(np.ceil((self.guesses_a_center + 2) / 8))
        distances = np.arange(1, settings.window + 1)
        by_distance = np.zeros(self.block, dtype=np.float32)
        by_distance[distances] = reach * self.block / (self.block - distances)
        positions = np.arange(self.block)
        self.band = by_distance[abs(positions[:, None] - positions)]  # (B, B)

    def guesses(self, center: int, contexts: list[int]) -> Iterator[tuple[np.ndarray, int]]:
        """(input rows, target) for each context word: the center's one row guesses it."""
        inputs = np.array([center])
        for context in contexts:
            yield inputs, context

    def block_guesses(self, batch: Batch) -> Guesses:
        """(n, B, B) weights: the band, but 0 between tokens of different sentences."""
        sentences = batch.cut(batch.piece.sentences)
        weights = np.repeat(self.band[None], len(sentences), axis=0)
        broken = np.flatnonzero(sentences[:, 0] != sentences[:, -1])
        sentences = sentences[broken]
        weights[broken] = self.band * (sentences[:, :, None] == sentences[:, None, :])
        totals = weights.reshape(-1, self.block) @ np.ones(self.block, dtype=np.float32)
        return Guesses(batch.cut(batch.piece.ids), weights, totals)

    def plan(self, batch: Batch, random: np.random.Generator) -> InputPlan:
        """Every token of the batch is a center, and its h is its word's row."""
        guesses = self.block_guesses(batch)
        rows = Rows(guesses.targets.ravel(), self.n_rows)
        return InputPlan(
            rows=rows,
            loads=rows.total(guesses.totals),
            guesses=guesses,
            pairs=float(guesses.totals.sum()),
            hidden=lambda vectors: vectors.take(rows.places, axis=0),
            moves=lambda errors, rates: rows.spread(errors, rates.take(rows.places)),
        )


class ContextMean(WordRows):
    """CBOW: h is the mean of the context's vectors, and it guesses the center word once."""

    block = 32
    guesses_a_center = 1.0

    def __init__(self, settings: Predictive, n_words: int) -> None:
        self.n_rows = n_words
        self.window = settings.window
        self.narrowest = 1 if settings.shrink_window else settings.window

    def guesses(self, center: int, contexts: list[int]) -> Iterator[tuple[np.ndarray, int]]:
        """(input rows, target), once: the rows of all the context words guess the center."""
        if contexts:
            yield np.array(contexts), center

    def plan(self, batch: Batch, random: np.random.Generator) -> InputPlan:
        """Draw a radius for every center. Its h is the mean of the rows within that reach."""
        piece = batch.piece
        centers = batch.blocks[:, None] * self.block + np.arange(self.block)
        # A word learns from every center near it. Dealt apart, they bring different negatives.
        centers = centers.reshape(-1, LARGEST_GROUP // DEALT, DEALT).mT.ravel()
        radii = random.integers(self.narrowest, self.window + 1, len(centers))
        room_left, room_right = piece.room
        left = np.minimum(radii, room_left.take(centers))
        right = np.minimum(radii, room_right.take(centers))
        firsts = np.stack([centers - left, centers + 1], axis=1).ravel()
        contexts = runs.spans(firsts, np.stack([left, right], axis=1).ravel())
        sizes = left + right
        rows = Rows(piece.ids.take(contexts), self.n_rows, sizes)
        shares = equal_shares(sizes)
        totals = (sizes > 0).astype(np.float32)
        return InputPlan(
            rows=rows,
            loads=CONTEXT_LOAD * np.bincount(rows.places),
            guesses=Guesses(piece.ids.take(centers)[:, None], totals[:, None, None], totals),
            pairs=len(contexts),
            hidden=lambda vectors: rows.mix(vectors, shares),
            moves=lambda errors, rates: rows.spread(errors, rates.take(rows.places)),
        )
