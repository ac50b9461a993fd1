"""Sides whose truth is known: dealt at random, and then perhaps with a change planted."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import w2v_core as w2v
from w2v_core.compare.sides import Sides, split
from w2v_core.io.documents.read import read_documents
from w2v_core.text import ragged

PARAGRAPHS, SENTENCES, TIMES = 1500, 4, 5


def dealt(corpus: w2v.Corpus, seed: int, share: float = 0.5) -> Sides:
    order = np.random.default_rng(seed).permutation(corpus.n_documents)
    parts = np.split(order, [round(share * len(order))])
    return Sides(corpus, ("one part", "the other"), tuple(map(np.sort, parts)))


def dealt_by(corpus: w2v.Corpus, column: str, seed: int) -> Sides:
    """All the documents of one value go to one side, and nothing says so."""
    values = np.random.default_rng(seed).permutation(sorted(set(corpus.columns[column])))
    first = np.isin(corpus.columns[column], values[::2])
    return Sides(corpus, ("one part", "the other"), (np.flatnonzero(first), np.flatnonzero(~first)))


def in_blocks(corpus: w2v.Corpus, words: int = 400) -> w2v.Corpus:
    """Whole sentences, in documents of about so many words."""
    starts = np.unique(corpus.sentence_starts[:-1] // words, return_index=True)[1]
    return replace(corpus, document_starts=np.append(starts, corpus.n_sentences), columns={})


def repeated(sides: Sides) -> Sides:
    """Every document several times, on its own side."""
    side = np.repeat(sides.side_of_documents, TIMES)
    corpus = sides.corpus.select(np.repeat(np.arange(sides.corpus.n_documents), TIMES))
    return Sides(corpus, sides.names, (np.flatnonzero(side == 0), np.flatnonzero(side == 1)))


def swapped(sides: Sides, a: str, b: str) -> Sides:
    """Two words trade places on the second side: a change of use with a known answer."""
    corpus, ids = sides.corpus, sides.corpus.ids.copy()
    ids[_uses(sides, a)], ids[_uses(sides, b)] = corpus.index[b], corpus.index[a]
    return replace(sides, corpus=replace(corpus, ids=ids))


def thinned(sides: Sides, words: Sequence[str], uses: int) -> Sides:
    """On the second side most uses of the words get another spelling: rarer, not changed."""
    corpus, ids, random = sides.corpus, sides.corpus.ids.copy(), np.random.default_rng(0)
    for number, word in enumerate(words, len(corpus.words)):
        ids[random.permutation(_uses(sides, word))[uses:]] = number
    spellings = (*corpus.words, *(f"{word}2" for word in words))
    counts = ragged.count(ids, len(spellings))
    return replace(sides, corpus=replace(corpus, words=spellings, counts=counts, ids=ids))


def reprinted(
    corpus: w2v.Corpus, seed: int, n: int = PARAGRAPHS, *, apart: bool = False, edited: bool = False
) -> Sides:
    """Paragraphs on random sides, each several times.

    Copies that are `apart` each draw a side. An `edited` one has a prefix and a changed word.
    """
    random, texts = np.random.default_rng(seed), []
    for first in random.choice(corpus.n_sentences // SENTENCES, n, replace=False) * SENTENCES:
        words = " ".join(map(corpus.sentence, range(first, first + SENTENCES))).split()
        for _ in range(TIMES):
            copy = list(words)
            if edited:
                copy[random.integers(len(copy))] = corpus.words[random.integers(len(corpus.words))]
                copy.insert(0, f"RT @user{random.integers(1000)}:")
            texts.append(" ".join(copy))
    side = random.integers(2, size=n * TIMES) if apart else random.integers(2, size=n).repeat(TIMES)
    return split(read_documents(texts, corpus.reading, columns={"side": side.tolist()}), "side=0")


def _uses(sides: Sides, word: str) -> np.ndarray:
    corpus = sides.corpus
    places = np.flatnonzero(corpus.ids == corpus.index[word])
    documents = corpus.sentence_starts[corpus.document_starts].searchsorted(places, "right") - 1
    return places[np.isin(documents, sides.documents[1])]
