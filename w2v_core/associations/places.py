"""A word's place on an axis (explore/axes.py), with an interval and a permutation test.

If a word leans to neither end, each pair of opposites might as well have been written the other way
around. So p is the share of the 2ⁿ ways to turn n pairs that put the word at least as far from 0.
That takes six pairs to go below 0.05. Fisher (1935), The Design of Experiments, has this test.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.associations.evidence import Evidence, Source, gather
from w2v_core.associations.groups import ByGroup, by_group
from w2v_core.associations.lists import Words, cautions, is_rare, known, required, with_unseen
from w2v_core.display import Result, Table, fields_of
from w2v_core.errors import InputError, counted, listed, quoted
from w2v_core.explore.axes import Axis, Opposites, parse_pairs, word_axis
from w2v_core.significance import ALPHA, holm
from w2v_core.vectors import Vectors

MOST_EXACT = 14  # pairs; with more, 2¹⁴ ways to turn them are drawn at random


class Place(NamedTuple):
    word: str
    place: float  # its cosine with the axis: above 0 toward the pairs' second words
    low: float | None  # its 95% interval, which needs the text
    high: float | None
    p: float | None  # two-sided, for this word alone; None for a word of the axis itself
    beyond: float  # the share of common words that lie nearer to 0
    count: int | None  # type: ignore[assignment]
    rare: bool
    by_group: ByGroup | None  # its p is corrected for the other words (Holm)


PLACE_COLUMNS = tuple(name for name in Place._fields if name != "by_group")


@dataclass(frozen=True, eq=False)
class Placement(Result):
    """Words' places on an axis."""

    axis: Axis
    words: list[Place]
    smallest_p: float  # that so few pairs allow
    missing: list[str]
    notes: list[str]
    evidence: Evidence = field(repr=False)

    @property
    def verdict(self) -> str:
        """What follows, in plain words."""
        if self.smallest_p >= ALPHA:
            n = len(self.axis.pairs)
            return (
                f"With {n} pair{'s' * (n > 1)}, no p can be below {self.smallest_p:.2g}. It takes "
                "six to show that a word leans to one end, and not just to these very words."
            )
        leaning = [each for each in self.words if each.p is not None and each.p < ALPHA]
        said = [
            f"Leaning to “{end}”, at p < {ALPHA} each: {listed(words, 12, str)}."
            for sign, end in zip((-1, 1), self.axis.pairs[0], strict=True)
            if (words := [each.word for each in leaning if sign * each.place > 0])
        ]
        return " ".join(said) or "No word is shown to lean to either end."

    def __repr__(self) -> str:
        return f"Placement({counted(len(self.words), 'word')} on {quoted(self.axis.name)})"

    def to_columns(self) -> Table:
        return fields_of(PLACE_COLUMNS, self.words)


@checks_types
def place_on_axis(
    source: Source, words: Words, pairs: str | Sequence[Opposites], **how: Any
) -> Placement:
    """Place `words` on the axis of some `pairs`, such as "he–she, man–woman".

    The `source`, and the keywords that say `how`, are those of `associate`. A pair with an unknown
    word is left out.
    """

    def needed(vectors: Vectors) -> list[str]:
        poles = [word for pair in known_pairs(vectors, pairs)[0] for word in pair]
        return [*required(vectors, words, "The list to place").words, *poles]

    evidence = gather(source, needed, **how)
    vectors = with_words(evidence.vectors, words, pairs)
    kept, unknown = known_pairs(vectors, pairs)
    placed, missing = required(vectors, words, "The list to place")
    axis, poles = word_axis(vectors, kept), [word for pair in kept for word in pair]
    steps, turns = _steps(vectors, kept), _turns(len(kept), evidence.seed)
    groups = _corrected([by_group(evidence, axis.direction, [word]) for word in placed])

    places = []
    for word, place, grouped in zip(placed, axis.place(placed).tolist(), groups, strict=True):
        low, high = evidence.interval(place, partial(_place, word, kept), 1)
        p = None if word in poles else sign_test(steps @ vectors.direction(word), turns)
        beyond = float((np.abs(axis.common) < abs(place) - 1e-6).mean())
        count, rare = vectors.count(word), is_rare(vectors, word)
        places.append(Place(word, place, low, high, p, beyond, count, rare, grouped))
    missing = list(dict.fromkeys([*missing, *unknown]))
    notes = [*cautions(vectors, placed + poles, missing), *evidence.notes]
    if evidence.runs and (lost := [each.word for each in places if each.low is None]):
        notes.append(f"No interval, as most resamples lack the words: {listed(lost, 20, str)}.")
    return Placement(axis, places, 2 / len(turns), missing, notes, evidence)


def with_words(vectors: Vectors, words: Words, *axes: str | Sequence[Opposites]) -> Vectors:
    """`with_unseen`, for some words and for those of some axes."""
    pairs = (parse_pairs(vectors, each) if isinstance(each, str) else each for each in axes)
    poles = [word for each in pairs for pair in each for word in pair]
    return with_unseen(vectors, [*known(vectors, words).missing, *poles])


def known_pairs(
    vectors: Vectors, pairs: str | Sequence[Opposites]
) -> tuple[list[Opposites], list[str]]:
    """The pairs that have both their words, each pair once, and the words that are missing."""
    pairs = parse_pairs(vectors, pairs) if isinstance(pairs, str) else pairs
    poles = dict.fromkeys(word for pair in pairs for word in pair)
    missing = [word for word in poles if word not in vectors or known(vectors, [word]).missing]
    whole = (pair for pair in pairs if not set(pair) & set(missing))
    kept = list(dict.fromkeys((vectors.spelling(a), vectors.spelling(b)) for a, b in whole))
    if not kept and missing:
        raise InputError(
            f"No pair of the axis has a vector for both its words: there is none for "
            f"{listed(missing, 8)}. Check the spelling, or choose commoner words."
        )
    if not kept:
        raise InputError("An axis needs a pair of words. Type one, such as he–she.")
    return kept, missing


def sign_test(leans: np.ndarray, turns: np.ndarray) -> float:
    """From a word's cosine with each pair's step (n,), and the signs to try (ways, n)."""
    return float((np.abs(turns @ leans) >= abs(leans.sum()) - 1e-9).mean())


def _turns(n: int, seed: int) -> np.ndarray:
    """Rows of n signs: all of them, or a sample that has the real row and its mirror."""
    if n <= MOST_EXACT:
        return 1 - 2 * (np.arange(2**n)[:, None] >> np.arange(n) & 1)
    turns = np.random.default_rng(seed).choice([-1, 1], (2**MOST_EXACT, n))
    turns[:2] = [[1], [-1]]
    return turns


def _steps(vectors: Vectors, pairs: Sequence[Opposites]) -> np.ndarray:
    """unit(b − a) for each pair that the vectors have: (n, D)."""
    a, b = (_directions(vectors, [pair[end] for pair in pairs]) for end in (0, 1))
    steps = (b - a)[a.any(axis=1) & b.any(axis=1) & (a != b).any(axis=1)].astype(float)
    return steps / np.linalg.norm(steps, axis=1, keepdims=True)


def _place(word: str, pairs: Sequence[Opposites], run: Vectors) -> float:
    """In a resample, by the pairs that it has. NaN if it lacks the word or all of those."""
    total, (w,) = _steps(run, pairs).sum(axis=0), _directions(run, [word])
    return float(w @ total / np.linalg.norm(total)) if total.any() and w.any() else np.nan


def _directions(vectors: Vectors, words: Sequence[str]) -> np.ndarray:
    """(n, D) at length 1; all zeros for a word that the vectors lack."""
    rows = np.array([vectors.index.get(word, -1) for word in words])
    return vectors.unit(rows) * (rows >= 0)[:, None]


def _corrected(groups: list[ByGroup | None]) -> list[ByGroup | None]:
    """By Holm's method, which raises the least possible p as well."""
    tested = [each.p for each in groups if each and each.p is not None]
    floors = [each.smallest_p for each in groups if each and each.smallest_p is not None]
    least = min(1, len(tested) * min(floors, default=1))
    corrected = iter(holm(np.array(tested)).tolist())
    return [
        replace(g, p=next(corrected), smallest_p=max(least, g.smallest_p or 0))
        if g and g.p is not None
        else g
        for g in groups
    ]
