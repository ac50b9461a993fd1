"""A word's character n-grams, and the buckets that fastText hashes them into."""

from collections.abc import Sequence

import numpy as np

from w2v_core.text import runs

FNV_START, FNV_PRIME = 2166136261, 16777619


def ngrams(word: str, shortest: int, longest: int) -> list[str]:
    """Every run of `shortest` to `longest` characters of <word>, but never a bracket alone."""
    wrapped = f"<{word}>"
    return [
        wrapped[start : start + length]
        for start in range(len(wrapped))
        for length in range(shortest, min(longest, len(wrapped) - start) + 1)
        if length > 1 or 0 < start < len(wrapped) - 1
    ]


def ngram_hashes(grams: Sequence[str]) -> np.ndarray:
    """32-bit FNV-1a over UTF-8, with fastText's twist: bytes are signed. All n-grams go at once."""
    encoded = [gram.encode(errors="replace") for gram in grams]
    lengths = np.fromiter(map(len, encoded), dtype=np.intp, count=len(encoded))
    starts = runs.starts_of(lengths)
    signed = np.frombuffer(b"".join(encoded), dtype=np.int8)
    hashes = np.full(len(encoded), FNV_START, dtype=np.uint32)
    for place in range(lengths.max(initial=0)):
        going = np.flatnonzero(lengths > place)
        mixed = hashes[going] ^ signed[starts[going] + place].astype(np.uint32)
        hashes[going] = mixed * np.uint32(FNV_PRIME)
    return hashes
