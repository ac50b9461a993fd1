"""Read a typed sum of words, such as `king - man + woman`, or a proportion that stands for one."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from w2v_core.errors import InputError
from w2v_core.lookup import WordLookup

MAX_LENGTH = 2_000
EXAMPLE = "Write a sum of words, such as king - man + woman."
UNPAIRED = "The sum's brackets do not pair up. Write it as in king - (man - woman)."

_SIGN = re.compile("([-+−–—])")
_SPACED_SIGN = re.compile(r"\s[-+−–—]|[-+−–—]\s")
_MARK = re.compile(r"[-+−–—()\[\]{}=:]")  # all that has a meaning in a sum
_AS, _IS_TO = re.compile(r"::|\sas\s"), re.compile(r":|\sis to\b")
_MOST_MARKS_IN_A_WORD = 8


class Term(NamedTuple):
    """One word of a sum, added (sign +1) or subtracted (sign −1)."""

    sign: int
    word: str


class Sum(NamedTuple):
    terms: list[Term]
    expected: str | None  # the answer, if it was named


class MissingSigns(InputError):
    """Words with no signs between them. `readings` lets a page offer the sums as buttons."""

    def __init__(self, message: str, readings: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.readings = list(readings)


def parse_sum(expression: str, vocabulary: WordLookup) -> Sum:
    """Split a sum into signed words, as they were typed.

    The longest known word wins, so `well-known`, `c++` and `:)` stay whole. A hyphen between two
    letters is a minus only in a sum typed with no spaces around its signs, as in `king-man+woman`.
    `king - (man - woman) = queen` and `man : woman :: king : queen` are that sum with its answer.
    """
    if len(expression) > MAX_LENGTH:
        raise InputError(f"The sum is longer than {MAX_LENGTH:,} characters. {EXAMPLE}")
    text = expression.strip().replace(" ≈ ", " = ")
    if _is_word(text, vocabulary):
        return Sum([Term(1, text)], None)
    text, answer = _without_answer(text, vocabulary)
    if proportion := _proportion(text, vocabulary):
        a, b, c, d = proportion
        terms, answer = [Term(1, c), Term(-1, a), Term(1, b)], answer or d
    else:
        terms = _signed_words(text, vocabulary)
    if len(terms) == 1 and terms[0].word not in vocabulary:
        _refuse_bare_words(terms[0].word, answer)
    return Sum(terms, answer if answer and not answer.endswith("?") else None)


def write_sum(terms: Sequence[Term]) -> str:
    """The sum as it is shown to a reader: `king − man + woman`."""
    text = " ".join(f"{'+' if sign > 0 else '−'} {word}" for sign, word in terms)
    return text.removeprefix("+ ")


def _is_word(typed: str, vocabulary: WordLookup) -> bool:
    """Looking a word up may drop its punctuation, and a sign must not be lost that way."""
    if not typed or typed not in vocabulary:
        return False
    return len(_MARK.findall(vocabulary.spelling(typed))) == len(_MARK.findall(typed))


def _has_signs(text: str) -> bool:
    return "+" in text or bool(_SPACED_SIGN.search(text))


def _without_answer(text: str, vocabulary: WordLookup) -> tuple[str, str]:
    """The two sides of an equals sign that is no part of a word: the sum first."""
    left, equals, right = text.rpartition("=")
    before, after = re.split(r"\s", left)[-1], re.split(r"\s", right)[0]
    left, right = left.strip(), right.strip()
    alone = not before and not after
    may_be_word = not alone or not left or _SIGN.fullmatch(left.split()[-1])
    is_word = any(_is_word(each.word, vocabulary) for each in _unbracketed(f"{before}={after}"))
    if not equals or (may_be_word and is_word):
        return text, ""
    if _has_signs(right) and not _is_word(right, vocabulary):
        return (right, left) if alone and not _has_signs(left) else (text, "")
    return left, right


def _proportion(text: str, vocabulary: WordLookup) -> tuple[str, str, str, str] | None:
    """a, b, c and d of `a : b :: c : d`, or of `a is to b as c is to d`. d may be empty."""
    if len(_IS_TO.findall(text)) > 2 * _MOST_MARKS_IN_A_WORD or _is_word(text, vocabulary):
        return None
    readings = [
        (a, b, c, d)
        for left, right in _cuts(text, _AS)
        for (a, b), (c, d) in product(_cuts(left, _IS_TO), [(right, ""), *_cuts(right, _IS_TO)])
    ]
    known = (each for each in readings if all(_is_word(word, vocabulary) for word in each[:3]))
    plain = (
        each
        for each in readings
        if all(each[:3]) and not any(_has_signs(word) or _IS_TO.search(word) for word in each)
    )
    return next(known, None) or next(plain, None)


def _cuts(text: str, mark: re.Pattern[str]) -> list[tuple[str, str]]:
    """Every way to cut a text in two at a mark."""
    return [(text[: at.start()].strip(), text[at.end() :].strip()) for at in mark.finditer(text)]


def _signed_words(text: str, vocabulary: WordLookup) -> list[Term]:
    """The terms, with the sign before a bracket carried to each word inside it."""
    parts = _SIGN.split(text)  # text at even places, the signs between them at odd places
    compact = "+" in text and not _SPACED_SIGN.search(text)

    def may_end_at(place: int) -> bool:
        if place == len(parts) - 1 or parts[place + 1] in "+−" or compact:
            return True
        before, after = parts[place][-1:], parts[place + 2][:1]
        return not (before.strip().strip(")]}") and after.strip().strip("([{"))

    terms, sign, start = [], 1, 0
    outer = [1]  # the sign of the whole, and of each open bracket
    while start < len(parts):
        ends = [end for end in range(start, len(parts), 2) if may_end_at(end)]
        spans = [(end, "".join(parts[start : end + 1])) for end in ends[:_MOST_MARKS_IN_A_WORD]]
        readings = ((end, each) for end, span in spans[::-1] for each in _unbracketed(span))
        known = (found for found in readings if _is_word(found[1].word, vocabulary))
        end, (opened, word, closed) = next(known, None) or (ends[0], _unknown(spans[0][1], outer))
        if opened:
            outer += [outer[-1] * sign] * opened
            sign = 1
        if word:
            terms.append(Term(sign * outer[-1], word))
            sign = 1
        elif closed or end == len(parts) - 1:
            problem = "The sum ends with a sign." if len(parts) > 1 else "The sum is empty."
            raise InputError(f"{problem} {EXAMPLE}")
        if closed >= len(outer):
            raise InputError(UNPAIRED)
        del outer[len(outer) - closed :]
        if end + 1 < len(parts) and parts[end + 1] != "+":
            sign = -sign
        start = end + 2
    if len(outer) > 1:
        raise InputError(UNPAIRED)
    return terms


class _Bracketed(NamedTuple):
    opened: int  # how many brackets open before the word
    word: str
    closed: int


def _unbracketed(span: str) -> Iterator[_Bracketed]:
    """The ways to take brackets off a word's ends, the fewest first. It may keep one a side."""
    rest = span.lstrip("([{ \t\n")
    core = rest.rstrip(")]} \t\n")
    head, tail = "".join(span[: len(span) - len(rest)].split()), "".join(rest[len(core) :].split())
    for first, last in product((head[-1:], ""), (tail[:2], tail[:1], "")):
        yield _Bracketed(len(head) - len(first), first + core.strip() + last, len(tail) - len(last))


def _unknown(span: str, outer: list[int]) -> _Bracketed:
    """A word that the vocabulary lacks keeps the brackets that close nothing outside it."""
    readings = list(_unbracketed(span))
    bare = readings[-1]
    inside = sum(map(bare.word.count, "([{")) - sum(map(bare.word.count, ")]}"))
    closed = min(bare.closed - max(inside, 0), bare.opened + len(outer) - 1)
    fitting = (each for each in readings if (each.opened, each.closed) == (bare.opened, closed))
    return next(fitting, bare)


def _refuse_bare_words(text: str, answer: str) -> None:
    """`a b c` is a − b + c to some programs, and b − a + c in question files. So ask which."""
    words = re.split(r"[,;]?\s+|(?<!\d)[,;]|[,;](?!\d)", text)
    if len(words) not in (3, 4) or not all(words):
        return
    a, b, c, d, *_ = *words, answer
    readings = [f"{a} - {b} + {c}", f"{b} - {a} + {c}"]
    raise MissingSigns(
        f"These words have no signs between them, so they could mean two sums. Write "
        f"“{readings[0]}”, or “{readings[1]}” if {a} is to {b} as {c} is to the answer.",
        [each + f" = {d}" * bool(d) for each in readings],
    )
