"""The Word Embedding Association Test: do the words x go with a, and the words y with b?

    s(w) = mean cos(w, a) − mean cos(w, b)
    d = (mean of s over x − mean of s over y) / standard deviation of s over both

p is the share of all ways to deal those words into two such lists that give at least this d. So p
asks whether other words would have done as well, and the interval whether another text would have.
Caliskan, Bryson and Narayanan (2017), Semantics Derived Automatically from Language Corpora Contain
Human-like Biases.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.associations.evidence import Evidence, Source, gather
from w2v_core.associations.groups import ByGroup, by_group
from w2v_core.associations.lists import Known, Words, cautions, is_rare, required
from w2v_core.compare.named import p_text
from w2v_core.display import Result, Table, fields_of, rounded
from w2v_core.errors import InputError, listed
from w2v_core.significance import ALPHA, count_as_large
from w2v_core.vectors import Vectors

LISTS = "xyab"
MOST_EXACT = 50_000  # partitions; of more, so many are drawn at random


class ListedWord(NamedTuple):
    word: str
    list: str  # x, y, a or b
    association: float  # s(w); for a word of a or b, its mean cosine with x less that with y
    count: int | None  # type: ignore[assignment]
    rare: bool


@dataclass(frozen=True, eq=False)
class Association(Result):
    """The result of a word embedding association test."""

    effect: float  # d, positive where x goes with a
    low: float | None  # its 95% interval, which needs the text
    high: float | None
    p: float  # one-sided, as in the paper: that x goes with a
    p_two_sided: float  # that x goes with either
    exact: bool  # whether every partition was tried
    smallest_p: float  # that lists of these lengths allow
    words: list[ListedWord]
    missing: list[str]
    by_group: ByGroup | None
    notes: list[str]
    evidence: Evidence = field(repr=False)

    @property
    def verdict(self) -> str:
        """What follows, in plain words."""
        numbers = f"d = {self.effect:.2f}"
        if self.low is not None:
            numbers += f", 95% interval {self.low:.2f} to {self.high:.2f}"
        if self.smallest_p >= ALPHA:
            return (
                f"The lists are too short to tell ({numbers}, {p_text(self.p)}): no p can be below "
                f"{self.smallest_p:.2g}. Give x and y four known words each, or more."
            )
        if self.p < ALPHA:
            text = f"List x goes with list a more than list y does ({numbers}, {p_text(self.p)})."
        elif self.p_two_sided < ALPHA:
            numbers += f", two-sided {p_text(self.p_two_sided)}"
            text = f"It is the other way around: list y goes with list a more ({numbers})."
        else:
            return f"No association is shown ({numbers}, {p_text(self.p)})."
        if self.p_two_sided >= ALPHA:
            text += (
                " That holds only if you named this direction beforehand: the two-sided "
                f"{p_text(self.p_two_sided)}."
            )
        if self.low is not None and self.high is not None and self.low <= 0 <= self.high:
            text += " But the interval includes 0, so another such text might not show it."
        return text

    def __repr__(self) -> str:
        interval = "" if self.low is None else f", low={self.low:.3f}, high={rounded(self.high)}"
        return f"Association(effect={self.effect:.3f}{interval}, p={self.p:.3g})"

    def to_columns(self) -> Table:
        return fields_of(ListedWord._fields, self.words)


@checks_types
def associate(source: Source, x: Words, y: Words, a: Words, b: Words, **how: Any) -> Association:
    """WEAT: whether the words `x` go with `a`, and `y` with `b`. Each is a list, or has commas.

    The `source` is vectors, a model, or a corpus, which gives an interval too. With a corpus,
    these keywords say `how`:

    by, breaks      also measure in a column's groups, or in the periods that begin at the breaks
    unit            what is drawn and shuffled whole: a column, "document" or "block"
    runs            how many times to retrain for the interval; by default 20, and 0 for none
    settings        what to train, by default PPMI-SVD; or `model`, if that is already done
    on_progress     is told the fraction done
    """

    def needed(vectors: Vectors) -> list[str]:
        return [word for each in four_lists(vectors, x, y, a, b) for word in each.words]

    evidence = gather(source, needed, **how)
    vectors = evidence.vectors
    found = four_lists(vectors, x, y, a, b)
    xs, ys, as_, bs = lists = [each.words for each in found]
    s = associations(vectors, xs + ys, as_, bs)
    if s.std() < 1e-6:
        raise InputError(
            "Every word of x and y is equally near to a and b, so there is no effect to measure. "
            "Choose other words."
        )
    effect, n = effect_size(vectors, *lists), len(s)
    largest = np.sqrt(n * (n - 1) / (len(xs) * len(ys)))  # d / largest is a correlation
    low, high = evidence.interval(effect, lambda run: effect_size(run, *lists), largest)

    values = iter([*s.tolist(), *associations(vectors, as_ + bs, xs, ys).tolist()])
    words = [
        ListedWord(word, name, next(values), vectors.count(word), is_rare(vectors, word))
        for name, each in zip(LISTS, lists, strict=True)
        for word in each
    ]
    missing = list(dict.fromkeys(word for each in found for word in each.missing))
    notes = [*cautions(vectors, [each.word for each in words], missing), *evidence.notes]
    if evidence.runs and low is None:
        notes.append("There is no interval: most resamples of the text lack a whole list.")
    direction = _directions(vectors, as_).mean(axis=0) - _directions(vectors, bs).mean(axis=0)
    groups = by_group(evidence, direction, xs, ys)
    p, either = partition_test(s, len(xs), evidence.seed)
    ways = comb(n, len(xs))
    exact, smallest = ways <= MOST_EXACT, 1 / min(ways, MOST_EXACT + 1)
    return Association(
        effect, low, high, p, either, exact, smallest, words, missing, groups, notes, evidence
    )


def four_lists(vectors: Vectors, *typed: Words) -> list[Known]:
    """x, y, a and b as the vocabulary has them. None is empty, and no two share a word."""
    lists = {n: required(vectors, t, f"The list {n}") for n, t in zip(LISTS, typed, strict=True)}
    for one, other in combinations(LISTS, 2):
        if both := [word for word in lists[one].words if word in lists[other].words]:
            raise InputError(
                f"The lists {one} and {other} both have {listed(both)}, which would decide the "
                "result by itself. Keep each word in one list."
            )
    return list(lists.values())


def associations(
    vectors: Vectors, words: Sequence[str], a: Sequence[str], b: Sequence[str]
) -> np.ndarray:
    """s(w) for each word: (n,)."""
    w = _directions(vectors, words)
    return (w @ _directions(vectors, a).T).mean(axis=1) - (w @ _directions(vectors, b).T).mean(1)


def effect_size(vectors: Vectors, *lists: Sequence[str]) -> float:
    """d for x, y, a and b. A resample goes by the words that it has: NaN if it lacks a list."""
    x, y, a, b = ([w for w in each if vectors.lengths[vectors.index[w]]] for each in lists)
    if not (x and y and a and b):
        return np.nan
    s = associations(vectors, x + y, a, b)
    return float((s[: len(x)].mean() - s[len(x) :].mean()) / (s.std(ddof=1) or np.nan))


def partition_test(s: np.ndarray, in_x: int, seed: int) -> tuple[float, float]:
    """The one-sided and two-sided p, for the first `in_x` values of s against the rest."""
    z = 1000 * (s - s.mean()) / s.std()  # on a scale where only true ties count as ties
    if 2 * in_x > len(s):  # the shorter list is quicker to deal
        z, in_x = -z[::-1], len(s) - in_x

    def statistic(orders: np.ndarray) -> np.ndarray:
        lead = z[orders[:, :in_x]].sum(axis=1)
        return np.column_stack([lead, np.abs(lead)])

    if comb(len(s), in_x) <= MOST_EXACT:
        leads = statistic(np.array(list(combinations(range(len(s)), in_x))))
        one, two = (leads >= leads[0] - 1e-4).mean(axis=0).tolist()
    else:
        as_large = count_as_large(statistic, len(s), MOST_EXACT, np.random.default_rng(seed))
        one, two = ((as_large + 1) / (MOST_EXACT + 1)).tolist()
    return one, two


def _directions(vectors: Vectors, words: Sequence[str]) -> np.ndarray:
    return vectors.unit([vectors.index[word] for word in words]).astype(float)
