"""Users' words, counts, times, settings and names as they are shown in running text."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import Any, TypeVar

from w2v_core.errors import scaled
from w2v_core.options import Options
from w2v_core.options import describe as describe
from w2v_core.options import setting as setting
from w2v_core.text.tokens import clean
from w2v_core.vectors import TRUSTED_COUNT, Vectors

WORD_JOINER = "\u2060"
POWERS = ("", "thousand", "million", "billion", "trillion")
HEAD, TAIL = 11, 16  # characters that fit in a menu in the sidebar
NAMED_RARE = 10  # words

Key = TypeVar("Key")


def plain(text: object) -> str:
    """Text that Streamlit's Markdown shows as it is: no emphasis, link, image, emoji or formula."""
    # Addresses, :emoji: and arrows are found after escapes are undone, so those are broken up.
    joined = re.sub(
        r":(?=\S)|@|(?<=www)(?=\.)|[-<>](?=[-=>])|~(?==)",
        rf"\g<0>{WORD_JOINER}",
        " ".join(str(text).split()),
        flags=re.IGNORECASE,
    )
    escaped = re.sub(r"[\\`*_{}\[\]<>#|~$&!:]|^[-+=]|(?<=\d)[.)](?=\s)", r"\\\g<0>", joined)
    return re.sub(r"(?<= )\\`(w2v [a-z]+)\\`", r"`\1`", escaped)  # a command that a message names


def left_out_as_rare(vectors: Vectors, word: str, n: int = 10) -> str:
    """Which of a word's `n` nearest its list of neighbors lacks, with their counts; or nothing."""
    rare = [other for other, _ in vectors.rare_neighbors(word, n)]
    if not rare:
        return ""
    named = ", ".join(f"{other} ({vectors.count(other)})" for other in rare[:NAMED_RARE])
    more = f" and {len(rare) - NAMED_RARE:,} more" * (len(rare) > NAMED_RARE)
    return f"Left out as too rare to trust, seen under {TRUSTED_COUNT} times: {named}{more}."


def amount(number: float) -> str:
    """A count as it is said: 16, 23,400, 1.8 billion."""
    return f"{round(number):,}" if number < 10**6 else scaled(number, POWERS)


def number(value: float, digits: int = 3) -> str:
    """With a true minus sign. A value too small for its decimals keeps two figures."""
    tiny = 1e-12 < abs(value) < 10.0**-digits and digits > 2
    return format(float(value), ".1e" if tiny else f"z.{digits}f").replace("-", "−")


def duration(seconds: float) -> str:
    """A rough time: "8 seconds", "45 seconds", "3 minutes"."""
    if seconds < 1.5:
        return "a second"
    if seconds < 90:
        return f"{round(seconds) if seconds < 20 else 5 * round(seconds / 5)} seconds"
    if seconds < 5400:
        return f"{round(seconds / 60)} minutes"
    return f"{round(seconds / 3600):,} hours"


def differences(settings: Options, other: Options) -> str:
    """What `settings` has where it differs from `other`."""
    differing = [n for n in settings.options() if getattr(settings, n) != getattr(other, n, None)]
    title = getattr(settings, "title", "") if type(settings) is not type(other) else ""
    return ", ".join(filter(None, [title, describe(settings, differing)]))


def recorded(about: Mapping[str, Any]) -> list[tuple[str, str]]:
    """What a model file says of itself, as (label, text): its source, its license, its scores."""
    rows = [(key.capitalize(), text) for key, text in about.items() if isinstance(text, str)]
    scores = about.get("scores")
    for name, score in scores.items() if isinstance(scores, dict) else ():
        match score:
            case {"accuracy": float(share), "asked": int(asked), "total": int(total)}:
                rows.append((name, f"{share:.1%} right, with {asked:,} of {total:,} asked"))
            case {"spearman": float(rho), "asked": int(asked), "total": int(total)}:
                rows.append((name, f"correlation {rho:.2f}, with {asked:,} of {total:,} asked"))
    return rows


# Telling apart things of one name


def distinct(name: str, taken: Iterable[str]) -> str:
    """The first of `a.txt`, `a.txt (2)`, `a.txt (3)` and so on that looks like none of `taken`."""
    looks = set(map(_appearance, taken))
    tries = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in tries if _appearance(each) not in looks)


def told_apart(titles: Mapping[Key, str]) -> dict[Key, str]:
    """The same titles, with a number after each that repeats an earlier one."""
    apart: dict[Key, str] = {}
    for key, title in titles.items():
        apart[key] = distinct(title, apart.values())
    return apart


def yours(titles: Mapping[str, str]) -> dict[str, str]:
    """A visitor's files as entries of a menu, which would cut off the end of a long title.

    That is where titles differ most often, so the middle goes instead, unless they differ there.
    """
    entries: dict[str, str] = {}
    for name, title in titles.items():
        short = f"{title[:HEAD]}…{title[-TAIL:]}" if len(title) > HEAD + 1 + TAIL else title
        entries[name] = f"Yours: {title if f'Yours: {short}' in entries.values() else short}"
    return entries


def _appearance(name: str) -> str:
    return " ".join(clean(name).split())
