"""GloVe in minibatches. The count matrix is cut into tiles, and each step fits one tile.

Words go to groups round-robin, so every group has its share of common and rare words, and a tile
(one group's rows, another's columns) is a stratified sample of the matrix. Its rows fit in the
processor's cache, and AdaGrad updates each of them once a tile, not once a cell. The
matrix is symmetric, so a tile and its mirror image share their memory.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from w2v_core.counts.cooccurrence import count_bands
from w2v_core.errors import InputError, Stop
from w2v_core.model import Model, Source
from w2v_core.models.count_based import CountMonitor, subsampled
from w2v_core.models.glove import (
    GloVe,
    adagrad,
    cell_weight,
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
SHARED_TILE = 5000  # cells, from which two tiles at once are quicker than one after the other
MOST_FRAMES = 20
COUNTING_EPOCHS = 1.5  # counting takes about as long as this many epochs
LEAST_UNTRAINED_LOSS = 0.01  # where every count is 1, every target is 0 and so is the first loss

Cells: TypeAlias = sparse.csr_array | sparse.csc_array


class Tile(NamedTuple):
    words: slice
    contexts: slice
    counts: Cells


def n_groups(words: int) -> int:
    """How many groups the words go to. There is a tile for every two of them."""
    return max(4, round(math.sqrt(words) / 6))


def train_glove(
    stream: Stream, settings: GloVe, source: Source, on_progress: OnProgress | None
) -> Model:
    """Count once, then fit w·c + b + b' to ln X. A stopped run comes back as it stands."""
    size = len(stream.vocabulary)
    settings.check_added_count(size)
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
        edges = np.unique(ragged.starts_of(np.bincount(groups)))
        ids, starts = subsampled(stream, settings, monitor.stage(0, 0))
        counting = monitor.stage(0, counted)
        bands = count_bands(places[ids], starts, edges, settings.weights, np.float32, counting)
        del stream, ids
        tiles = cut_into_tiles(map(settings.with_added, bands), edges)
        _fit(rows, tiles, settings, monitor, monitor.stage(counted, 1), keep_frame)
        del tiles
        monitor.report(1)
    except Stop:
        return monitor.model(stopped=True)
    return monitor.model()


def cut_into_tiles(bands: Iterable[sparse.csr_array], edges: np.ndarray) -> list[Tile]:
    """The tiles of a symmetric matrix that are not empty, from the rows of each group."""
    spans = [slice(*ends) for ends in pairwise(edges.tolist())]
    cells: dict[tuple[int, int], Cells] = {}
    for j, band in enumerate(bands):
        columns = band.T.tocsr()  # By symmetry, these are group j's columns.
        for i in range(j, len(spans)):
            tile = columns[spans[i]]
            cells[j, i], cells[i, j] = tile.T, tile
    places = ((i, j) for j in range(len(spans)) for i in range(len(spans)))
    return [Tile(spans[i], spans[j], cells[i, j]) for i, j in places if cells[i, j].nnz]


def tile_step(
    words: np.ndarray, contexts: np.ndarray, counts: Cells, x_max: float, alpha: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The sum of `cell_step` over a tile's stored cells: the loss, and both tables' gradients.

    words (m, D + 1), contexts (n, D + 1), counts (m, n). With E the sparse matrix of weighted
    residuals, the vectors' gradients are E·C and Eᵀ·W.
    """
    rows = np.repeat(np.arange(len(counts.indptr) - 1), np.diff(counts.indptr))
    columns = counts.indices.astype(np.intp)
    if counts.format == "csc":
        rows, columns = columns, rows
    words_1, contexts_1 = words.copy(), contexts.copy()
    words_1[:, -1] = contexts_1[:, -1] = 1  # what a bias is multiplied by

    residuals = np.empty(counts.nnz, words.dtype)
    for some in ragged.blocks(counts.nnz, CELLS_AT_ONCE):
        residuals[some] = np.vecdot(words.take(rows[some], 0), contexts_1.take(columns[some], 0))
    residuals += contexts[:, -1].take(columns) - np.log(counts.data)

    weighted = cell_weight(counts.data, x_max, alpha) * residuals
    loss = float(weighted @ residuals) / 2
    if counts.nnz > FEW_CELLS:
        matrix = type(counts)((weighted, counts.indices, counts.indptr), counts.shape)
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

    @np.errstate(all="ignore")  # overflow is divergence, which is checked for
    def step(tile: Tile) -> float:
        i, j, counts = tile
        loss, word_gradient, context_gradient = tile_step(words[i], contexts[j], counts, *shape)
        adagrad(words[i], word_squares[i], word_gradient, rate)
        adagrad(contexts[j], context_squares[j], context_gradient, rate)
        return loss

    with ThreadPoolExecutor(2, "worker") as pool:
        each_of = pool.map if cells >= SHARED_TILE * len(tiles) else map
        for epoch in range(settings.epochs):
            monitor.epoch, total, done = epoch, 0.0, 0
            for some in _independent([tiles[at] for at in random.permutation(len(tiles))]):
                on_progress((epoch + done / len(tiles)) / settings.epochs)
                total, done = total + sum(each_of(step, some)) / cells, done + len(some)
                _check(total, DIVERGED_LOSS * untrained, rate)
            monitor.losses.append(total)
            monitor.curve.append((epoch + 1, total))
            monitor.pairs += cells
            if (settings.epochs - epoch - 1) % math.ceil(settings.epochs / MOST_FRAMES) == 0:
                keep_frame(epoch + 1)
    _check(total, WORST_FINAL_LOSS * untrained, rate)


def _independent(tiles: list[Tile]) -> Iterator[list[Tile]]:
    """Consecutive tiles that share no row, so that taking them at once changes no number."""
    run: list[Tile] = []
    for tile in tiles:
        if any(tile.words == other.words or tile.contexts == other.contexts for other in run):
            yield run
            run = []
        run.append(tile)
    yield run


def _check(loss: float, allowed: float, rate: float) -> None:
    if not loss <= allowed:
        raise InputError(
            f"GloVe diverged: a learning rate of {rate:g} fits the counts worse than no training "
            f"does. Lower the learning rate; try {GloVe().learning_rate:g}."
        )
