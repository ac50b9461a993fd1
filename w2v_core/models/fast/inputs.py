"""The input layers in batches: a batch's hidden vectors, and the way back to the input rows."""

import numpy as np

from w2v_core.models.fast.batches import LARGEST_GROUP, Batch
from w2v_core.models.fast.rows import Rows
from w2v_core.models.fast.step import BatchedInputs, Examples, InputPlan
from w2v_core.models.fasttext import SubwordMean
from w2v_core.models.word2vec import InputLayer, Predictive
from w2v_core.text import ragged
from w2v_core.text.windows import window_weights

INTERLEAVE = 8  # CBOW takes centers 0, 8, 16…, then 1, 9, 17…, and so on
# A context word is only 1/n of a hidden vector, but all n take the whole gradient together.
CONTEXT_LOAD = 1 / 3


class BatchedCenterWord(BatchedInputs):
    """Skip-gram: h is the center word's vector, and it predicts each context word in turn.

    A batch pairs tokens only inside blocks of B, which makes a block's scores one small matrix
    product. Two tokens d apart fall into one block in (B − d)/B of the epochs, so their pair weighs
    B/(B − d) times the chance that the window reaches d. On average that is word2vec's gradient.
    """

    def __init__(self, settings: Predictive, layer: InputLayer) -> None:
        self.n_rows = layer.n_rows
        reach = window_weights(settings.window, settings.shrink_window)
        self.examples_per_center = self.lone_load = 2 * float(reach.sum())
        self.block = self.paired = 8 * int(np.ceil((self.examples_per_center + 2) / 8))
        distances = np.arange(1, settings.window + 1)
        by_distance = np.zeros(self.block, dtype=np.float32)
        by_distance[distances] = reach * self.block / (self.block - distances)
        positions = np.arange(self.block)
        self.band = by_distance[abs(positions[:, None] - positions)]  # (B, B)

    def block_examples(self, batch: Batch) -> Examples:
        """(n, B, B) weights: the band, but 0 between tokens of different sentences."""
        sentences = batch.cut(batch.chunk.sentences)
        weights = np.repeat(self.band[None], len(sentences), axis=0)
        broken = np.flatnonzero(sentences[:, 0] != sentences[:, -1])
        sentences = sentences[broken]
        weights[broken] = self.band * (sentences[:, :, None] == sentences[:, None, :])
        totals = weights.reshape(-1, self.block) @ np.ones(self.block, dtype=np.float32)
        return Examples(batch.cut(batch.chunk.ids), weights, totals)

    def plan(self, batch: Batch, random: np.random.Generator) -> InputPlan:
        """Every token of the batch is a center, and its h is its word's row."""
        examples = self.block_examples(batch)
        rows = Rows(examples.targets.ravel(), self.n_rows)
        return InputPlan(
            rows=rows,
            loads=rows.total(examples.totals),
            examples=examples,
            pairs=float(examples.totals.sum()),
            hidden=lambda vectors: vectors.take(rows.places, axis=0),
            updates=rows.scatter_add,
        )


class BatchedContextMean(BatchedInputs):
    """CBOW: h is the mean of the context's vectors, and it predicts the center word once."""

    block, paired = 32, 1
    examples_per_center = 1.0

    def __init__(self, settings: Predictive, layer: InputLayer) -> None:
        self.n_rows = layer.n_rows
        self.window = settings.window
        self.narrowest = 1 if settings.shrink_window else settings.window
        self.lone_load = CONTEXT_LOAD * (self.narrowest + self.window)

    def plan(self, batch: Batch, random: np.random.Generator) -> InputPlan:
        """Draw a radius for every center. Its h is the mean of the rows within that reach."""
        chunk = batch.chunk
        centers = batch.blocks[:, None] * self.block + np.arange(self.block)
        # A word learns from every center near it. Interleaved, they bring different negatives.
        centers = centers.reshape(-1, LARGEST_GROUP // INTERLEAVE, INTERLEAVE).mT.ravel()
        radii = random.integers(self.narrowest, self.window + 1, len(centers))
        room_left, room_right = chunk.room
        left = np.minimum(radii, room_left.take(centers))
        right = np.minimum(radii, room_right.take(centers))
        firsts = np.stack([centers - left, centers + 1], axis=1).ravel()
        contexts = ragged.spans(firsts, np.stack([left, right], axis=1).ravel())
        sizes = left + right
        rows = Rows(chunk.ids.take(contexts), self.n_rows, sizes)
        totals = (sizes > 0).astype(np.float32)
        return InputPlan(
            rows=rows,
            loads=CONTEXT_LOAD * np.bincount(rows.places),
            examples=Examples(chunk.ids.take(centers)[:, None], totals[:, None, None], totals),
            pairs=len(contexts),
            hidden=rows.means,
            updates=rows.scatter_add,
        )


class BatchedSubwordMean(BatchedCenterWord):
    """fastText: h is the mean of the center word's own row and its n-grams' rows."""

    def __init__(self, settings: Predictive, layer: SubwordMean) -> None:
        super().__init__(settings, layer)
        self.sizes, self.starts, self.uses = layer.sizes, layer.starts, layer.uses

    def plan(self, batch: Batch, random: np.random.Generator) -> InputPlan:
        """Skip-gram's plan for the batch's distinct words, each then the mean of its rows."""
        words = super().plan(batch, random)
        sizes = self.sizes.take(words.rows.ids)
        uses = self.uses.take(ragged.spans(self.starts.take(words.rows.ids), sizes))
        rows = Rows(uses, self.n_rows, sizes)
        ones = np.ones(len(sizes), dtype=np.float32)
        return InputPlan(
            rows=rows,
            loads=rows.total(np.repeat(words.loads, sizes)),
            examples=words.examples,
            pairs=words.pairs,
            hidden=lambda vectors: words.hidden(rows.means(vectors)),
            updates=lambda grads, rates: rows.scatter_add(words.updates(grads, ones), rates),
        )
