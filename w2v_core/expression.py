"""Read a typed sum of words, such as `king - man + woman`."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from w2v_core.errors import InputError

MAX_LENGTH = 2_000
EXAMPLE = "Write a sum of words, such as king - man + woman."

_SIGN = re.compile("([-+−–—])")
_SPACED_SIGN = re.compile(r"\s[-+−–—]|[-+−–—]\s")
_PROPORTION = re.compile(r"([^:+]+):([^:+]+)::([^:+]+)(?::\s*\??)?")  # a : b :: c : ?
_MOST_SIGNS_IN_A_WORD = 8


class Term(NamedTuple):
    """One word of a sum, added (sign +1) or subtracted (sign −1)."""

    sign: int
    word: str


def parse_sum(expression: str, spelling: Callable[[str], str | None]) -> list[Term]:
    """Split a sum into signed words. `spelling` gives a typed word's vocabulary form, or None.

    The longest known word wins, so `well-known` and `c++` stay whole. A hyphen between two letters
    is a minus only in a sum typed with no spaces around its signs, as in `king-man+woman`.
    `man : woman :: king : ?` is read as that sum too.
    """
    if len(expression) > MAX_LENGTH:
        raise InputError(f"The sum is longer than {MAX_LENGTH:,} characters. {EXAMPLE}")
    text = re.sub(r"\s=\s*\??$", "", expression.strip())
    if (found := _PROPORTION.fullmatch(text)) and spelling(text) != text:
        a, b, c = (word.strip() for word in found.groups())
        return [Term(1, c), Term(-1, a), Term(1, b)]
    parts = _SIGN.split(text)  # text at even places, the signs between them at odd places
    compact = "+" in text and not _SPACED_SIGN.search(text)

    def may_end_at(place: int) -> bool:
        if place == len(parts) - 1 or parts[place + 1] in "+−" or compact:
            return True
        return not (parts[place][-1:].strip() and parts[place + 2][:1].strip())

    def is_word(typed: str) -> bool:
        """Looking a word up may drop its punctuation, and a sign must not be lost that way."""
        known = spelling(typed)
        return known is not None and len(_SIGN.findall(known)) == len(_SIGN.findall(typed))

    terms, sign, start = [], 1, 0
    while start < len(parts):
        ends = [end for end in range(start, len(parts), 2) if may_end_at(end)]
        words = [
            (end, "".join(parts[start : end + 1]).strip()) for end in ends[:_MOST_SIGNS_IN_A_WORD]
        ]
        end, word = next((found for found in words[::-1] if is_word(found[1])), words[0])
        if word:
            terms.append(Term(sign, word))
            sign = 1
        elif end == len(parts) - 1:
            problem = "The sum ends with a sign." if text else "The sum is empty."
            raise InputError(f"{problem} {EXAMPLE}")
        if end + 1 < len(parts) and parts[end + 1] != "+":
            sign = -sign
        start = end + 2
    return terms


def write_sum(terms: Sequence[Term]) -> str:
    """The sum as it is shown to a reader: `king − man + woman`."""
    text = " ".join(f"{'+' if sign > 0 else '−'} {word}" for sign, word in terms)
    return text.removeprefix("+ ")
