"""What is compared: two corpora, one corpus split by a condition, or its periods."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from w2v_core.errors import InputError
from w2v_core.text.columns import fold, matching, moments, opposites
from w2v_core.text.corpus import Corpus
from w2v_core.text.pooling import pooled
from w2v_core.text.vocabulary import WordFilter, make_stream
from w2v_core.vectors import Vectors

MOST_PERIODS = 8


@dataclass(frozen=True, eq=False)
class Sides:
    """Groups of a corpus's documents. No document is in two, and some may be in none."""

    corpus: Corpus
    names: tuple[str, ...]
    documents: tuple[np.ndarray, ...]
    notes: tuple[str, ...] = ()

    @property
    def tokens(self) -> list[int]:
        """How many tokens each side has."""
        sizes = _sizes(self.corpus)
        return [int(sizes[documents].sum()) for documents in self.documents]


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
    times = moments(corpus.columns[name])
    values, cuts = _cuts(corpus, times, n)
    groups = np.split(np.array(values, object), cuts)
    names = [
        f"{group[0]}–{group[-1]}" if len(group) > 1 else f"{name} {group[0]}" for group in groups
    ]
    period_of = {value: number for number, group in enumerate(groups) for value in group}
    owners = np.array([period_of.get(moment, -1) for moment in times])
    return _sides(corpus, tuple(names), [owners == number for number in range(len(groups))])


def ordered_columns(corpus: Corpus) -> list[str]:
    """The columns that can be cut into periods, `year` first."""
    names = [
        name for name in corpus.columns if len(set(moments(corpus.columns[name])) - {None}) > 1
    ]
    return sorted(names, key=lambda name: fold(name) not in ("year", "date"))


def usual_split(corpus: Corpus) -> tuple[str, str]:
    """A condition, and perhaps one to set against it, that cut the text about in half."""
    for name in ordered_columns(corpus):
        values, (cut,) = _cuts(corpus, moments(corpus.columns[name]), 2)
        return f"{name}<{values[cut]}", ""
    for name, cells in corpus.columns.items():
        common = Counter(cell for cell in cells if cell is not None).most_common(2)
        if len(common) == 2 and (common[1][1] > 1 or len(cells) == 2):
            return f"{name}={common[0][0]}", f"{name}={common[1][0]}"
    return "", ""


def require_word(sides: Sides, word_filter: WordFilter, word: str) -> None:
    """Refuse a word that no side can have a vector for, before the training and not after it."""
    kept = make_stream(sides.corpus, word_filter).vocabulary
    blank = np.ones((len(kept), 1))
    reading = sides.corpus.reading
    Vectors(
        kept.words, blank, reading=reading, word_filter=word_filter, left_out=kept.left_out
    ).row(word)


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


def _sizes(corpus: Corpus) -> np.ndarray:
    return np.diff(corpus.sentence_starts[corpus.document_starts])
