"""From a stream of word ids to shuffled batches, a chunk at a time, so that memory stays small.

spans    stretches of consecutive tokens, shuffled anew each epoch
chunk    some spans, subsampled and joined
blocks   the chunk cut into short runs of tokens, shuffled
batch    some blocks
batches  a few, which are planned together: numpy's calls are then fewer and longer
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2v_core.text import ragged
from w2v_core.text.vocabulary import Stream

SPAN = 4096
SPANS_PER_CHUNK = 64
LARGEST_GROUP = 256  # tokens that may share their negatives


def power_of_two_below(number: float) -> int:
    """The largest power of two that is at most `number`, and at least 1."""
    return 2 ** (max(1, int(number)).bit_length() - 1)


def blocks_per_round(block: int) -> int:
    """A batch holds a multiple of this many blocks, so that it divides into equal groups."""
    return power_of_two_below(LARGEST_GROUP / block)


@dataclass(frozen=True, eq=False)
class Chunk:
    """Tokens that survived subsampling. Padding is word 0, each in a sentence of its own."""

    ids: np.ndarray
    sentences: np.ndarray  # a rising number for each token; windows stay within one

    @cached_property
    def room(self) -> tuple[np.ndarray, np.ndarray]:
        """For each token, how many of its sentence stand before it, and how many after."""
        starts = np.flatnonzero(np.diff(self.sentences)) + 1
        return ragged.room(np.concatenate([[0], starts, [len(self.ids)]]))


@dataclass(frozen=True, eq=False)
class Batches:
    """M batches, end to end."""

    chunk: Chunk
    blocks: np.ndarray  # (n,) which of the chunk's blocks
    size: int  # B, the tokens in a block
    starts: np.ndarray  # (M + 1,) the token at which each batch begins

    def cut(self, values: np.ndarray) -> np.ndarray:
        """From a value for each token of the chunk, the (n, B) values of these batches."""
        return values.reshape(-1, self.size).take(self.blocks, axis=0)


def shuffled_spans(n_tokens: int, n_workers: int, random: np.random.Generator) -> list[np.ndarray]:
    """An epoch's chunks, as (start, end) rows. All are about as long, and workers get as many."""
    cuts = np.arange(random.integers(SPAN // 2, SPAN), n_tokens, SPAN)
    edges = np.concatenate([[0], cuts, [n_tokens]])
    spans = random.permutation(np.stack([edges[:-1], edges[1:]], axis=1))
    n_chunks = n_workers * -(-len(spans) // (n_workers * SPANS_PER_CHUNK))
    return [part for part in np.array_split(spans, n_chunks) if len(part)]


def make_chunk(
    stream: Stream, spans: np.ndarray, keep: np.ndarray, block: int, random: np.random.Generator
) -> Chunk:
    """Keep each token with its word's probability. Blocks then begin at a random offset."""
    ids = np.concatenate([stream.ids[start:end] for start, end in spans])
    opens = np.zeros(len(ids), dtype=np.int32)
    offset = 0
    for (start, end), (first, last) in zip(
        spans, np.searchsorted(stream.sentence_starts, spans), strict=True
    ):
        opens[offset] = opens[stream.sentence_starts[first:last] - start + offset] = 1
        offset += end - start
    kept = np.flatnonzero(random.random(len(ids), dtype=np.float32) < keep.take(ids))
    sentences = opens.cumsum(dtype=np.int32).take(kept)

    before = int(random.integers(block))
    after = -(before + len(kept)) % (block * blocks_per_round(block))
    padding = np.arange(-before, after, dtype=np.int32)
    return Chunk(
        ids=np.pad(ids.take(kept), (before, after)).astype(np.intp),
        sentences=np.concatenate([padding[:before], sentences, padding[before:] + len(ids) + 1]),
    )


def shuffled_batches(
    chunk: Chunk, block: int, n_batches: int, together: int, random: np.random.Generator
) -> list[Batches]:
    """The chunk's blocks, dealt into so many batches of about one size; fewer, if it is short.

    They come `together` at a time.
    """
    order, per_round = random.permutation(len(chunk.ids) // block), blocks_per_round(block)
    rounds = len(order) // per_round
    edges = per_round * np.unique(np.arange(n_batches + 1) * rounds // n_batches)
    plans = (edges[some.start : some.stop + 1] for some in ragged.blocks(len(edges) - 1, together))
    return [Batches(chunk, order[at[0] : at[-1]], block, block * (at - at[0])) for at in plans]
