"""GloVe in minibatches. The count matrix is cut into tiles, and each step fits one tile.

Words go to groups round-robin, so every group has its share of common and rare words, and a tile
(one group's rows, another's columns) is a stratified sample of the matrix. Its rows fit in the
processor's cache, and AdaGrad updates each of them once a tile, not once a cell.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from w2v_core.errors import InputError, Stop
from w2v_core.model import Model, Source
from w2v_core.models.count_based import CountMonitor
from w2v_core.models.glove import (
    GloVe,
    adagrad,
    cell_weight,
    glove_counts,
    initial_rows,
    named_tables,
)
from w2v_core.models.monitor import DIVERGED_LOSS, FRAME_WORDS, WORST_FINAL_LOSS, OnProgress
from w2v_core.settings import Tables
from w2v_core.text import ragged
from w2v_core.text.vocabulary import Stream
from w2v_core.threads import OnFraction

CELLS_AT_ONCE = 512  # so that the gathered rows stay in the processor's cache
FEW_CELLS = 16  # are summed sooner than scipy can set up a matrix of them
MOST_FRAMES = 20
COUNTING_EPOCHS = 1.5  # counting takes about as long as this many epochs
LEAST_UNTRAINED_LOSS = 0.01  # where every count is 1, every target is 0 and so is the first loss


class Tile(NamedTuple):
    words: slice
    contexts: slice
    counts: sparse.csr_array


def n_groups(words: int) -> int:
    """How many groups the words go to. There is a tile for every two of them."""
    return max(4, round(math.sqrt(words) / 6))


def train_glove(
    stream: Stream, settings: GloVe, source: Source, on_progress: OnProgress | None
) -> Model:
    """Count once, then fit w·c + b + b' to ln X. A stopped run comes back as it stands."""
    size = len(stream.vocabulary)
    groups = np.arange(size) % n_groups(size)
    by_group = np.argsort(groups, kind="stable")  # the word in each row
    places = np.argsort(by_group).astype(np.int32)  # the row of each word
    rows = initial_rows(settings, size).take(by_group, axis=1)

    def keep_frame(epochs_done: int) -> None:
        monitor.frames[epochs_done] = rows[:, places[:FRAME_WORDS], :-1].sum(axis=0)

    def tables() -> Tables:
        return named_tables(rows.take(places, axis=1))

    monitor = CountMonitor(stream, settings, source, on_progress, tables)
    keep_frame(0)
    counted = COUNTING_EPOCHS / (COUNTING_EPOCHS + settings.epochs)
    try:
        counts = glove_counts(stream, settings, monitor.stage(0, 0.8 * counted), places)
        tiles = cut_into_tiles(counts, np.bincount(groups), monitor.stage(0.8 * counted, counted))
        del counts
        with np.errstate(all="ignore"):  # overflow is divergence, which is checked for
            _fit(rows, tiles, settings, monitor, monitor.stage(counted, 1), keep_frame)
        monitor.report(1)
    except Stop:
        return monitor.model(stopped=True)
    return monitor.model()


def cut_into_tiles(
    counts: sparse.csr_array, sizes: np.ndarray, on_progress: OnFraction
) -> list[Tile]:
    """The tiles of a symmetric matrix that are not empty. `sizes` are those of the groups."""
    spans = [slice(*ends) for ends in pairwise([0, *np.cumsum(sizes).tolist()])]
    tiles = []
    for done, contexts in enumerate(spans):
        on_progress(done / len(spans))
        band = counts[contexts].T.tocsr()  # By symmetry, these are the columns `contexts`.
        tiles += [Tile(words, contexts, band[words]) for words in spans]
    return [tile for tile in tiles if tile.counts.nnz]


def tile_step(
    words: np.ndarray, contexts: np.ndarray, counts: sparse.csr_array, x_max: float, alpha: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The sum of `cell_step` over a tile's stored cells: the loss, and both tables' gradients.

    words (m, D + 1), contexts (n, D + 1), counts (m, n). With E the sparse matrix of weighted
    residuals, the vectors' gradients are E·C and Eᵀ·W.
    """
    rows = np.repeat(np.arange(len(words)), np.diff(counts.indptr))
    columns = counts.indices.astype(np.intp)
    words_1, contexts_1 = words.copy(), contexts.copy()
    words_1[:, -1] = contexts_1[:, -1] = 1  # what a bias is multiplied by

    residuals = np.empty(counts.nnz, words.dtype)
    for some in ragged.blocks(counts.nnz, CELLS_AT_ONCE):
        residuals[some] = np.vecdot(words.take(rows[some], 0), contexts_1.take(columns[some], 0))
    residuals += contexts[:, -1].take(columns) - np.log(counts.data)

    weighted = cell_weight(counts.data, x_max, alpha) * residuals
    loss = float(weighted @ residuals) / 2
    if counts.nnz > FEW_CELLS:
        matrix = sparse.csr_array((weighted, counts.indices, counts.indptr), counts.shape)
        return loss, matrix @ contexts_1, matrix.T @ words_1
    word_gradient = np.zeros(words.shape, weighted.dtype)
    context_gradient = np.zeros(contexts.shape, weighted.dtype)
    np.add.at(word_gradient, rows, weighted[:, None] * contexts_1.take(columns, 0))
    np.add.at(context_gradient, columns, weighted[:, None] * words_1.take(rows, 0))
    return loss, word_gradient, context_gradient


def _fit(
    rows: np.ndarray,
    tiles: list[Tile],
    settings: GloVe,
    monitor: CountMonitor,
    on_progress: OnFraction,
    keep_frame: Callable[[int], None],
) -> None:
    """Each epoch takes the tiles in a new order, and one AdaGrad step on each."""
    random = np.random.default_rng([settings.seed, 2])
    shape, rate = (settings.x_max, settings.weight_exponent), settings.learning_rate
    (words, contexts), (word_squares, context_squares) = rows, np.ones_like(rows)
    cells = sum(tile.counts.nnz for tile in tiles)
    stored = (tile.counts.data for tile in tiles)
    untrained = sum(float(cell_weight(x, *shape) @ np.log(x) ** 2) for x in stored) / 2 / cells
    untrained = max(untrained, LEAST_UNTRAINED_LOSS)

    for epoch in range(settings.epochs):
        monitor.epoch, total = epoch, 0.0
        for done, number in enumerate(random.permutation(len(tiles))):
            on_progress((epoch + done / len(tiles)) / settings.epochs)
            i, j, counts = tiles[number]
            loss, word_gradient, context_gradient = tile_step(words[i], contexts[j], counts, *shape)
            total += loss / cells
            _check(total, DIVERGED_LOSS * untrained, rate)
            adagrad(words[i], word_squares[i], word_gradient, rate)
            adagrad(contexts[j], context_squares[j], context_gradient, rate)
        monitor.losses.append(total)
        monitor.curve.append((epoch + 1, total))
        monitor.pairs += cells
        if (settings.epochs - epoch - 1) % math.ceil(settings.epochs / MOST_FRAMES) == 0:
            keep_frame(epoch + 1)
    _check(total, WORST_FINAL_LOSS * untrained, rate)


def _check(loss: float, allowed: float, rate: float) -> None:
    if not loss <= allowed:
        raise InputError(
            f"GloVe diverged: a learning rate of {rate:g} fits the counts worse than no training "
            f"does. Lower the learning rate; try {GloVe().learning_rate:g}."
        )
