"""Language identification: by a text's script, or else by whose function words it is full of.

A language is named only on clear evidence, since a wrong one would change the tokens.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from w2v_core.text.function_words import FUNCTION_WORDS
from w2v_core.text.languages import DOTLESS_I, ELISIONS, NAMES, NONE
from w2v_core.text.ragged import spread
from w2v_core.text.stop_words import english_stop_words, marker_words, stop_list
from w2v_core.text.tokens import Reading

SAMPLE = 3000  # pieces
PLAINLY_ENGLISH = 0.33  # a share of English function words that no other language comes near
LEAST_SHARE = 0.12  # of the words must be signs of a language
FEWEST_SIGNS = 4  # distinct ones
FEWEST_WORDS = 15  # distinct ones, in a text that could be odd English
LEAD = 2.0  # times as many words must speak for the best language as for any other
PART_SHARE = 0.04  # of the words are function words of a second language alone: a tenth of the text
FEWEST_CHARACTERS = 20  # to take Han characters for Chinese

_SCRIPTS = {
    "zh": r"\p{Han}\p{Hiragana}\p{Katakana}",
    **{code: rf"\p{{{NAMES[code]}}}" for code in "th lo km he el hy ka bn gu ml".split()},  # noqa: SIM905
    "my": r"\p{Myanmar}",
    "ko": r"\p{Hangul}",
}
_OWN_LETTERS = {"tr": "ığş", "az": "ə", "uk": "іїє", "is": "þð", "mk": "ѓќѕј"}
_WORDS = Reading(language=NONE, keep_case=True)


class Detection(NamedTuple):
    """The language that was found, or `NONE` with the reason."""

    language: str
    reason: str = ""  # "short", "mixed" or "unknown"
    rivals: tuple[str, ...] = ()  # the languages that a mixed text may be in, or else a part of it

    @property
    def note(self) -> str:
        if self.language != NONE:
            parts = " and ".join(NAMES[code] for code in self.rivals)
            rest = f" Part of the text seems to be {parts}, and is read by the same rules."
            return f"Detected the language: {NAMES[self.language]}.{rest if parts else ''}"
        why = {
            "short": "the text is too short",
            "mixed": f"it may be {' or '.join(NAMES[code] for code in self.rivals)}, or a mix",
            "unknown": "the text has too few of any language's common words",
        }
        return f"Could not tell the language: {why[self.reason]}. Name it to use its own rules."


def detect(spellings: Sequence[str], pieces: np.ndarray) -> Detection:
    """The language of a text, given as its pieces, from a sample of them."""
    pieces = pieces[spread(len(pieces), SAMPLE)]
    words: Counter[str] = Counter()
    for piece, times in Counter(pieces.tolist()).items():
        for word in _WORDS.split(spellings[piece][: 40 + 40 * SAMPLE // len(pieces)]):
            if word[0].isalpha():
                words[word.replace("İ", "i").lower()] += times
    english = {word for word in english_stop_words() if word in words}
    is_english = _has_enough(english, words, PLAINLY_ENGLISH)
    found = Detection("en") if is_english else _by_script(words) or _by_words(words, english)
    if found.language == NONE:
        return found
    rivals = _other_languages(found.language, words)
    if rivals and found.language in DOTLESS_I:  # whose rule would spoil the others' I, It and In
        return Detection(NONE, "mixed", (found.language, *rivals))
    return found._replace(rivals=rivals)


def _other_languages(language: str, words: Counter[str]) -> tuple[str, ...]:
    """Those that a part of the text is in, as in a folder of several. The likeliest comes first."""
    own = english_stop_words() if language == "en" else marker_words(language)
    rest = {word for word in words.keys() - own if len(word) > 1 or not word.isascii()}
    signs = {
        code: rest.intersection(stop_list(code)) for code in FUNCTION_WORDS if code != language
    }
    others = []
    for code in sorted(signs, key=lambda code: -sum(map(words.__getitem__, signs[code]))):
        its = signs[code] & rest
        if len(its) >= 3 * FEWEST_SIGNS and _has_enough(its, words, PART_SHARE):
            others.append(code)
            rest -= its
    return tuple(others)


def _by_script(words: Counter[str]) -> Detection | None:
    """A script that one language has to itself, if a third of the words are in it."""
    firsts = "".join(word[0] * times for word, times in words.items() if not word.isascii())
    if 3 * len(firsts) < words.total():
        return None
    found = {code: len(regex.findall(f"[{script}]", firsts)) for code, script in _SCRIPTS.items()}
    best = max(found, key=found.__getitem__)
    if 3 * found[best] < words.total() or not found[best]:
        return None
    if best == "zh" and 10 * len(regex.findall(r"\p{Hiragana}|\p{Katakana}", firsts)) > found[best]:
        return Detection("ja")
    is_short = best == "zh" and found[best] < FEWEST_CHARACTERS  # Japanese has these too.
    return Detection(NONE, "short") if is_short else Detection(best)


def _by_words(words: Counter[str], english: set[str]) -> Detection:
    if len(words) < FEWEST_SIGNS:
        return Detection(NONE, "short")
    signs = {code: _signs(code, words) for code in NAMES} | {"en": english}

    def uses(some: set[str]) -> int:
        return sum(map(words.__getitem__, some))

    best, *others = sorted(signs, key=lambda code: (-uses(signs[code]), code != "en"))
    # Plain letters may spell English words, as die, man and hat do. So those take more evidence.
    is_plain = best != "en" and all(word.isascii() and "'" not in word for word in signs[best])
    is_doubtful = is_plain and (len(signs[best]) < 2 * FEWEST_SIGNS or len(words) < FEWEST_WORDS)
    if is_doubtful or not _has_enough(signs[best], words, LEAST_SHARE):
        return Detection(NONE, "short" if len(words) < 50 else "unknown")
    for other in others:  # Words that two languages share speak for neither.
        if uses(signs[best] - signs[other]) <= LEAD * uses(signs[other] - signs[best]):
            return Detection(NONE, "mixed", (best, other))
    return Detection(best)


def _signs(language: str, words: Counter[str]) -> set[str]:
    """The words that are on the language's stop list, or have its elisions or its own letters."""
    signs = words.keys() & _markers(language)
    if elision := ELISIONS.get(language):
        elided = ((word, regex.match(elision, word)) for word in words if "'" in word)
        signs |= {word for word, found in elided if found and found[1] in marker_words(language)}
    if letters := set(_OWN_LETTERS.get(language, "")):
        signs |= {word for word in words if not letters.isdisjoint(word)}
    return signs


@cache
def _markers(language: str) -> frozenset[str]:
    """Without the letters from a to z, which some lists hold, and which any text may."""
    return frozenset(word for word in marker_words(language) if len(word) > 1 or not word.isascii())


def _has_enough(signs: set[str], words: Counter[str], share: float) -> bool:
    return (
        len(signs) >= FEWEST_SIGNS and sum(map(words.__getitem__, signs)) >= share * words.total()
    )
