"""fastText: skip-gram in which a word is the mean of its own row and its n-grams' rows.

N-grams are hashed into buckets, and only the buckets that the vocabulary uses get a row. Beside
skip-gram's tables, a model keeps:

    input     (V + n, D)  the words' own rows, then the buckets'
    buckets   (n,)        the buckets in use, in rising order
    composed  (V, D)      the word vectors

Bojanowski et al. (2017), Enriching Word Vectors with Subword Information.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np
from scipy import sparse

from w2v_core.errors import InputError
from w2v_core.models.word2vec import InputLayer, Predictive, SkipGram
from w2v_core.options import option, with_default
from w2v_core.settings import Compose, Settings, Tables
from w2v_core.text import ragged
from w2v_core.vectors import Vectors

FNV_START, FNV_PRIME = 2166136261, 16777619
WORDS_AT_ONCE = 1000  # so that the arrays of their n-grams stay in the processor's cache


def ngrams(word: str, shortest: int, longest: int) -> list[str]:
    """Every run of `shortest` to `longest` characters of <word>, but never a bracket alone."""
    wrapped = f"<{word}>"
    return [
        wrapped[start : start + length]
        for start in range(len(wrapped))
        for length in range(shortest, min(longest, len(wrapped) - start) + 1)
        if length > 1 or 0 < start < len(wrapped) - 1
    ]


def ngram_hashes(
    words: Sequence[str], shortest: int, longest: int
) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of all the words' `ngrams`, in that order, and how many each word has.

    The hash is 32-bit FNV-1a over UTF-8, with fastText's twist: bytes are signed. No n-gram is
    made as a string, which would take several times as long.
    """
    text = "".join(f"<{word}>" for word in words).encode(errors="replace")
    signed = np.frombuffer(text, np.int8)
    edges = np.append(np.flatnonzero(signed >= -64), len(text))  # the bytes where characters begin
    starts = ragged.starts_of(np.array([len(word) + 2 for word in words]))
    before, after = ragged.room(starts)
    lengths = np.arange(shortest, min(longest, after.max() + 1) + 1)
    fits = (lengths <= after[:, None] + 1) & ((lengths > 1) | (before * after > 0)[:, None])
    firsts, which = fits.nonzero()

    begins, ends = edges[firsts], edges[firsts + lengths[which]]
    hashes = np.full(len(firsts), FNV_START, np.uint32)
    for place in range((ends - begins).max(initial=0)):
        mixed = hashes ^ signed.take(begins + place, mode="clip").astype(np.uint32)
        hashes = np.where(begins + place < ends, mixed * np.uint32(FNV_PRIME), hashes)
    return hashes, np.diff(firsts.searchsorted(starts))


@dataclass(frozen=True, kw_only=True)
class FastText(Predictive):
    """Skip-gram on pieces of words, so that a word never seen still gets a vector."""

    name = "fasttext"
    title = "fastText"

    learning_rate: float = with_default(Predictive, "learning_rate", 0.05)
    subsample: float = with_default(Predictive, "subsample", 1e-4)
    noise_exponent: float = with_default(Predictive, "noise_exponent", 0.5)
    shortest_ngram: int = option(
        3, "Shortest n-gram", "The fewest characters in a piece of a word.", low=1, high=10
    )
    longest_ngram: int = option(
        6, "Longest n-gram", "The most characters in a piece of a word.", low=1, high=10
    )
    buckets: int = option(
        2_000_000,
        "Buckets",
        "N-grams are hashed into this many slots. Those that share a slot share a vector.",
        low=1,
        high=100_000_000,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shortest_ngram > self.longest_ngram:
            raise InputError(
                f"The shortest n-gram ({self.shortest_ngram}) is longer than the longest "
                f"({self.longest_ngram}). Lower the one or raise the other."
            )

    def input_layer(self, words: Sequence[str]) -> InputLayer:
        return SubwordMean(self, words)

    def ngrams(self, word: str) -> list[str]:
        return ngrams(word, self.shortest_ngram, self.longest_ngram)

    def buckets_of(self, *words: str) -> tuple[np.ndarray, np.ndarray]:
        """The bucket of each n-gram, word after word, and how many each word has."""
        hashes, counts = ngram_hashes(words, self.shortest_ngram, self.longest_ngram)
        return (hashes % self.buckets).astype(np.int32), counts

    def ngram_vectors(self, tables: Tables, word: str) -> np.ndarray:
        """(n, D): the row of each n-gram of a word; zero where no trained word used its bucket."""
        (wanted, _), used = self.buckets_of(word), tables["buckets"]
        places = used.searchsorted(wanted)
        known = places < used.searchsorted(wanted, side="right")
        vectors = np.zeros((len(wanted), tables["input"].shape[1]), dtype=np.float32)
        vectors[known] = tables["input"][len(tables["composed"]) + places[known]]
        return vectors

    def compose(self, tables: Tables, word: str) -> np.ndarray:
        """An unseen word's vector is the mean of its n-grams' rows."""
        parts = self.ngram_vectors(tables, word)
        return parts.sum(axis=0) / max(len(parts), 1)

    def word_vectors(self, tables: Tables, words: Sequence[str]) -> tuple[np.ndarray, Compose]:
        if tables["input"].shape != (len(words) + len(tables["buckets"]), self.dim):
            raise ValueError("wrong buckets")
        return tables["composed"], partial(self.compose, tables)


class SubwordMean(InputLayer):
    """h is the mean of the center word's rows. Each of them receives the whole gradient."""

    def __init__(self, settings: FastText, words: Sequence[str]) -> None:
        self.n_words = len(words)
        blocks = ragged.blocks(len(words), WORDS_AT_ONCE)
        found = [settings.buckets_of(*words[some]) for some in blocks]
        hashed, counts = map(np.concatenate, zip(*found, strict=True))
        self.buckets, places = np.unique(hashed, return_inverse=True)
        self.n_rows = self.n_words + len(self.buckets)
        settings.check_table(self.n_rows, "words and n-grams")

        # Word w's rows are uses[starts[w] : starts[w + 1]]: its own, then its n-grams'.
        self.sizes = 1 + counts
        self.starts = ragged.starts_of(self.sizes, np.int32)
        own = np.arange(self.n_words)
        self.uses = np.insert(self.n_words + places, self.starts[:-1] - own, own)

    def examples(self, center: int, contexts: list[int]) -> Iterator[tuple[np.ndarray, int]]:
        """fastText: h is the mean of the center's and its n-grams' rows, for each context word."""
        for context in contexts:
            yield self.uses[self.starts[center] : self.starts[center + 1]], context

    def word_vectors(self, table: np.ndarray, n_words: int) -> np.ndarray:
        sizes, starts = self.sizes[:n_words], self.starts[: n_words + 1]
        cells = (ragged.equal_shares(sizes), self.uses[: starts[-1]], starts)
        return sparse.csr_array(cells, shape=(len(sizes), self.n_rows)) @ table

    def derived_tables(self, table: np.ndarray) -> Tables:
        return {"buckets": self.buckets, "composed": self.word_vectors(table, self.n_words)}


def shared_letters(vectors: Vectors, a: str, b: str) -> str:
    """The longest n-gram whose row is part of both words' vectors; "" if none is.

    It is written as `inter…`, `…nation…` or `…al`. Two n-grams in one bucket share its row too.
    """
    settings = vectors.word_filter
    if not isinstance(settings, FastText):
        return ""
    (own, _), (other, _) = settings.buckets_of(a), settings.buckets_of(b)
    longest = max(compress(settings.ngrams(a), np.isin(own, other)), key=len, default="")
    return longest and f"…{longest}…".removeprefix("…<").removesuffix(">…")


def without_spelling(settings: Settings) -> Settings:
    """An ablation: fastText without its n-grams is skip-gram. Any other model is returned as it is.

    N-grams draw look-alike words together whatever the text says, so this tells spelling from use.
    """
    if not isinstance(settings, FastText):
        return settings
    shared = SkipGram.options().keys() & settings.options().keys()
    return SkipGram(**{name: getattr(settings, name) for name in shared})
