"""Differences in use: how two texts, several groups or some periods use their words.

`compare` trains one set of vectors on all the text and scans its words. The `Comparison` that it
gives then tests any word that is named, in a moment.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.compare import sides as dividing
from w2v_core.compare.keyness import Keyword, keywords
from w2v_core.compare.methods import Run, methods
from w2v_core.compare.named import Stage, WordTest, named_table, stages_table, word_tests
from w2v_core.compare.scan import Difference, scan
from w2v_core.compare.sides import Sides
from w2v_core.compare.units import FEWEST_UNITS, Sample, sample_of
from w2v_core.compare.uses import MAP_USES, UseSpace
from w2v_core.display import Result, Rows, Table, fields_of
from w2v_core.errors import InputError, counted, listed, quoted
from w2v_core.explore.concordance import Concordance, concordance, members_of
from w2v_core.models.fasttext import without_spelling
from w2v_core.models.train import recommended, train_whole
from w2v_core.options import Options, option
from w2v_core.settings import Settings
from w2v_core.significance import FDR, smallest_p
from w2v_core.text.columns import Value
from w2v_core.text.copies import Copies, distinct
from w2v_core.text.corpus import Corpus
from w2v_core.text.units import BLOCK, DOCUMENT
from w2v_core.threads import OnFraction, part_of
from w2v_core.vectors import Ranking, Vectors

MODEL = "svd"  # the default: quick, and the best on little text
FEWEST_WORDS = 10  # that two sides must share, for there to be anything to compare
THROUGHOUT = 0.2  # of the tested words; if more differ, it is the texts that do


@dataclass(frozen=True, kw_only=True)
class Control(Options):
    """How a difference is told from noise."""

    unit: str = option(
        "",
        "Unit",
        "What counts as one witness: a column such as the author, or document, or block. By "
        "default, a column whose values keep to one side, if there is one.",
    )
    random_splits: int = option(
        2000,
        "Random splits",
        "How many times at least to shuffle the units, for a named word. More give a finer p.",
        low=4,
        high=100_000,
    )
    test_count: int = option(
        20,
        "Uses to be scanned",
        "Scan only words that two sides each use at least this often.",
        low=5,
        high=1_000_000,
    )


@dataclass(frozen=True, eq=False)
class Side(Result):
    """One of the compared texts."""

    name: str
    tokens: int
    documents: int
    units: int
    _sentences: np.ndarray = field(repr=False)  # which of all the text's are on this side
    _space: UseSpace = field(repr=False)

    @cached_property
    def corpus(self) -> Corpus:
        """Its text, without copies."""
        return self._space.corpus.select_sentences(np.flatnonzero(self._sentences))

    @cached_property
    def vectors(self) -> Vectors:
        """À la carte vectors of its words, from their uses on this side alone."""
        space, corpus = self._space, self.corpus
        words = [word for word in corpus.words if word in space.vectors.index]
        own = UseSpace(corpus, space.vectors)
        sums = [own.of_word(corpus.index[word], MAP_USES).vectors.sum(axis=0) for word in words]
        counts = corpus.counts[[corpus.index[word] for word in words]]
        return Vectors(words, sums @ space.to_words, counts=counts, reading=corpus.reading)

    def count(self, word: str) -> int:
        row = self.corpus.index.get(word)
        return 0 if row is None else int(self.corpus.counts[row])

    def sentences(self, word: str, limit: int = 20) -> Concordance:
        return concordance(self.corpus, word, limit=limit, literal=True)

    def neighbors(self, word: str, n: int = 10) -> Ranking:
        """The words nearest to its mean use on this side. Empty where it has none."""
        space = self._space
        uses = space.of_word(space.corpus.index[word]) if self.count(word) else None
        if uses is None or not self._sentences[uses.sentences].any():
            return Ranking()
        center = uses.vectors[self._sentences[uses.sentences]].mean(axis=0)
        return space.vectors.nearest(center @ space.to_words, n, without=[word])

    def __repr__(self) -> str:
        return f"Side({quoted(self.name)}, {counted(self.tokens, 'token')})"

    def to_columns(self) -> Table:
        return self.corpus.to_columns()


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    """Some sides, the scan of the words that they share, and the words that they do not."""

    sides: tuple[Side, ...]
    settings: Settings
    control: Control
    words: tuple[Difference, ...] = field(repr=False)  # all that were scanned; see `scan`
    keywords: tuple[Keyword, ...] = field(repr=False)  # those that arrive or vanish
    notes: tuple[str, ...]
    sample: Sample = field(repr=False)
    space: UseSpace = field(repr=False)
    divided_by: tuple[str, ...] = ()  # the columns that made the sides

    @property
    def unit(self) -> str:
        """What was shuffled: a column's name, `document` or `block`."""
        return self.sample.unit

    @property
    def copies(self) -> Copies:
        return self.sample.copies

    @property
    def tested(self) -> int:
        return len(self.words)

    @cached_property
    def changed(self) -> Rows[Difference]:
        """The words that differ, at a false-discovery rate of 2.5%, the most changed first."""
        return Rows([each for each in self.words if each.changed], self._table)

    @cached_property
    def by_word(self) -> dict[str, Difference]:
        return {each.word: each for each in self.words}

    @property
    def throughout(self) -> bool:
        """Whether so many words differ that it says little of any one."""
        return len(self.changed) > THROUGHOUT * max(self.tested, 5 * FEWEST_WORDS)

    @property
    def verdict(self) -> str:
        """What the scan shows, in plain words."""
        changed, rate = len(self.changed), f"at a false-discovery rate of {FDR:.1%}"
        if not self.tested:
            return "There is too little text to tell: no word is in enough units to be tested."
        if self.throughout:
            return (
                f"The sides differ throughout: {changed:,} of {self.tested:,} words do, {rate}. "
                "So being on the list says little. The words at its top differ most, beyond what "
                "all words share."
            )
        if changed:
            verb = "is" if changed == 1 else "are"
            return f"{changed:,} of {self.tested:,} words {verb} used differently, {rate}."
        return (
            f"None of {self.tested:,} words is shown to differ, {rate}. A smaller difference can "
            "be found in a word that you name beforehand."
        )

    def test(self, *words: str) -> Rows[WordTest]:
        """Test words that were chosen beforehand. Each p is corrected for these words only.

        Each may be a word, a phrase, a pattern such as `immigra*`, or a list with commas, whose
        members' uses are taken together. Two that the corpus reads alike, such as `King` and
        `king`, are one test.
        """
        shuffles, seed = self.control.random_splits, self.settings.seed
        spellings: dict[frozenset[str], str] = {}
        for word in words:
            spellings.setdefault(members_of(self.sample.corpus, word), word)
        once = list(spellings.values())
        tests = word_tests(once, self.sample, self.space, self.words, shuffles, seed)
        return Rows(tests, named_table)

    def follow(self, word: str) -> Rows[Stage]:
        """One word on every side, or in every period. It is quick, since nothing is shuffled."""
        return Rows(word_tests([word], self.sample, self.space, (), 0, 0)[0].stages, stages_table)

    def methods(self, tests: Sequence[WordTest] = ()) -> str:
        """A paragraph for a paper on what was done, with these `tests`, and then its references."""
        documents = [side.documents for side in self.sides]
        counts = self.control.random_splits, self.control.test_count, self.tested
        return methods(Run(self.sample, documents, self.divided_by, self.settings, *counts), tests)

    def __repr__(self) -> str:
        sides = listed([side.name for side in self.sides])
        return f"Comparison({sides}: {len(self.changed):,} of {self.tested:,} words differ)"

    def to_columns(self) -> Table:
        """Every scanned word, whether it differs or not."""
        return self._table(self.words)

    def _table(self, words: Sequence[Difference]) -> Table:
        return {
            "word": [each.word for each in words],
            "differs": ["yes" if each.changed else "no" for each in words],
            **fields_of(("score", "effect", "low", "high", "p", "q"), words),
            **self.uses_of(words),
        }

    def uses_of(self, words: Sequence[Difference | Keyword]) -> Table:
        """A column for each side, with the counts of some `words` or `keywords`."""
        return {
            f"uses, {side.name}": [each.counts[number] for each in words]
            for number, side in enumerate(self.sides)
        }


@checks_types
def compare(
    a: Corpus | Sides,
    b: Corpus | str | None = None,
    settings: Settings | None = None,
    control: Control | None = None,
    on_progress: OnFraction = lambda fraction: None,
    *,
    by: str | None = None,
    breaks: Sequence[Value] = (),
    along: str | None = None,
) -> Comparison:
    """Compare two corpora, or the parts of one: which words are used differently.

    a            a corpus
    b            a second corpus, or a condition such as `"year<1900"` that splits the first
    by           a column, whose groups are compared; with `breaks`, the periods that begin at those
    along        a column of numbers or dates, to test for a steady drift
    settings     of the one model that is trained on all the text; by default PPMI-SVD
    control      a `Control`: the unit that is shuffled, how often, and which words are tested
    on_progress  is told the fraction done, and may raise `Stop`
    """
    ways = [isinstance(a, Sides), b is not None, bool(by), bool(along)]
    if sum(ways) != 1 or (len(breaks) and not by):
        raise InputError(
            "Compare two corpora, or give a corpus and one of: a condition such as 'year<1900', "
            "by= a column (with breaks=, for periods), or along= a column."
        )
    if isinstance(a, Sides):
        sides = a
    elif by or along:
        sides = dividing.by_column(a, by, breaks) if by else dividing.along(a, str(along))
    else:
        sides = dividing.two_corpora(a, b) if isinstance(b, Corpus) else dividing.split(a, str(b))
    return _compare(sides, settings, control or Control(), on_progress)


@checks_types
def compare_periods(
    corpus: Corpus,
    column: str = "year",
    n: int = 4,
    settings: Settings | None = None,
    control: Control | None = None,
    on_progress: OnFraction = lambda fraction: None,
) -> Comparison:
    """Compare `n` periods of a `corpus`, with about as much text in each.

    The `column` holds numbers or dates. `settings`, `control` and `on_progress` are as in
    `compare`.
    """
    return compare(dividing.periods(corpus, column, n), None, settings, control, on_progress)


def recommended_for(sides: Sides, model: str = MODEL, **given: Any) -> Settings:
    """Settings that suit the size of the sides together, without copies."""
    once, _ = distinct(sides.corpus.select(np.concatenate(sides.documents)))
    return recommended(once, model, **given)


def _compare(
    sides: Sides, settings: Settings | None, control: Control, report: OnFraction
) -> Comparison:
    settings = settings or recommended_for(sides)
    sample = sample_of(sides, control.unit, settings.seed).with_phrases(settings)
    _require_text(sample, control)
    plain = replace(without_spelling(settings), phrases=0)
    share = 0.3 if settings.name == MODEL else 0.8  # of the time
    model = train_whole(sample.corpus, plain, part_of(report, 0, share))
    space, random = UseSpace(sample.corpus, model.vectors), np.random.default_rng(settings.seed)

    words = scan(sample, space, control.test_count, random, part_of(report, share, 0.95))
    ample = np.flatnonzero(sample.by_side() >= FEWEST_UNITS)
    key = keywords(sample, space.rows >= 0, ample, random) if len(ample) > 1 else []
    notes = (*sample.notes, *_notes(sample, settings, len(words)))
    found = tuple(words), tuple(key), notes
    return Comparison(
        _sides(sample, space), settings, control, *found, sample, space, sides.columns
    )


def _sides(sample: Sample, space: UseSpace) -> tuple[Side, ...]:
    side = sample.side_of[sample.unit_of]  # of each sentence
    documents = np.bincount(side[sample.corpus.document_starts[:-1]])
    sizes = np.array([sample.by_side(sample.sizes), documents, sample.by_side()]).T.tolist()
    return tuple(
        Side(name, tokens, documents, units, side == number, space)
        for number, (name, (tokens, documents, units)) in enumerate(
            zip(sample.names, sizes, strict=True)
        )
    )


def _require_text(sample: Sample, control: Control) -> None:
    units = sample.by_side()
    if control.unit and np.sort(units)[-2] < 2:
        raise InputError(
            f"All of {sample.names[units.argmin()]} is one {sample.unit}, and one unit cannot show "
            "how much such texts vary. Choose a smaller unit, such as document or block."
        )
    shared = np.count_nonzero((sample.counts >= control.test_count).sum(axis=0) > 1)
    if shared < FEWEST_WORDS:
        raise InputError(
            f"There is too little text to compare. It takes {FEWEST_WORDS} words that two sides "
            f"each use {control.test_count:,} times or more, and there are {shared}. Give more "
            f"text, or lower the number of uses that a word needs. {sample.copies.note}".strip()
        )


def _notes(sample: Sample, settings: Settings, tested: int) -> list[str]:
    units, notes = sample.by_side(), []
    smaller = BLOCK if sample.unit in (DOCUMENT, BLOCK) else DOCUMENT
    remedy = f"With {smaller} as the unit, a test can show whether these very texts differ."
    short = [name for name, n in zip(sample.names, units, strict=True) if n < FEWEST_UNITS]
    ample = units[units >= FEWEST_UNITS]
    if short:
        notes.append(
            f"Not tested, with fewer than {FEWEST_UNITS} units: {listed(short, show=str)}. The "
            f"unit is the {sample.unit}. {remedy}"
        )
    taking_part = units[sample.side_of] >= FEWEST_UNITS
    trend = None if sample.trend is None else sample.trend[taking_part]
    floor = smallest_p(sample.side_of[taking_part], trend)
    if len(ample) > 1 and floor * tested > 2 * FDR:
        notes.append(
            f"With only {' and '.join(map(str, ample))} units, no p can be below {floor:.2g}, so "
            f"the scan can find many words or none, but not a few. {remedy}"
        )
    if without_spelling(settings) is not settings:
        notes.append(
            "fastText was trained without its pieces of words, which makes it skip-gram. With "
            "them, words that are spelled alike would be neighbors, whatever the text says."
        )
    return notes
