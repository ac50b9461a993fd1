"""fastText's input layer in batches. A word has some twenty rows, so this is most of its work."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from w2v_core.models.fast.batches import Batches
from w2v_core.models.fast.inputs import BatchedCenterWord
from w2v_core.models.fast.rows import Linear, Rows
from w2v_core.models.fast.step import Examples, InputPlan, Rates
from w2v_core.models.fasttext import SubwordMean
from w2v_core.models.word2vec import Predictive
from w2v_core.text import ragged


class BatchedSubwordMean(BatchedCenterWord):
    """h is the mean of the center word's own row and its n-grams' rows."""

    most_in_flight = 16384  # with more, so many shared rows are slowed that analogies suffer

    def __init__(self, settings: Predictive, layer: SubwordMean) -> None:
        super().__init__(settings, layer)
        self.sizes, self.starts, self.uses = layer.sizes, layer.starts, layer.uses

    def plan(
        self, batches: Batches, rates: Rates, random: np.random.Generator
    ) -> tuple[Examples, Iterator[InputPlan]]:
        """Skip-gram's plan for each batch's n distinct words, each then the mean of its rows.

        That second part is large, so it is made when it is needed, and stays in the cache.
        """
        examples = self.block_examples(batches)
        words = Rows.of(examples.targets.ravel(), batches.starts)

        def plan_one(ids: np.ndarray, loads: np.ndarray, copies: Linear, sums: Linear) -> InputPlan:
            sizes = self.sizes.take(ids)
            uses = self.uses.take(ragged.spans(self.starts.take(ids), sizes))
            rows, parts = incidence(uses, sizes)
            # Both matrices have the same cells, so only their weights need setting.
            means = parts.T
            means.data = (1 / sizes.astype(np.float32)).take(parts.indices)
            parts.data = rates(subword_loads(parts, means, loads)).repeat(np.diff(parts.indptr))
            return InputPlan(
                rows, lambda vectors: copies(means @ vectors), lambda moves: parts @ sums(moves)
            )

        loads = np.split(words.total(examples.totals).astype(np.float32), words.first_ids[1:-1])
        sums = words.sums(np.ones(len(words.ids), np.float32))
        return examples, map(plan_one, words.batch_ids(), loads, words.copies(), sums)


def incidence(uses: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, sparse.csr_array]:
    """From n words' runs of rows: the r distinct rows, and (r, n) ones where a word uses a row.

    A (row, word) pair is packed into the smallest integer that holds it, which sorts fastest.
    """
    bits = (len(sizes) - 1).bit_length()
    kind = np.min_scalar_type(int(uses.max()) + 1 << bits)
    pairs = uses.astype(kind) << bits | np.arange(len(sizes), dtype=kind).repeat(sizes)
    pairs.sort()
    rows, words = pairs >> bits, (pairs & 2**bits - 1).astype(np.int32)
    starts = np.flatnonzero(np.r_[True, rows[1:] != rows[:-1], True]).astype(np.int32)
    cells = (np.ones(len(words), np.float32), words, starts)
    distinct = rows.take(starts[:-1]).astype(np.intp)
    return distinct, sparse.csr_array(cells, (len(distinct), len(sizes)))


def subword_loads(parts: sparse.csr_array, means: sparse.sparray, loads: np.ndarray) -> np.ndarray:
    """From words' (n,) loads to rows' (r,), by their `incidence` and the words' (n, r) `means`.

    A row such as `ed>` has the load of all its words, but is a small part of each. What can
    overshoot is a word, which feels the mean load of its rows. So a row's load counts only up to
    the most that any of its words feels. No word then passes twice the limit.
    """
    totals = parts @ loads
    felt = means @ totals
    return np.minimum(totals, np.maximum.reduceat(felt.take(parts.indices), parts.indptr[:-1]))
