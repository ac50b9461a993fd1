"""Bootstrap stability: would a word's neighbors survive another sample of the same kind of text?

A neighbor is stable if it is among the ten nearest in 80% of the runs that bootstrap.py makes.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, fields
from typing import Any, TypeVar

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Rows, Table, columns_of
from w2v_core.errors import InputError, counted, quoted
from w2v_core.evaluate.bootstrap import Bootstrap, retrain
from w2v_core.evaluate.units import BootstrapUnits
from w2v_core.model import Model
from w2v_core.models.fasttext import shared_letters
from w2v_core.models.train import recommended, require_known_words, train_whole
from w2v_core.movement import inherited
from w2v_core.options import Option
from w2v_core.settings import Settings
from w2v_core.text.copies import Copies
from w2v_core.text.corpus import Corpus
from w2v_core.threads import IMPORTING, OnFraction, part_of
from w2v_core.vectors import TRUSTED_COUNT, Vectors, top_rows

T = TypeVar("T")

TOP = 10  # a run keeps a neighbor if it is among this many nearest words
STABLE = 0.8  # the share of runs that must keep it
NEAR = 0.01  # without spelling, a look-alike must stay in this share of the words, or the top ten
FEWEST_WORDS = 3 * TOP  # among fewer, chance alone keeps a word in the top ten too often
ENOUGH_RUNS = 10
RUNS = Option(default=10, label="Runs", help="How many times to retrain.", low=2, high=200)


@dataclass(frozen=True)
class Neighbor:
    word: str
    cosine: float  # in the model of the whole text
    mean: float | None  # over the runs that have both words; None if there is none
    low: float | None  # with `high`, where the cosine of 95% of further runs should fall
    high: float | None
    share: float  # of all runs: those that have it in their top ten
    stable: bool
    spelling: bool  # it owes its place to the letters that it shares, so it is never stable
    count: int | None  # in the whole text
    inherited: bool = False  # it was near at the model's start already, so it is never stable

    @property
    def mark(self) -> str:
        if self.inherited:
            return "inherited"
        return "stable" if self.stable else "spelling" if self.spelling else ""


@dataclass(frozen=True)
class Stability(Result):
    """A word's neighbors, and how well each holds up when the text is resampled."""

    word: str
    runs: int
    unit: str  # a column's name, "document" or "block"
    resampled: str  # what was drawn: "20 documents"
    neighbors: list[Neighbor]  # the model's top ten
    others: list[Neighbor]  # not among them, yet in the top ten of at least half the runs
    absent: int  # runs in which the word itself was too rare to get a vector
    telling: bool  # whether the vocabulary is large enough for a top ten to mean something
    copies: Copies  # left out before drawing
    too_rare: list[str]  # of the ten nearest: those that were not candidates
    too_few_units: bool  # to go by, though they were asked for
    notes: list[str]  # why the unit was chosen

    @property
    def stable(self) -> list[str]:
        return [each.word for each in self.neighbors if each.stable]

    @property
    def by_spelling(self) -> list[str]:
        return [each.word for each in self.neighbors if each.spelling]

    @property
    def inherited(self) -> list[str]:
        return [each.word for each in self.neighbors if each.inherited]

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        if not self.telling:
            return (
                f"There is too little text to tell. With fewer than {FEWEST_WORDS} words, chance "
                "alone keeps a word among the ten nearest, so none is called stable."
            )
        stable, total = self.stable, len(self.neighbors)
        rule = f"among the ten nearest to “{self.word}” in at least {STABLE:.0%} of the runs"
        if alike := self.by_spelling:
            rule += " with the text's support"
        if brought := self.inherited:
            rule += " without being inherited"
        if not stable and brought:
            text = f"This list is no finding of the text: no neighbor stayed {rule}."
        elif not stable:
            text = f"Do not rely on this list: no neighbor stayed {rule}."
        elif len(stable) == total:
            text = f"You can rely on this list: every neighbor stayed {rule}."
        else:
            how_many = "most" if 2 * len(stable) > total else "part"
            text = (
                f"You can rely on {how_many} of this list: {len(stable)} of {total} neighbors "
                f"stayed {rule} ({', '.join(stable)})."
            )
            if len(stable) + len(alike) + len(brought) < total:
                text += " Others come and go." if alike or brought else " The rest come and go."
        if alike:
            text += (
                f" Spelling accounts for {', '.join(alike)}: trained without pieces of words, the "
                f"runs do not keep {'them' if len(alike) > 1 else 'it'} near."
            )
        if brought:
            text += (
                f" Inherited from the start, where every run begins, and so no evidence about the "
                f"text: {', '.join(brought)}."
            )
        if self.absent:
            text += f" In {self.absent} of {self.runs} runs the word was too rare to get a vector."
        if self.too_rare:
            text += (
                f" Words seen under {TRUSTED_COUNT} times were left out, as too rare to trust "
                f"({', '.join(self.too_rare)})."
            )
        if self.too_few_units:
            text += (
                f" The {self.resampled} are too few or too unequal to draw from, so this is only "
                "a rough guide. Add text from other sources, or choose a smaller unit."
            )
        if self.runs < ENOUGH_RUNS:
            text += f" With only {self.runs} runs this is a first impression."
        return f"{text} {self.copies.note}".strip()

    def summary(self) -> dict[str, Any]:
        """Everything, as plain values for JSON."""
        return asdict(self) | {"verdict": self.verdict}

    def __repr__(self) -> str:
        stable = f"{len(self.stable)} of {counted(len(self.neighbors), 'neighbor')} stable"
        return f"Stability({quoted(self.word)}: {stable} over {counted(self.runs, 'run')})"

    def to_columns(self) -> Table:
        return stability_table([self])


@dataclass(frozen=True, eq=False)
class Resamples(Result):
    """A model's runs on resampled text, kept so that any word can be checked at once."""

    vectors: Vectors  # of the whole text
    runs: list[Vectors]  # with the same rows; zero where a run lacks the word
    twins: list[Vectors]  # of fastText's runs: the same draws, learned without spelling
    units: BootstrapUnits
    copies: Copies

    def stability(self, word: str, *, rare: bool = False) -> Stability:
        row = _row(self.vectors, word)
        runs, twins = ([_cosines(row, run) for run in each] for each in (self.runs, self.twins))
        return neighbor_stability(self.vectors, row, runs, twins, self.units, self.copies, rare)

    def __repr__(self) -> str:
        return f"Resamples({counted(len(self.runs), 'run')} on {self.units})"

    def to_columns(self) -> Table:
        words = [int(np.count_nonzero(run.lengths)) for run in self.runs]
        return {"run": range(1, len(words) + 1), "words": words}


def stability_table(found: Sequence[Stability]) -> Table:
    """A row for each neighbor `of` each word. It is `listed` if the whole text has it too."""
    rows = [
        (each.word, one in each.neighbors, *astuple(one))
        for each in found
        for one in each.neighbors + each.others
    ]
    return columns_of(("of", "listed", *(field.name for field in fields(Neighbor))), rows)


@checks_types
def stability(
    corpus: Corpus,
    word: str,
    settings: Settings | None = None,
    runs: int = RUNS.default,
    *,
    unit: str | None = None,
    model: Model | None = None,
    rare: bool = False,
    on_progress: OnFraction | None = None,
) -> Stability:
    """Check the ten nearest neighbors of a `word`, by training on resamples of the `corpus`.

    settings     what to train; or give the `model`, if it is already trained
    runs         how many resamples
    unit         what a run draws whole: a column, "document" or "block"; or the text decides
    rare         lets in words that are too rare to trust
    on_progress  is told the fraction done. It may raise `Stop`, which is passed on
    """
    return stabilities(
        corpus, [word], settings, runs, unit=unit, model=model, rare=rare, on_progress=on_progress
    )[0]


@checks_types
def stabilities(
    corpus: Corpus,
    words: Sequence[str],
    settings: Settings | None = None,
    runs: int = RUNS.default,
    *,
    unit: str | None = None,
    model: Model | None = None,
    rare: bool = False,
    on_progress: OnFraction | None = None,
) -> Rows[Stability]:
    """`stability` for several `words`, on one set of `runs`. Of each, only their cosines are kept.

    `corpus`, `settings`, `unit`, `model`, `rare` and `on_progress` are as in `stability`.
    """
    RUNS.check(runs)
    corpus = model.source.require(corpus) if model else corpus
    bootstrap = Bootstrap.of(corpus, unit)
    report, first = on_progress or (lambda fraction: None), 0.0
    if model is None:
        settings = settings or recommended(corpus)
        require_known_words(corpus, settings, words)
        first = 1 / (runs + 1)
        model = train_whole(corpus, settings, part_of(report, 0, first))
    elif settings not in (None, model.settings):
        raise InputError("These are not the settings of the model. Give only one of the two.")
    rows = list(dict.fromkeys(_row(model.vectors, word) for word in words))
    rest = part_of(report, first, 1)
    kept = retrain(bootstrap, model, runs, lambda run: {r: _cosines(r, run) for r in rows}, rest)
    found, units, copies = [], bootstrap.units, bootstrap.copies
    for row in rows:
        own, twins = ([run[row] for run in each] for each in kept)
        found.append(neighbor_stability(model.vectors, row, own, twins, units, copies, rare))
    return Rows(found, stability_table)


@checks_types
def resample(
    corpus: Corpus,
    model: Model,
    runs: int = RUNS.default,
    on_progress: OnFraction | None = None,
    *,
    unit: str | None = None,
) -> Resamples:
    """Train a `model` again on so many `runs` of its resampled `corpus`, and keep all the vectors.

    The runs, the `unit` and `on_progress` are those of `stability`.
    """
    RUNS.check(runs)
    bootstrap = Bootstrap.of(model.source.require(corpus), unit)
    report = on_progress or (lambda fraction: None)
    own, twins = retrain(bootstrap, model, runs, lambda vectors: vectors, report)
    return Resamples(model.vectors, own, twins, bootstrap.units, bootstrap.copies)


def _row(vectors: Vectors, word: str) -> int:
    row = vectors.row(word)
    vectors.direction(word)  # refuses a vector of zeros
    return row


def _cosines(row: int, run: Vectors) -> np.ndarray:
    """(V,) cosines with one word: NaN for itself, and where the run lacks either word."""
    cosines = run.cosines(run.matrix[row]).clip(-1, 1)
    cosines[(run.lengths == 0) | (run.lengths[row] == 0)] = np.nan
    cosines[row] = np.nan
    return cosines


def neighbor_stability(
    vectors: Vectors,
    row: int,
    runs: list[np.ndarray],
    twins: list[np.ndarray],
    units: BootstrapUnits,
    copies: Copies,
    rare: bool = False,
) -> Stability:
    """Count the runs that keep each neighbor in their top ten. A run is (V,) cosines.

    One that shares letters with the word owes its place to them if the twins keep it near less
    often, and too seldom to be stable.
    """
    word, telling = vectors.words[row], len(vectors) >= FEWEST_WORDS
    absent = sum(bool(np.isnan(cosines).all()) for cosines in runs)
    too_rare = [] if rare else list(dict(vectors.rare_neighbors(word, TOP)))
    if not rare:  # in the runs too, or they would crowd out the words that are listed
        runs, twins = (
            [np.where(vectors.too_rare, np.nan, run) for run in of] for of in (runs, twins)
        )
    kept = _tally(vectors, runs, TOP)
    supported = _tally(vectors, twins, max(TOP, round(NEAR * len(vectors))))

    def neighbor(other: str) -> Neighbor:
        values = np.array([cosines[vectors.index[other]] for cosines in runs], float)
        share = kept[other] / len(runs)
        spread = prediction_interval(values[~np.isnan(values)])
        cosine = vectors.similarity(word, other)
        lifted = supported[other] / len(runs) < min(share, STABLE)
        spelling = lifted and bool(shared_letters(vectors, word, other))
        brought = bool(inherited(vectors, word, [other]))
        stable = telling and share >= STABLE and not spelling and not brought
        return Neighbor(
            other, cosine, *spread, share, stable, spelling, vectors.count(other), brought
        )

    listed = [other for other, _ in vectors.neighbors(word, TOP, rare=rare)]
    often = [each for each, n in kept.most_common() if 2 * n >= len(runs) and each not in listed]
    neighbors = list(map(neighbor, listed))
    others = [each for each in map(neighbor, often) if not (each.spelling or each.inherited)]
    return Stability(
        word,
        len(runs),
        units.unit,
        str(units),
        neighbors,
        others,
        absent,
        telling,
        copies,
        too_rare,
        units.too_few,
        list(units.notes),
    )


def _tally(vectors: Vectors, runs: list[np.ndarray], nearest: int) -> Counter[str]:
    """How many runs have each word among so many nearest."""
    kept: Counter[str] = Counter()
    for cosines in runs:
        top = top_rows(np.nan_to_num(cosines, nan=-np.inf), nearest).tolist()
        kept.update(vectors.words[each] for each in top if not np.isnan(cosines[each]))
    return kept


def prediction_interval(values: np.ndarray) -> tuple[float | None, float | None, float | None]:
    """The mean and the 95% prediction interval, mean ± t·s·√(1 + 1/n), within −1 to 1."""
    with IMPORTING:
        from scipy.special import stdtrit

    n = len(values)
    if not n:
        return None, None, None
    mean = float(values.mean())
    half = float(stdtrit(n - 1, 0.975) * values.std(ddof=1) * np.sqrt(1 + 1 / n)) if n > 1 else 2.0
    return mean, max(-1.0, mean - half), min(1.0, mean + half)
