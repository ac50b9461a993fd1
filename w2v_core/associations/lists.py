"""A user's list of words against a vocabulary: which are there, and which are too rare to trust."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2v_core.errors import InputError, listed
from w2v_core.io.word_lists import parse_word_list
from w2v_core.lookup import STAR, pattern_matcher
from w2v_core.vectors import TRUSTED_COUNT, Vectors

Words = str | Sequence[str]  # a string has commas between its words
MOST_WORDS = 1000  # in one list


class Known(NamedTuple):
    words: list[str]  # as the vocabulary spells them, each once
    missing: list[str]  # as they were typed


def known(vectors: Vectors, typed: Words) -> Known:
    """A pattern such as `immigra*` gives all the words that fit it."""
    rows: list[int] = []
    missing = []
    for word in parse_word_list(typed) if isinstance(typed, str) else typed:
        row = vectors.find(word)
        found = [] if row is None else [row]
        if row is None and STAR in word:
            fits = pattern_matcher(vectors.normalize(word))
            found = [row for row, other in enumerate(vectors.words) if fits(other)]
        found = [row for row in found if vectors.lengths[row] > 0]
        rows += found
        missing += [] if found else [word]
    words = [vectors.words[row] for row in dict.fromkeys(rows)]
    if len(words) > MOST_WORDS:
        raise InputError(
            f"A list has {len(words):,} words, and the limit is {MOST_WORDS:,}. Take some out."
        )
    return Known(words, list(dict.fromkeys(missing)))


def required(vectors: Vectors, typed: Words, name: str) -> Known:
    """Like `known`, for a list that must keep a word."""
    found = known(vectors, typed)
    if not found.words and not found.missing:
        raise InputError(f"{name} is empty. Give it some words, with commas between them.")
    if not found.words:
        raise InputError(
            f"{name} has no word with a vector: it holds {listed(found.missing, 8)}. Check the "
            "spelling, or choose words that the text uses more often."
        )
    return found


def with_unseen(vectors: Vectors, typed: Words) -> Vectors:
    """With a row, and a count of 0, for each typed word that fastText can make from its letters."""
    if vectors.compose is None:
        return vectors
    words = (vectors.normalize(word) for word in known(vectors, typed).missing if STAR not in word)
    made = {w: row for w in words if w and (row := vectors.compose(w)) is not None and row.any()}
    if not made:
        return vectors
    counts = None if vectors.counts is None else np.pad(vectors.counts, (0, len(made)))
    matrix = np.vstack([vectors.matrix, *made.values()])
    return Vectors([*vectors.words, *made], matrix, counts=counts, reading=vectors.reading)


def is_rare(vectors: Vectors, word: str) -> bool:
    count = vectors.count(word)
    return count is not None and count < TRUSTED_COUNT


def cautions(vectors: Vectors, words: Sequence[str], missing: Sequence[str]) -> list[str]:
    """What a reader must know of the words that were asked for."""
    rare = [word for word in dict.fromkeys(words) if is_rare(vectors, word)]
    said = {
        "Left out, for lack of a vector": missing,
        f"Seen under {TRUSTED_COUNT} times, so their vectors are mostly luck": rare,
    }
    notes = [f"{why}: {listed(some, 20, str)}." for why, some in said.items() if some]
    if any(" " in word for word in missing):
        notes.append("A phrase has a vector only if it was joined in training (--phrases 1).")
    return notes
