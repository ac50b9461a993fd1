"""What is compared: two corpora, one corpus split by a condition, or its periods."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from w2v_core.errors import InputError
from w2v_core.text.columns import Value, fold, matching, one_of, opposites, quote, sort_keys
from w2v_core.text.copies import Copies, repeated_sentences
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
    copies: Copies | None = None  # what `without_copies` found; None until it has looked

    @property
    def tokens(self) -> list[int]:
        """How many tokens each side has."""
        sizes = _sizes(self.corpus)
        return [int(sizes[documents].sum()) for documents in self.documents]

    def too_little(self, message: str) -> InputError:
        """A refusal for lack of text, which says so if copies made it look like more."""
        return InputError(f"{message} {self.copies.note}" if self.copies else message)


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
    for name, chosen in zip(names, (first, second), strict=True):
        if not chosen.any():
            raise InputError(f"No document has {name}, so one side is empty. Change the split.")
    if (both := first & second).any():
        raise InputError(
            f"{corpus.document_name(int(both.argmax()))} has both {condition} and {against}. "
            "Choose conditions that no document meets together."
        )
    return _sides(corpus, names, [first, second])


def periods(corpus: Corpus, column: str, n: int = 4) -> Sides:
    """Up to `n` stretches of a column of numbers or dates, with about as much text in each."""
    if not 2 <= n <= MOST_PERIODS:
        raise InputError(f"The number of periods must be from 2 to {MOST_PERIODS}, not {n}.")
    ordered = ordered_columns(corpus)
    name = next((name for name in ordered if fold(name) == fold(column)), None)
    if name is None:
        remedy = f"Choose one of: {', '.join(ordered)}." if ordered else "This corpus has none."
        raise InputError(f"{column!r} is not a column of numbers or dates that vary. {remedy}")
    times = sort_keys(corpus.columns[name])
    values, cuts = _cuts(corpus, times, n)
    spans = np.split(np.array(values, object), cuts)
    names = [f"{span[0]}–{span[-1]}" if len(span) > 1 else f"{name} {span[0]}" for span in spans]
    period_of = {value: number for number, span in enumerate(spans) for value in span}
    owners = np.array([period_of.get(moment, -1) for moment in times])
    return _sides(corpus, tuple(names), [owners == number for number in range(len(spans))])


def without_copies(sides: Sides) -> Sides:
    """Each side with every text once.

    A text that several sides have stays on each, since none has the better claim to it. It then
    draws them together, so it can hide a difference but cannot make one.
    """
    if sides.copies is not None:
        return sides
    corpus = _named(sides.corpus)
    repeated = np.logical_or.reduce([repeated_sentences(corpus, each) for each in sides.documents])
    anywhere = repeated | repeated_sentences(corpus, np.sort(np.concatenate(sides.documents)))
    copies, documents = Copies.among(corpus, anywhere), sides.documents
    if repeated.any():
        left = np.flatnonzero(~np.logical_and.reduceat(repeated, corpus.document_starts[:-1]))
        documents = tuple(np.flatnonzero(np.isin(left, each)) for each in documents)
        corpus = corpus.select_sentences(np.flatnonzero(~repeated))
    note = copies.note
    if shared := Copies.among(corpus, anywhere[~repeated]):
        note += f" Across sides it counts once on each, which keeps {shared}."
    return Sides(corpus, sides.names, documents, (*sides.notes, *filter(None, [note])), copies)


def ordered_columns(corpus: Corpus) -> list[str]:
    """The columns that can be cut into periods: years and dates first, ids last."""
    names = [
        name for name in corpus.columns if len(set(sort_keys(corpus.columns[name])) - {None}) > 1
    ]
    return sorted(names, key=lambda name: (not _is_time(corpus, name), _is_id(name)))


def groups(corpus: Corpus) -> dict[str, list[Group]]:
    """The columns that sort the documents into groups, each with its groups, the largest first.

    The likeliest to be wanted comes first: the column with the fewest groups, unless it is an id.
    """
    found = {}
    for name, cells in corpus.columns.items():
        counts = Counter(cell for cell in cells if cell is not None)
        if not 2 <= len(counts) <= min(MOST_GROUPS, max(2, (counts.total() + 1) // 2)):
            continue
        first = {fold(value): value for value in reversed(counts)}  # a condition ignores case
        sizes = Counter(first[fold(value)] for value in counts.elements()).most_common()
        listed = [Group(value, one_of(name, [value]), size) for value, size in sizes]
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


def _is_time(corpus: Corpus, name: str) -> bool:
    dated = any(isinstance(moment, str) for moment in sort_keys(corpus.columns[name]))
    return dated or fold(name) in ("year", "date")


def _is_id(name: str) -> bool:
    """Only its name tells a row's number from a day's: both count 1, 2, 3."""
    return bool(_ID.search(fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))


def _cuts(corpus: Corpus, times: list, n: int) -> tuple[list, np.ndarray]:
    """The distinct moments in order, and where to cut them into at most n even runs."""
    tokens: Counter = Counter()
    for moment, size in zip(times, _sizes(corpus).tolist(), strict=True):
        tokens[moment] += size
    values = sorted(set(tokens) - {None})
    return values, np.unique(even_cuts(np.array([tokens[v] for v in values]), np.ones(n)))


def even_cuts(sizes: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Where to cut a row of things so that the runs' total sizes come nearest to the shares."""
    targets = np.cumsum(shares)[:-1] / shares.sum() * sizes.sum()
    return np.clip(np.searchsorted(np.cumsum(sizes) - sizes / 2, targets), 1, len(sizes) - 1)


def _sides(corpus: Corpus, names: tuple[str, ...], masks: list[np.ndarray]) -> Sides:
    left = int((~np.logical_or.reduce(masks)).sum())
    note = f"Left out, as on no side: {left:,} of {corpus.n_documents:,} documents."
    return Sides(corpus, names, tuple(map(np.flatnonzero, masks)), (note,) if left else ())


def _named(corpus: Corpus) -> Corpus:
    """Documents known only by number keep it, where a part would count them from 1 again."""
    if "name" in corpus.columns:
        return corpus
    names = tuple(map(corpus.document_name, range(corpus.n_documents)))
    return replace(corpus, columns={"name": names, **corpus.columns})


def _sizes(corpus: Corpus) -> np.ndarray:
    return np.diff(corpus.sentence_starts[corpus.document_starts])
