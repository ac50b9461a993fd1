"""How fastText builds one word's vector, piece by piece."""

from dataclasses import dataclass

import numpy as np

from w2v_core.errors import InputError
from w2v_core.model import Model
from w2v_core.models.fasttext import FastText

LONGEST_WORD = 40
EXAMPLES = 4


@dataclass(frozen=True, eq=False)
class Piece:
    """A row of the input table that goes into the mean."""

    text: str
    bucket: int | None  # None for the word's own row
    vector: np.ndarray  # (D,); zero if training never used the bucket
    share: float  # its part of the word vector's length; the shares add up to 1
    words: int  # how many words of the vocabulary have this piece
    examples: tuple[str, ...]  # the commonest of them

    @property
    def borrowed(self) -> bool:
        """Whether no word has it, and it only shares a bucket with another n-gram."""
        return not self.words and bool(self.vector.any())


def pieces(model: Model, typed: str) -> list[Piece]:
    """The word's own row, if it has one, and then its n-grams.

    The word's vector is v = Σ rows / n, so each row adds (row·v) / (n·v·v) of it.
    """
    settings, vectors = model.settings, model.vectors
    if not isinstance(settings, FastText):
        raise InputError(f"{settings.title} has no n-grams. Train a fastText model.")
    word = vectors.spelling(typed)
    if not 0 < len(word) <= LONGEST_WORD:
        raise InputError(f"Type a word of 1 to {LONGEST_WORD} letters.")
    texts = settings.ngrams(word)
    buckets: list[int | None] = settings.buckets_of(texts).tolist()
    rows = settings.ngram_vectors(model.tables, word)
    wrapped = [f"<{each}>" for each in vectors.words]
    having = [[each[1:-1] for each in wrapped if text in each] for text in texts]
    if word in vectors.index:
        texts, buckets, having = [word, *texts], [None, *buckets], [[word], *having]
        rows = np.vstack([model.tables["input"][vectors.index[word]], rows])
    total = rows.sum(axis=0, dtype=float)
    shares = rows @ total / (total @ total or 1)
    return [
        Piece(text, bucket, row, float(share), len(words), tuple(words[:EXAMPLES]))
        for text, bucket, row, share, words in zip(
            texts, buckets, rows, shares, having, strict=True
        )
    ]


def misspell(word: str) -> str:
    """The word with its middle letter dropped or, if it is short, with its last one doubled."""
    middle = len(word) // 2
    return word[:middle] + word[middle + 1 :] if len(word) > 6 else word + word[-1:]
