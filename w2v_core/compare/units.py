"""The unit of analysis: which stretches of text count as independent witnesses.

A test shuffles whole units between the sides. Twenty speeches of one speaker, or five reprints of
one article, are one witness; shuffled singly, their habits would pass for a difference between the
sides. Hurlbert (1984), Pseudoreplication and the Design of Ecological Field Experiments.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from w2v_core.compare.sides import Sides, time_columns
from w2v_core.errors import InputError, listed
from w2v_core.text.columns import sort_keys
from w2v_core.text.copies import Copies, repeated_sentences
from w2v_core.text.corpus import Corpus
from w2v_core.text.units import (
    BLOCK,
    DOCUMENT,
    column_labels,
    column_units,
    effective_number,
    hang_together,
    unit_named,
)
from w2v_core.text.vocabulary import WordFilter, joined_tokens

FEWEST_UNITS = 3  # of a side, for a word to be tested there
ENOUGH_UNITS = 4  # a side: with three against three, no p is below 0.1
BLOCKS = 20  # that a side with too few documents is cut into
NESTED, LEANING = 0.8, 0.5  # how well a column must tell the side; the less if it has many values
MOST_UNITS = 240  # in one test; more are bundled, which costs next to no power


@dataclass(frozen=True, eq=False)
class Sample:
    """The text of the sides, each passage once, and the unit of every sentence."""

    corpus: Corpus
    names: tuple[str, ...]  # of the sides
    unit: str  # a column's name, DOCUMENT or BLOCK
    unit_of: np.ndarray  # (sentences,)
    side_of: np.ndarray  # (units,), in rising order
    trend: np.ndarray | None  # (units,) mean ranks, 0 to 1, if the test is along a number
    copies: Copies
    notes: tuple[str, ...]
    unplaced: int = 0  # documents that are on no side

    @cached_property
    def sizes(self) -> np.ndarray:
        """Tokens in each unit."""
        return np.bincount(self.unit_of, np.diff(self.corpus.sentence_starts))

    @cached_property
    def unit_counts(self) -> csr_array:
        """How often each unit has each word: (units, words)."""
        corpus, n = self.corpus, self.corpus.n_sentences
        ones = np.ones(corpus.n_tokens, np.int32)
        # With one index of 64 bits, SciPy would widen all the ids.
        starts = corpus.sentence_starts.astype(np.int32)
        bags = csr_array((ones, corpus.ids, starts), (n, len(corpus.words)))
        return csr_array((ones[:n], np.array([self.unit_of, np.arange(n)], np.int32))) @ bags

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each side has each word: (sides, words)."""
        return (csr_array(self.members.astype(np.int64)) @ self.unit_counts).toarray()

    @property
    def members(self) -> np.ndarray:
        """Whether each side has each unit: (sides, units)."""
        return self.side_of == np.arange(len(self.names))[:, None]

    def with_phrases(self, words: WordFilter) -> "Sample":
        """Phrases are found once, in all the text. Joined on one side only, they would differ."""
        if not words.phrases:
            return self
        joined = joined_tokens(self.corpus, words, words.phrases)
        return replace(self, corpus=replace(self.corpus, **vars(joined)))

    def by_side(self, values: np.ndarray | None = None) -> np.ndarray:
        """The sum over each side of a value for each unit; with none, the number of units."""
        return np.bincount(self.side_of, values, len(self.names)).astype(np.int64)


def sample_of(sides: Sides, unit: str | None, seed: int) -> Sample:
    """Choose the unit, unless it is given, and leave out copies."""
    corpus, side = _named(sides.corpus), sides.side_of_documents
    owner = np.repeat(np.arange(corpus.n_documents), np.diff(corpus.document_starts))
    repeated = np.logical_or.reduce([repeated_sentences(corpus, each) for each in sides.documents])
    kept = np.flatnonzero((side[owner] >= 0) & ~repeated)
    lengths = np.diff(corpus.sentence_starts)
    tokens = np.bincount(owner[kept], lengths[kept], corpus.n_documents)

    unit, cut, notes = _choose(sides, tokens, unit)
    piece = _pieces(owner[kept], side[owner[kept]], lengths[kept], cut)
    shared = _on_another_side(corpus.select_sentences(kept), piece, seed)
    repeated[kept[shared]] = True
    kept, piece = kept[~shared], piece[~shared]
    copies = Copies.among(corpus, repeated)
    if empty := set(range(len(sides.names))) - set(side[owner[kept]].tolist()):
        raise InputError(f"All of {sides.names[min(empty)]} is also on another side. {copies.note}")

    label = piece if unit in (DOCUMENT, BLOCK) else _labels(corpus, unit)[owner[kept]]
    cells, unit_of = np.unique(side[owner[kept]] * (label.max() + 1) + label, return_inverse=True)
    trend = None
    if sides.ranks is not None:
        trend = np.bincount(unit_of, sides.ranks[owner[kept]]) / np.bincount(unit_of)
    said = (*sides.notes, *filter(None, [copies.note]), *notes)
    side_of = cells // (label.max() + 1)
    text = corpus.select_sentences(kept)
    unplaced = int(np.count_nonzero(side < 0))
    return Sample(text, sides.names, unit, unit_of, side_of, trend, copies, said, unplaced)


def usual_unit(sides: Sides) -> str:
    """The unit that `sample_of` would choose if the text had no copies. This is quick."""
    tokens = sides.corpus.document_sizes
    return _choose(sides, tokens * (sides.side_of_documents >= 0), None)[0]


def bundles(side: np.ndarray, trend: np.ndarray | None) -> np.ndarray:
    """For each unit, its bundle: about MOST_UNITS in all, none on two sides.

    Bundles of independent units are independent, so a test stays valid, and its cost is bounded.
    """
    if len(side) <= MOST_UNITS:
        return np.arange(len(side))
    order = np.lexsort((np.arange(len(side)) if trend is None else trend, side))
    counts = np.bincount(side)
    each = max(2 * ENOUGH_UNITS, MOST_UNITS // np.count_nonzero(counts))
    place = np.argsort(order) - (np.cumsum(counts) - counts)[side]
    return np.unique(side * each + place * each // counts[side], return_inverse=True)[1]


def nested_columns(sides: Sides, tokens: np.ndarray) -> dict[str, np.ndarray]:
    """The columns whose values keep to one side, as authors do, each with its units on each side.

    The coarsest comes first. How well a column tells the side is Goodman and Kruskal's λ, by words.
    """
    documents = np.flatnonzero(tokens)
    side, k, found = sides.side_of_documents[documents], len(sides.names), {}
    chance = np.bincount(side, tokens[documents]).max()
    for name, column in column_units(sides.corpus).items():
        labels = _labels(sides.corpus, name)[documents]
        cells, cell, members = np.unique(labels * k + side, return_inverse=True, return_counts=True)
        if column in sides.columns or (members[cell] > 1).mean() < 0.1:
            continue
        largest = np.zeros(labels.max() + 1)
        np.maximum.at(largest, cells // k, np.bincount(cell, tokens[documents]))
        units = np.bincount(cells % k, minlength=k)
        needed = LEANING if np.sort(units)[-2] >= 2 * ENOUGH_UNITS else NESTED
        if largest.sum() - chance >= needed * (tokens.sum() - chance) and units.max() > 1:
            found[name] = units
    return dict(sorted(found.items(), key=lambda item: item[1].sum()))


def _choose(
    sides: Sides, tokens: np.ndarray, given: str | None
) -> tuple[str, np.ndarray, list[str]]:
    """The unit, which sides are cut into blocks, and what to say of it."""
    columns = {
        unit: sides.corpus.columns[name] for unit, name in column_units(sides.corpus).items()
    }
    uncut = np.zeros(len(sides.names), bool)
    if given:
        unit = unit_named(sides.corpus, given)
        return (unit, ~uncut, [_BLOCKS]) if unit == BLOCK else (unit, uncut, [])

    nested = nested_columns(sides, tokens)
    ample = [name for name, units in nested.items() if np.sort(units)[-2] >= ENOUGH_UNITS]
    # A few values that are in order, such as centuries, only restate the sides.
    few = [name for name in nested if name not in ample and not any(sort_keys(columns[name]))]
    # One author's years are no more independent than the documents are.
    times = time_columns(sides.corpus)
    if ranked := [*(name for name in ample if name not in times), *few, *ample]:
        unit = ranked[0]
        notes = [hang_together(unit)]
        if few and unit not in few:
            notes.append(f"The sides also differ in {few[0]}, which has too few values to test.")
        return unit, uncut, notes

    sizes = [tokens[each] for each in sides.documents]
    is_short = np.array([round(effective_number(n)) < ENOUGH_UNITS for n in sizes])
    if np.count_nonzero(~is_short) >= 2:
        return DOCUMENT, uncut, []
    short = listed(np.array(sides.names)[is_short].tolist(), show=str)
    return BLOCK, is_short, [f"There are too few documents to shuffle in {short}. {_BLOCKS}"]


_BLOCKS = (
    "The test shuffles blocks of sentences. A difference then shows that these very texts differ, "
    "and says nothing of others of their kind."
)


def _labels(corpus: Corpus, unit: str) -> np.ndarray:
    return column_labels(corpus, column_units(corpus)[unit])


def _pieces(
    document: np.ndarray, side: np.ndarray, lengths: np.ndarray, cut: np.ndarray
) -> np.ndarray:
    """Number the documents or, on the sides that are `cut`, the blocks: (sentences,), rising."""
    block = np.zeros(len(document), np.int64)
    for each in np.flatnonzero(cut):
        own = lengths[side == each]
        block[side == each] = (np.cumsum(own) - own) * BLOCKS // own.sum()
    return np.cumsum(np.r_[0, (np.diff(document) != 0) | (np.diff(block) != 0)])


def _on_another_side(corpus: Corpus, piece: np.ndarray, seed: int) -> np.ndarray:
    """Which sentences repeat others: (sentences,). Of equal texts, one drawn by lot is kept.

    Left on two sides, a text would draw them together, and so hide real differences.
    """
    starts = np.append(np.flatnonzero(np.diff(piece, prepend=-1)), len(piece))
    order = np.random.default_rng(seed).permutation(len(starts) - 1)
    return repeated_sentences(replace(corpus, document_starts=starts, columns={}), order)


def _named(corpus: Corpus) -> Corpus:
    """Documents known only by number keep it, where a part would count them from 1 again."""
    if "name" in corpus.columns:
        return corpus
    names = tuple(map(corpus.document_name, range(corpus.n_documents)))
    return replace(corpus, columns={"name": names, **corpus.columns})
