"""word2vec's input layers in batches: a batch's hidden vectors, and the way back to the rows."""

from collections.abc import Iterator

import numpy as np

from w2v_core.models.fast.batches import LARGEST_GROUP, Batches
from w2v_core.models.fast.rows import Rows
from w2v_core.models.fast.step import BatchedInputs, Examples, InputPlan, Rates
from w2v_core.models.word2vec import InputLayer, Predictive
from w2v_core.text import ragged
from w2v_core.text.windows import window_weights

INTERLEAVE = 8  # CBOW takes centers 0, 8, 16…, then 1, 9, 17…, and so on
GROUPS_MET = 4  # by a CBOW word, at least: the centers near it are dealt among so many
# A context word is only 1/n of a hidden vector, but all n take the whole gradient together.
CONTEXT_LOAD = 1 / 3


class BatchedCenterWord(BatchedInputs):
    """Skip-gram: h is the center word's vector, and it predicts each context word in turn.

    A batch pairs tokens only inside blocks of B, which makes a block's scores one small matrix
    product. Two tokens d apart fall into one block in (B − d)/B of the epochs, so their pair weighs
    B/(B − d) times the chance that the window reaches d. On average that is word2vec's gradient.
    """

    largest_group = LARGEST_GROUP

    def __init__(self, settings: Predictive, layer: InputLayer) -> None:
        reach = window_weights(settings.window, settings.shrink_window)
        self.examples_per_center = self.lone_load = 2 * float(reach.sum())
        self.negatives_factor = self.examples_per_center / 2  # half of what it meets pair by pair
        self.block = self.paired = 8 * int(np.ceil((self.examples_per_center + 2) / 8))
        distances = np.arange(1, settings.window + 1)
        by_distance = np.zeros(self.block, dtype=np.float32)
        by_distance[distances] = reach * self.block / (self.block - distances)
        positions = np.arange(self.block)
        self.band = by_distance[abs(positions[:, None] - positions)]  # (B, B)

    def block_examples(self, batches: Batches) -> Examples:
        """(n, B, B) weights: the band, but 0 between tokens of different sentences."""
        sentences = batches.cut(batches.chunk.sentences)
        weights = np.repeat(self.band[None], len(sentences), axis=0)
        broken = np.flatnonzero(sentences[:, 0] != sentences[:, -1])
        sentences = sentences[broken]
        weights[broken] = self.band * (sentences[:, :, None] == sentences[:, None, :])
        totals = weights.reshape(-1, self.block) @ np.ones(self.block, dtype=np.float32)
        return Examples(batches.cut(batches.chunk.ids), weights, totals, totals, batches.starts)

    def plan(
        self, batches: Batches, rates: Rates, random: np.random.Generator
    ) -> tuple[Examples, Iterator[InputPlan]]:
        """Every token is a center, and its h is its word's row."""
        examples = self.block_examples(batches)
        rows = Rows.of(examples.targets.ravel(), batches.starts)
        sums = rows.sums(rates(rows.total(examples.totals)))
        return examples, map(InputPlan, rows.batch_ids(), rows.copies(), sums)


class BatchedContextMean(BatchedInputs):
    """CBOW: h is the mean of the context's vectors, and it predicts the center word once."""

    block, paired = 32, 1
    examples_per_center = 1.0
    largest_group = LARGEST_GROUP // GROUPS_MET

    def __init__(self, settings: Predictive, layer: InputLayer) -> None:
        self.window = settings.window
        self.narrowest = 1 if settings.shrink_window else settings.window
        contexts = self.narrowest + self.window  # on average; a word is in as many windows
        self.lone_load = CONTEXT_LOAD * contexts
        self.negatives_factor = contexts / GROUPS_MET  # so it meets as many as one by one

    def plan(
        self, batches: Batches, rates: Rates, random: np.random.Generator
    ) -> tuple[Examples, Iterator[InputPlan]]:
        """Draw a radius for every center. Its h is the mean of the rows within that reach."""
        chunk, block, window = batches.chunk, self.block, self.window
        # Each block, with a window's width of tokens on either side
        near = (batches.blocks[:, None] * block + np.arange(-window, block + window)).ravel()
        width, words = block + 2 * window, chunk.ids.take(near, mode="clip")
        centers = np.arange(window, len(near), width)[:, None] + np.arange(block)
        # A word learns from every center near it. Interleaved, they bring different negatives.
        centers = centers.reshape(-1, LARGEST_GROUP // INTERLEAVE, INTERLEAVE).mT.ravel()
        radii = random.integers(self.narrowest, window + 1, len(centers))
        in_chunk = near.take(centers)
        left, right = (np.minimum(radii, room.take(in_chunk)) for room in chunk.room)
        firsts = np.stack([centers - left, centers + 1], axis=1).ravel()
        contexts = ragged.spans(firsts, np.stack([left, right], axis=1).ravel())
        sizes = left + right
        rows = Rows.of(words, batches.starts // block * width).in_runs(
            contexts, sizes, batches.starts
        )
        sums = rows.sums(rates(CONTEXT_LOAD * rows.total()))
        totals = (sizes > 0).astype(np.float32)
        examples = Examples(
            words.take(centers)[:, None], totals[:, None, None], totals, sizes, batches.starts
        )
        return examples, map(InputPlan, rows.batch_ids(), rows.means(), sums)
