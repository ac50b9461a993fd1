"""Why a word has no vector, and which spellings do."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import islice
from typing import TYPE_CHECKING

from w2v_core import wildcards
from w2v_core.errors import InputError

if TYPE_CHECKING:
    from w2v_core.vectors import Vectors

SEARCHED = 200_000  # Spellings are looked for among this many words, which are the commonest.
_LONGEST = 60


class UnknownWord(InputError):
    """A word with no vector. `suggestions` lets a page offer the near spellings as buttons."""

    def __init__(self, message: str, word: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.word = word
        self.suggestions = list(suggestions)


def unknown_word(vectors: "Vectors", typed: str) -> UnknownWord:
    """The error for a word that is not in the vocabulary: the reason, then near spellings."""
    word = vectors.normalize(typed)
    if not typed.strip():
        return UnknownWord("No word was given. Type a word.")
    suggestions = near_spellings(vectors, word or typed)
    shown = typed if len(typed) <= _LONGEST else typed[:_LONGEST] + "…"
    message = f"“{shown}” is not in the vocabulary: {_reason(vectors, word, suggestions)}"
    if suggestions:
        message += f" Did you mean {', '.join(suggestions)}?"
    return UnknownWord(message, typed, suggestions)


def _reason(vectors: "Vectors", word: str, suggestions: list[str]) -> str:
    word_filter, count = vectors.word_filter, vectors.left_out.get(word)
    if word_filter and word in map(vectors.normalize, word_filter.stop_words):
        return "it is a stop word. Take it off the stop list and train again."
    if word_filter and count is not None and count < word_filter.min_count:
        if count == 0:
            return "it occurs only inside phrases. Turn phrases off and train again."
        return (
            f"it is too rare, seen {count:,} of the {word_filter.min_count:,} times needed. "
            f"Lower min count to {count:,} and train again."
        )
    if count is not None:
        return f"it was seen {count:,} times, but left out of these vectors."
    if wildcards.STAR in word and suggestions:
        return "it is a pattern, and only a single word has a vector."
    if any(other.casefold() == word.casefold() for other in suggestions):
        return "it is there only in another case, and these vectors tell upper from lower case."
    parts = re.split(r"[-–—\s]+", word)
    if len(parts) > 1 and all(part in vectors for part in parts):
        return (
            "it was never seen as one word, though its parts were. "
            "In a sum, put + or - between words, with a space on each side."
        )
    if vectors.partial:
        return (
            f"it is not among the {len(vectors):,} commonest words, which are all that were kept."
        )
    return "it was never seen in the text." if word_filter else "it was never seen in this file."


def near_spellings(vectors: "Vectors", word: str, n: int = 5) -> list[str]:
    """Words of the vocabulary that are spelled most like `word`, its other cases first.

    For a pattern, they are the commonest words that fit it.
    """
    folded = word.casefold()
    if not 0 < len(folded) <= _LONGEST:
        return []
    if wildcards.STAR in word:
        return list(islice(filter(wildcards.fits(word), islice(vectors.words, SEARCHED)), n))
    cases = [form for form in (word.lower(), word.title(), word.upper()) if form in vectors.index]
    # A slip rarely changes both ends of a word, and this test is much cheaper than difflib's.
    first, last = folded[0] + folded[0].upper(), folded[-2:]
    lengths = range(len(word) - 2, len(word) + 3)
    candidates: dict[str, str] = {}
    for other in islice(vectors.words, SEARCHED):
        if len(other) in lengths and (other[:1] in first or other.endswith(last)):
            candidates.setdefault(other.casefold(), other)
    close = get_close_matches(folded, candidates, n=n, cutoff=0.72)
    return list(dict.fromkeys(cases + [candidates[other] for other in close]))[:n]
