"""Would a word's neighbors survive another sample of the same kind of text? A bootstrap."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
from scipy.special import stdtrit

from w2v_core.analysis.resampling import Report, Units, repeat, train_whole, units
from w2v_core.errors import InputError
from w2v_core.model import Model, Source, vectors_of
from w2v_core.options import Option
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import make_stream
from w2v_core.training.catalog import recommended
from w2v_core.training.settings import Settings
from w2v_core.vectors import Vectors, top_rows

T = TypeVar("T")

TOP = 10  # a run keeps a neighbor if it is among this many nearest words
STABLE = 0.8  # the share of runs that must keep it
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


@dataclass(frozen=True)
class Stability:
    word: str
    runs: int
    resampled: str  # what was drawn: "20 documents"
    neighbors: list[Neighbor]  # the model's top ten
    others: list[Neighbor]  # not among them, yet in the top ten of at least half the runs
    absent: int  # runs in which the word itself was too rare to get a vector
    telling: bool  # whether the vocabulary is large enough for a top ten to mean something

    @property
    def stable(self) -> list[str]:
        return [each.word for each in self.neighbors if each.stable]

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
        if not stable:
            text = f"Do not rely on this list: no neighbor stayed {rule}."
        elif len(stable) == total:
            text = f"You can rely on this list: every neighbor stayed {rule}."
        else:
            how_many = "most" if 2 * len(stable) > total else "part"
            text = (
                f"You can rely on {how_many} of this list: {len(stable)} of {total} neighbors "
                f"stayed {rule} ({', '.join(stable)}). The rest come and go."
            )
        if self.absent:
            text += f" In {self.absent} of {self.runs} runs the word was too rare to get a vector."
        if self.runs < ENOUGH_RUNS:
            text += f" With only {self.runs} runs this is a first impression."
        return text

    def summary(self) -> dict[str, Any]:
        """Everything, as plain values for JSON."""
        return asdict(self) | {"verdict": self.verdict}


@dataclass(frozen=True, eq=False)
class Resamples:
    """A model's runs on resampled text, kept so that any word can be checked at once."""

    vectors: Vectors  # of the whole text
    runs: list[Vectors]  # with the same rows; zero where a run lacks the word
    resampled: str

    def stability(self, word: str) -> Stability:
        row = _row(self.vectors, word)
        return _judge(self.vectors, row, [_cosines(row, run) for run in self.runs], self.resampled)


def stability(
    corpus: Corpus,
    word: str,
    settings: Settings | None = None,
    runs: int = RUNS.default,
    *,
    model: Model | None = None,
    on_progress: Report | None = None,
) -> Stability:
    """Check a word's ten nearest neighbors. Give the `model` if it is already trained.

    Of each run only the word's cosines are kept. `on_progress` may raise Stop, which is passed on.
    """
    drawn = _units(corpus, runs)
    report, first = on_progress or (lambda fraction: None), 0.0
    if model is None:
        settings = settings or recommended(corpus)
        vocabulary = make_stream(corpus, settings).vocabulary
        blank = np.ones((len(vocabulary), 1))
        vectors_of(blank, vocabulary, settings, Source.of(corpus)).row(word)  # refuse at once
        first = 1 / (runs + 1)
        model = train_whole(corpus, settings, lambda fraction: report(first * fraction))
    elif settings not in (None, model.settings):
        raise InputError("These are not the settings of the model. Give only one of the two.")
    row = _row(model.vectors, word)
    cosines = _retrain(
        corpus, model, drawn, runs, partial(_cosines, row), lambda f: report(first + f - first * f)
    )
    return _judge(model.vectors, row, cosines, str(drawn))


def resample(
    corpus: Corpus, model: Model, runs: int = RUNS.default, on_progress: Report | None = None
) -> Resamples:
    """The same runs as `stability` makes, with all their vectors kept."""
    drawn = _units(corpus, runs)
    kept = _retrain(corpus, model, drawn, runs, lambda vectors: vectors, on_progress)
    return Resamples(model.vectors, kept, str(drawn))


def _units(corpus: Corpus, runs: int) -> Units:
    RUNS.check(runs)
    drawn = units(corpus)
    if len(drawn) < 2:
        raise InputError("One sentence cannot be resampled: every draw is the same. Add more text.")
    return drawn


def _retrain(
    corpus: Corpus,
    model: Model,
    drawn: Units,
    runs: int,
    keep: Callable[[Vectors], T],
    on_progress: Report | None,
) -> list[T]:
    """Each run draws as many units as there are, with replacement, and has a seed of its own."""
    model.source.require(corpus)
    if model.history.stopped:
        raise InputError("This model's training was stopped early. Train it to the end first.")
    whole = model.vectors

    def run(number: int, report: Report) -> T:
        random = np.random.default_rng([model.settings.seed, number])
        chosen = random.integers(len(drawn), size=len(drawn))
        sample = corpus.select_sentences(drawn.sentences(chosen))
        settings = replace(model.settings, seed=int(random.integers(2**31)))
        try:
            vectors = train_whole(sample, settings, report, one_thread=True).vectors
        except InputError as error:
            raise InputError(f"A resample of the text could not be trained. {error}") from error
        # A rare word may pass the min count only by being drawn twice. It is no candidate.
        rows = np.array([vectors.index.get(word, -1) for word in whole.words])
        return keep(Vectors(whole.words, np.where(rows[:, None] < 0, 0, vectors.matrix[rows])))

    return repeat([partial(run, number) for number in range(runs)], on_progress)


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


def _judge(vectors: Vectors, row: int, runs: list[np.ndarray], resampled: str) -> Stability:
    """Count the runs that keep each neighbor in their top ten. A run is (V,) cosines."""
    word, telling = vectors.words[row], len(vectors) >= FEWEST_WORDS
    kept: Counter[str] = Counter()
    for cosines in runs:
        top = top_rows(np.nan_to_num(cosines, nan=-np.inf), TOP).tolist()
        kept.update(vectors.words[each] for each in top if not np.isnan(cosines[each]))

    def neighbor(other: str) -> Neighbor:
        values = np.array([cosines[vectors.index[other]] for cosines in runs], float)
        share = kept[other] / len(runs)
        spread = _interval(values[~np.isnan(values)])
        cosine = vectors.similarity(word, other)
        return Neighbor(other, cosine, *spread, share, telling and share >= STABLE)

    listed = [other for other, _ in vectors.neighbors(word, TOP)]
    often = [each for each, n in kept.most_common() if 2 * n >= len(runs) and each not in listed]
    absent = sum(bool(np.isnan(cosines).all()) for cosines in runs)
    neighbors, others = list(map(neighbor, listed)), list(map(neighbor, often))
    return Stability(word, len(runs), resampled, neighbors, others, absent, telling)


def _interval(values: np.ndarray) -> tuple[float | None, float | None, float | None]:
    """The mean and the 95% prediction interval, mean ± t·s·√(1 + 1/n), within −1 to 1."""
    n = len(values)
    if not n:
        return None, None, None
    mean = float(values.mean())
    half = float(stdtrit(n - 1, 0.975) * values.std(ddof=1) * np.sqrt(1 + 1 / n)) if n > 1 else 2.0
    return mean, max(-1.0, mean - half), min(1.0, mean + half)
