"""What is compared: two corpora, or one corpus by a condition, a column's groups, or time."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from w2v_core.errors import InputError
from w2v_core.text.columns import (
    Value,
    columns_in,
    fold,
    matching,
    one_of,
    opposites,
    quote,
    sort_keys,
)
from w2v_core.text.corpus import Corpus, pooled

MOST_PERIODS = 8
MOST_GROUPS = 100  # of one column
LONGEST_CONDITION = 400  # characters for one group; a longer cell is prose, and no link holds it
_ID = re.compile(
    r"(?:^|[\W_])(?:id|idx|index|key|row|no|nr|number)\W*$|^\W*$|^unnamed|^column \d+$"
)


class Group(NamedTuple):
    """The documents that have one value in a column."""

    value: Value
    condition: str
    documents: int


@dataclass(frozen=True, eq=False)
class Sides:
    """Groups of a corpus's documents. No document is in two, and some may be in none."""

    corpus: Corpus
    names: tuple[str, ...]
    documents: tuple[np.ndarray, ...]
    notes: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()  # those that divide them
    ranks: np.ndarray | None = None  # (documents,) 0 to 1, to test along; the sides are its halves

    @property
    def tokens(self) -> list[int]:
        """How many tokens each side has."""
        sizes = self.corpus.document_sizes
        return [int(sizes[documents].sum()) for documents in self.documents]

    @property
    def side_of_documents(self) -> np.ndarray:
        """(documents,); −1 for one that is on no side."""
        side = np.full(self.corpus.n_documents, -1)
        for number, documents in enumerate(self.documents):
            side[documents] = number
        return side


def two_corpora(a: Corpus, b: Corpus) -> Sides:
    names = (a.name, b.name) if a.name != b.name else (f"{a.name} (A)", f"{b.name} (B)")
    both = pooled(a, b)
    return Sides(both, names, tuple(np.split(np.arange(both.n_documents), [a.n_documents])))


def split(corpus: Corpus, condition: str, against: str | None = None) -> Sides:
    """The documents that meet a condition, and those that meet `against` or else fail it."""
    first = matching(corpus.columns, condition)
    others = [against] if against else opposites(condition)
    second = np.logical_or.reduce([matching(corpus.columns, other) for other in others])
    names = (condition, " or ".join(others))
    if (both := first & second).any():
        raise InputError(
            f"{corpus.document_name(int(both.argmax()))} has both {condition} and {against}. "
            "Choose conditions that no document meets together."
        )
    used = [name for each in (condition, *others) for name in columns_in(corpus.columns, each)]
    return _sides(corpus, names, [first, second], used)


def by_column(corpus: Corpus, column: str, breaks: Sequence[Value] = ()) -> Sides:
    """A column's groups; with `breaks`, its periods. Numbers of many values are tested `along`."""
    if len(breaks):
        return periods_from(corpus, column, breaks)
    name = _column(list(corpus.columns), column, "a column")
    if len(set(sort_keys(corpus.columns[name])) - {None}) > MOST_PERIODS:
        return along(corpus, name)
    return of_groups(corpus, name, [group.value for group in _groups(corpus, name)])


def of_groups(corpus: Corpus, column: str, values: Sequence[Value]) -> Sides:
    """The documents that have each of these values."""
    name = _column(list(corpus.columns), column, "a column")
    values = list({fold(value): value for value in values}.values())
    if len(values) == 1:
        raise InputError(
            f"There is only one group, {one_of(name, values)}, and it takes two to compare. Add "
            "another group, or choose another column."
        )
    if not 2 <= len(values) <= MOST_GROUPS:
        raise InputError(
            f"It takes 2 to {MOST_GROUPS} groups to compare, and {name} gives {len(values):,}. "
            "Choose another column, or other groups."
        )
    if all(key is not None for key in sort_keys(values)):
        values = [value for _, value in sorted(zip(sort_keys(values), values, strict=True))]
    conditions = tuple(one_of(name, [value]) for value in values)
    masks = [matching(corpus.columns, each) for each in conditions]
    return _sides(corpus, conditions, masks, [name])


def periods(corpus: Corpus, column: str, n: int = 4) -> Sides:
    """Up to `n` stretches of a column of numbers or dates, with about as much text in each."""
    if not 2 <= n <= MOST_PERIODS:
        raise InputError(f"The number of periods must be from 2 to {MOST_PERIODS}, not {n}.")
    name = _column(ordered_columns(corpus), column, "a column of numbers or dates that vary")
    values, cuts = _cuts(corpus, sort_keys(corpus.columns[name]), n)
    return periods_from(corpus, name, [values[cut] for cut in cuts])


def periods_from(corpus: Corpus, column: str, breaks: Sequence[Value]) -> Sides:
    """The stretches of a column of numbers or dates. Each break is where one begins."""
    name = _column(ordered_columns(corpus), column, "a column of numbers or dates that vary")
    breaks = breaks.replace(",", " ").split() if isinstance(breaks, str) else breaks
    if not 1 <= len(breaks) < MOST_PERIODS:
        raise InputError(f"Give 1 to {MOST_PERIODS - 1} breaks, not {len(breaks)}.")
    times = sort_keys(corpus.columns[name])
    period = np.sum([matching(corpus.columns, f"{quote(name)}>={quote(b)}") for b in breaks], 0)
    period[[time is None for time in times]] = -1
    masks = [period == number for number in range(len(breaks) + 1)]
    if not all(mask.any() for mask in masks):
        known = sorted(set(times) - {None})  # type: ignore[type-var]
        raise InputError(
            f"With breaks at {', '.join(map(str, breaks))}, a period has no document. The column "
            f"{name} runs from {known[0]} to {known[-1]}. Move a break, or leave one out."
        )
    spans = [sorted(set(np.array(times, object)[mask])) for mask in masks]
    to = " – " if isinstance(spans[0][0], str) else "–"  # dates have dashes of their own
    names = [f"{span[0]}{to}{span[-1]}" if len(span) > 1 else f"{name} {span[0]}" for span in spans]
    return _sides(corpus, tuple(names), masks, [name], f"for lack of a readable {name}")


def along(corpus: Corpus, column: str) -> Sides:
    """To test for a steady drift with a number or a date. Its two halves describe the drift."""
    halves = periods(corpus, column, 2)
    times = np.array(sort_keys(corpus.columns[halves.columns[0]]), object)
    known = halves.side_of_documents >= 0
    _, value, counts = np.unique(times[known], return_inverse=True, return_counts=True)
    ranks = np.zeros(len(times))
    ranks[known] = (np.cumsum(counts) - counts / 2)[value] / known.sum()
    return replace(halves, ranks=ranks)


def ordered_columns(corpus: Corpus) -> list[str]:
    """The columns that can be cut into periods: years and dates first, ids last."""
    names = [
        name for name in corpus.columns if len(set(sort_keys(corpus.columns[name])) - {None}) > 1
    ]
    return sorted(names, key=lambda name: (not _is_time(corpus, name), _is_id(name)))


def time_columns(corpus: Corpus) -> list[str]:
    """Those of them that hold years or dates."""
    return [name for name in ordered_columns(corpus) if _is_time(corpus, name)]


def groups(corpus: Corpus) -> dict[str, list[Group]]:
    """The columns that sort the documents into groups, each with its groups, the largest first.

    The likeliest to be wanted comes first: the column with the fewest groups, unless it is an id.
    """
    found = {}
    for name, cells in corpus.columns.items():
        filled = len(cells) - cells.count(None)
        if not 2 <= len(set(cells) - {None}) <= min(MOST_GROUPS, max(2, (filled + 1) // 2)):
            continue
        listed = _groups(corpus, name)
        if len(listed) > 1 and all(len(each.condition) <= LONGEST_CONDITION for each in listed):
            found[name] = listed
    return dict(sorted(found.items(), key=lambda item: (_is_id(item[0]), len(item[1]))))


def usual_split(corpus: Corpus) -> tuple[str, str]:
    """A condition, and perhaps one to set against it; both are empty if no column suggests any.

    Time is cut in half. Failing that the two largest groups meet, or another number is cut in half.
    """
    ordered = [name for name in ordered_columns(corpus) if not _is_id(name)]
    if not (ordered and _is_time(corpus, ordered[0])):
        for name, (first, second, *others) in groups(corpus).items():
            if not (others and (name in ordered or _is_id(name))):
                return first.condition, second.condition
    for name in ordered:
        values, (cut,) = _cuts(corpus, sort_keys(corpus.columns[name]), 2)
        return f"{quote(name)}<{values[cut]}", ""
    return "", ""


def _groups(corpus: Corpus, name: str) -> list[Group]:
    cells = [cell for cell in corpus.columns[name] if cell is not None]
    first = {fold(value): value for value in reversed(cells)}  # a condition ignores case
    sizes = Counter(first[fold(value)] for value in cells).most_common()
    return [Group(value, one_of(name, [value]), size) for value, size in sizes]


def _column(names: list[str], typed: str, kind: str) -> str:
    name = next((name for name in names if fold(name) == fold(typed)), None)
    if name is None:
        remedy = f"Choose one of: {', '.join(names)}." if names else "This corpus has none."
        raise InputError(f"{typed!r} is not {kind}. {remedy}")
    return name


def _is_time(corpus: Corpus, name: str) -> bool:
    dated = any(isinstance(moment, str) for moment in sort_keys(corpus.columns[name]))
    return dated or fold(name) in ("year", "date")


def _is_id(name: str) -> bool:
    """Only its name tells a row's number from a day's: both count 1, 2, 3."""
    return bool(_ID.search(fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))


def _cuts(corpus: Corpus, times: list, n: int) -> tuple[list, np.ndarray]:
    """The distinct moments in order, and where to cut them into at most n even runs."""
    tokens: Counter = Counter()
    for moment, size in zip(times, corpus.document_sizes.tolist(), strict=True):
        tokens[moment] += size
    values = sorted(set(tokens) - {None})
    return values, np.unique(even_cuts(np.array([tokens[v] for v in values]), np.ones(n)))


def even_cuts(sizes: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Where to cut a row of things so that the runs' total sizes come nearest to the shares."""
    targets = np.cumsum(shares)[:-1] / shares.sum() * sizes.sum()
    return np.clip(np.searchsorted(np.cumsum(sizes) - sizes / 2, targets), 1, len(sizes) - 1)


def _sides(
    corpus: Corpus,
    names: tuple[str, ...],
    masks: list[np.ndarray],
    columns: list[str],
    why_left: str = "as on no side",
) -> Sides:
    for name, chosen in zip(names, masks, strict=True):
        if not chosen.any():
            raise InputError(f"No document has {name}, so one side is empty. Change the split.")
    left = int((~np.logical_or.reduce(masks)).sum())
    note = f"Left out, {why_left}: {left:,} of {corpus.n_documents:,} documents."
    documents = tuple(map(np.flatnonzero, masks))
    return Sides(corpus, names, documents, (note,) if left else (), tuple(columns))
