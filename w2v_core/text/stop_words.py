"""Built-in stop lists: function_words.py's where it has one, and otherwise Stopwords ISO's.

Those of Stopwords ISO also hold common content words, so whatever uses one says so.
"""

from collections.abc import Collection
from functools import cache, lru_cache

import regex

from w2v_core.errors import InputError
from w2v_core.text.function_words import FUNCTION_WORDS
from w2v_core.text.languages import AUTO, NAMES, NONE, code_of
from w2v_core.text.tokens import Reading, clean

_SHORTEST_LIST = 25
_ONE_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'\u200c-]*(?<!['-])")


def stop_list(language: str) -> tuple[str, ...]:
    """The stop words of a `language`, such as `fr` or `French`. With `none`, those of English."""
    if words := _listed(code := list_language(code_of(language))):
        return words
    raise InputError(f"There is no built-in stop list for {NAMES[code]}. Give one of your own.")


def english_stop_words() -> tuple[str, ...]:
    """English function words: articles, pronouns, auxiliaries, conjunctions and prepositions."""
    return _listed("en")


def list_language(language: str) -> str:
    """Whose list a text gets. Most of the texts that are too short to tell are English."""
    return "en" if language in (AUTO, NONE) else language


def list_note(language: str) -> str:
    """What a user of this language's list should know."""
    code = list_language(language)
    note = f"The {NAMES[code]} stop list has {len(stop_list(code)):,} words"
    if code in FUNCTION_WORDS:
        return f"{note}, all of them function words."
    return f"{note}. It is from Stopwords ISO, and may hold content words too: look it over."


def built_in_part(words: Collection[str]) -> tuple[str, tuple[str, ...]]:
    """The language whose whole list is among these words, or "", and the rest of the words."""
    given = set(words)
    for code in dict.fromkeys([*FUNCTION_WORDS, *NAMES]) if len(given) >= _SHORTEST_LIST else ():
        if (listed := set(_listed(code))) and listed <= given:
            return code, tuple(word for word in words if word not in listed)
    return "", tuple(words)


@lru_cache(32)
def function_words(reading: Reading | None = None) -> frozenset[str]:
    """The stop list of a text's language, in lower case, and as lemmas if the text is."""
    words = _listed(list_language(reading.language if reading else NONE))
    lemmas = map(reading.normalize, words) if reading and reading.lemmas else ()
    return frozenset([*words, *lemmas])


@cache
def marker_words(language: str) -> frozenset[str]:
    """The words on either list. For telling languages apart, content words do no harm."""
    return frozenset([*_listed(language), *_borrowed(language)])


@cache
def _listed(language: str) -> tuple[str, ...]:
    return tuple(sorted(set(FUNCTION_WORDS.get(language, "").split()) or _borrowed(language)))


def _borrowed(language: str) -> set[str]:
    """Stopwords ISO's list, without its figures, signs and phrases."""
    from stopwordsiso import stopwords

    return {clean(word).lower() for word in stopwords(language) if _ONE_WORD.fullmatch(word)}
