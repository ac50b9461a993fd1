"""Phrases: join two words that stand together far more often than chance has them (new_york).

    score(a, b) = (n_ab − min_count) / (n_a · n_b) · (distinct words + distinct pairs)

Mikolov et al. (2013), Distributed Representations of Words and Phrases and their Compositionality,
with min_count as the discount δ. The last factor is gensim's. Pairs never cross a sentence's end.
"""

from dataclasses import dataclass

import numpy as np

from w2v_core.text import ragged
from w2v_core.text.corpus import Sentences
from w2v_core.text.tokens import PHRASE_JOINER


@dataclass(frozen=True, eq=False)
class Tokens(Sentences):
    """A text in which phrases may have been joined."""

    words: tuple[str, ...]
    counts: np.ndarray
    ids: np.ndarray
    sentence_starts: np.ndarray


@dataclass(frozen=True)
class Phrase:
    """A bigram that might be joined."""

    first: str
    second: str
    count: int
    score: float

    @property
    def word(self) -> str:
        return self.first + PHRASE_JOINER + self.second


def candidates(tokens: Tokens, min_count: int, barred: frozenset[str], limit: int) -> list[Phrase]:
    """The pairs with a positive score, best first."""
    pairs, counts, scores = score_bigrams(tokens, min_count, barred)
    best = np.argsort(-scores, kind="stable")[:limit]
    firsts, seconds = np.divmod(pairs[best], len(tokens.words))
    return [
        Phrase(tokens.words[first], tokens.words[second], int(counts[row]), float(scores[row]))
        for first, second, row in zip(firsts, seconds, best, strict=True)
    ]


def join(tokens: Tokens, min_count: int, barred: frozenset[str], threshold: float) -> Tokens:
    """One pass, left to right, joining each pair that scores above the threshold."""
    pairs, _, scores = score_bigrams(tokens, min_count, barred)
    pairs = pairs[scores > threshold]
    if not len(pairs):
        return tokens
    found = []
    for block in ragged.blocks(len(tokens.ids) - 1):
        keys = _pair_keys(tokens, block)
        found.append(
            block.start + np.flatnonzero(pairs.take(pairs.searchsorted(keys), mode="clip") == keys)
        )
    places = np.concatenate(found)
    # A word joins once in a pass: of overlapping pairs, take the first, the third, and so on.
    run_starts = np.maximum.accumulate(np.where(np.diff(places, prepend=-2) > 1, places, 0))
    places = places[(places - run_starts) % 2 == 0]

    size = len(tokens.words)
    index = {word: number for number, word in enumerate(tokens.words)}
    spelled = [
        tokens.words[pair // size] + PHRASE_JOINER + tokens.words[pair % size]
        for pair in pairs.tolist()
    ]
    phrase_ids = np.array([index.setdefault(word, len(index)) for word in spelled], np.int32)
    keys = tokens.ids[places].astype(np.int64) * size + tokens.ids[places + 1]
    ids = np.delete(tokens.ids, places + 1)
    ids[places - np.arange(len(places))] = phrase_ids[pairs.searchsorted(keys)]
    starts = tokens.sentence_starts - places.searchsorted(tokens.sentence_starts)
    return Tokens(tuple(index), ragged.count(ids, len(index)), ids, starts)


def _pair_keys(tokens: Tokens, block: slice) -> np.ndarray:
    """first · words + second for the pair that starts at each place; −1 across a sentence end."""
    keys = tokens.ids[block].astype(np.int64) * len(tokens.words)
    keys += tokens.ids[block.start + 1 : block.stop + 1]
    low, high = tokens.sentence_starts.searchsorted([block.start, block.stop], side="right")
    keys[tokens.sentence_starts[low:high] - 1 - block.start] = -1
    return keys


def score_bigrams(
    tokens: Tokens, min_count: int, barred: frozenset[str]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sorted keys, counts and scores of pairs that score above 0 and hold no barred word."""
    keys = np.empty(max(len(tokens.ids) - 1, 0), np.int64)
    for block in ragged.blocks(len(keys)):
        keys[block] = _pair_keys(tokens, block)
    keys.sort()
    keys = keys[keys.searchsorted(0) :]
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    distinct = np.count_nonzero(tokens.counts) + np.count_nonzero(is_new)
    # In sorted keys, a pair seen more than min_count times is still there min_count places on.
    early = keys[:-min_count]
    pairs = early[is_new[:-min_count] & (early == keys[min_count:])]
    allowed = np.array([word not in barred for word in tokens.words])
    pairs = pairs[allowed[pairs // len(allowed)] & allowed[pairs % len(allowed)]]
    counts = keys.searchsorted(pairs, side="right") - keys.searchsorted(pairs)
    firsts, seconds = np.divmod(pairs, len(allowed))
    scores = (counts - min_count) / (tokens.counts[firsts] * tokens.counts[seconds]) * distinct
    return pairs, counts, scores
