"""Find a typed word in a vocabulary, or say why it is not there and which spellings are.

A pattern is a typed word with wildcards, such as `immigra*`, where a star stands for any letters.
"""

import fnmatch
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from w2v_core.arguments import Key, is_id, shown
from w2v_core.errors import InputError, listed
from w2v_core.text.languages import ELISIONS, UNSPACED
from w2v_core.text.tokens import WILDCARD, Reading
from w2v_core.text.vocabulary import WordFilter

STAR = "*"
_SEARCHED = 200_000  # Spellings are looked for among this many words, which are the commonest.
_LONGEST = 60
_ELIDED = re.compile(r"[^\W_]+['’ʼ][^\s_]+")


class UnknownWord(InputError):
    """A word with no vector. `suggestions` lets a page offer the near spellings as buttons."""

    def __init__(self, message: str, word: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.word = word
        self.suggestions = list(suggestions)


class WordLookup:
    """The part of `Vectors` that goes from a typed word to its row."""

    words: tuple[str, ...]  # commonest first
    reading: Reading | None  # treats typed words as the corpus was treated
    word_filter: WordFilter | None  # this and the next two explain why a word is missing
    left_out: Mapping[str, int]  # word → count
    partial: bool  # rarer words were cut off
    is_subset = False  # only chosen words were kept

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        is_key = isinstance(word, str) or (is_id(word) and self.holds_ids)
        return is_key and self.find(str(word)) is not None

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each word, spelled exactly."""
        index = dict(zip(self.words, range(len(self)), strict=True))
        if len(index) < len(self):
            twice = [word for word, times in Counter(self.words).items() if times > 1]
            raise InputError(f"These words have several rows: {listed(twice)}. Keep one of each.")
        return index

    @cached_property
    def holds_ids(self) -> bool:
        """Whether the words are mostly whole numbers, as the ids of items are."""
        first = self.words[:1000]
        return 2 * sum(word.removeprefix("-").isdecimal() for word in first) > len(first)

    def typed(self, word: object) -> str:
        """A `word` as it is, and an id as its digits. A number never stands for a row."""
        if isinstance(word, str) or (is_id(word) and self.holds_ids):
            return str(word)
        if is_id(word):
            raise InputError(
                f'These vectors hold words, not ids. Write "{word}" for that word, or '
                f"vectors.matrix[{word}] for that row."
            )
        raise InputError(f"A word is a string, or the id of an item, and {shown(word)} is neither.")

    def normalize(self, word: str) -> str:
        """A typed `word`, treated as the corpus was."""
        if self.reading:
            return normalize_pattern(word.strip(), self.reading.normalize)
        return unicodedata.normalize("NFC", word.strip())

    def forms(self, word: str) -> tuple[str, ...]:
        """The spellings under which a typed `word` may stand in the vocabulary, likeliest first."""
        plain = self.normalize(word)
        joined = "_".join(plain.replace("’", "'").split())
        forms = word, word.strip(), plain, joined, unicodedata.normalize("NFD", joined)
        if self.reading and self.reading.language in ELISIONS and _ELIDED.fullmatch(word.strip()):
            return *forms, plain.partition("_")[2] or plain  # l'eau asks for eau
        return forms

    def find(self, word: Key) -> int | None:
        """The row of a typed `word`, or None. `new york` also finds the phrase `new_york`."""
        if (word := self.typed(word)) in self.index:
            return self.index[word]
        return next((self.index[form] for form in self.forms(word) if form in self.index), None)

    def row(self, word: Key) -> int:
        """The row of a typed `word`, or an error that says why it has none."""
        row = self.find(word)
        if row is None:
            raise _unknown_word(self, str(word))
        return row

    def spelling(self, word: str) -> str:
        """A typed `word` as the vocabulary spells it."""
        row = self.find(word)
        return self.normalize(word) if row is None else self.words[row]


def _unknown_word(vectors: WordLookup, typed: str) -> UnknownWord:
    """The error for a word that is not in the vocabulary: the reason, then near spellings."""
    word = vectors.normalize(typed)
    if not typed.strip():
        return UnknownWord("No word was given. Type a word.")
    suggestions = near_spellings(vectors, word or typed)
    short = typed if len(typed) <= _LONGEST else typed[:_LONGEST] + "…"
    message = f"“{short}” is not in the vocabulary: {_reason(vectors, word, suggestions)}"
    if suggestions:
        message += f" Did you mean {', '.join(suggestions)}?"
    return UnknownWord(message, typed, suggestions)


def _reason(vectors: WordLookup, word: str, suggestions: list[str]) -> str:
    if vectors.is_subset:
        return "it is not in this subset."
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
    if STAR in word and suggestions:
        return "it is a pattern, and only a single word has a vector."
    if any(other.casefold() == word.casefold() for other in suggestions):
        return "it is there only in another case, and these vectors tell upper from lower case."
    if vectors.reading and vectors.reading.language in UNSPACED and "_" in word:
        return f"it is read as several words: {', '.join(word.split('_'))[:_LONGEST]}. Ask for one."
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


def near_spellings(vectors: WordLookup, word: str, n: int = 5) -> list[str]:
    """The words spelled most like `word` by difflib's ratio, its other cases and tags first.

    For a pattern, they are the commonest words that fit it.
    """
    folded = word.casefold()
    if not 0 < len(folded) <= _LONGEST:
        return []
    if STAR in word:
        return list(islice(filter(pattern_matcher(word), islice(vectors.words, _SEARCHED)), n))
    cases = [form for form in (word.lower(), word.title(), word.upper()) if form in vectors.index]
    tagged = tuple(form + mark for form in (word, folded) for mark in "_|")  # as in sail_NOUN
    found = (other for other in islice(vectors.words, _SEARCHED) if other.startswith(tagged))
    cases += islice((other for other in found if other[len(word) + 1 :].isupper()), n)
    # A slip rarely changes both ends of a word, and this test is much cheaper than difflib's.
    first, last = folded[0] + folded[0].upper(), folded[-2:]
    lengths = range(len(word) - 2, len(word) + 3)
    candidates: dict[str, str] = {}
    for other in islice(vectors.words, _SEARCHED):
        if len(other) in lengths and (other[:1] in first or other.endswith(last)):
            candidates.setdefault(other.casefold(), other)
    close = get_close_matches(folded, candidates, n=n, cutoff=0.72)
    return list(dict.fromkeys(cases + [candidates[other] for other in close]))[:n]


def normalize_pattern(typed: str, normalize: Callable[[str], str]) -> str:
    """A typed word as a text would have it, but with its stars, which tokenizing drops."""
    if STAR not in typed:
        return normalize(typed)
    return normalize(typed.replace(STAR, WILDCARD)).replace(WILDCARD, STAR)


def pattern_matcher(pattern: str) -> Callable[[str], object]:
    """A test of whether a word fits. Every sign but the star stands for itself."""
    return re.compile(fnmatch.translate(re.sub(r"[?\[]", r"[\g<0>]", pattern))).match
