"""Lexical semantic change: the words that two texts, or several periods, use differently.

Train on each side, align the vectors, and take each word's cosine distance (Hamilton, Leskovec and
Jurafsky, 2016, Diachronic Word Embeddings). Much of that distance is noise, so it is tested against
random splits of the same text (Dubossarsky, Weinshall and Grossman, 2017, Outta Control).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from w2v_core.compare.control import Control, Experiment, SidePair, measure
from w2v_core.compare.noise import Measurements, expected_noise
from w2v_core.compare.sides import Sides, periods, split, two_corpora, without_copies
from w2v_core.errors import InputError
from w2v_core.explore.concordance import Concordance, concordance
from w2v_core.models.fasttext import without_spelling
from w2v_core.models.train import recommended
from w2v_core.settings import Settings
from w2v_core.text.copies import Copies
from w2v_core.text.corpus import Corpus
from w2v_core.threads import OnFraction
from w2v_core.vectors import Ranking, Vectors

RISK = 0.01  # the family-wise error rate: that noise gets even one word called changed
FEWEST_SPLITS = 3  # random ones, in which a word must be on both sides


@dataclass(frozen=True, eq=False)
class Side:
    """One of the compared texts, and the vectors that were trained on it."""

    name: str
    corpus: Corpus
    vectors: Vectors

    def count(self, word: str) -> int:
        row = self.corpus.index.get(word)
        return 0 if row is None else int(self.corpus.counts[row])

    def sentences(self, word: str, limit: int = 20) -> Concordance:
        return concordance(self.corpus, word, limit=limit, literal=True)

    def neighbors(self, word: str, n: int = 10) -> Ranking:
        """Empty where the word is too rare to have a vector."""
        row = self.vectors.index.get(word)
        known = row is not None and self.vectors.lengths[row]
        return self.vectors.neighbors(word, n) if known else []


class Move(NamedTuple):
    """One word between two sides. A distance is 1 − cosine, after alignment."""

    word: str
    score: float  # z: standard deviations beyond chance
    distance: float
    chance: float  # the distance to expect of a random split
    needed: float  # the distance that would count as a change
    changed: bool
    counts: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two sides, and a test of every word that both use often enough."""

    sides: tuple[Side, Side]
    settings: Settings
    control: Control
    moves: tuple[Move, ...]  # every tested word, highest score first
    bar: float  # the score that a word must beat
    chance_scores: np.ndarray  # (splits, words): each random split judged by the others
    copies: Copies  # in all the sides together
    notes: tuple[str, ...]

    @property
    def tested(self) -> int:
        return len(self.moves)

    @cached_property
    def changed(self) -> list[Move]:
        """The words that beat the control, most changed first."""
        return [move for move in self.moves if move.changed]

    @cached_property
    def by_word(self) -> dict[str, Move]:
        return {move.word: move for move in self.moves}

    @property
    def drift(self) -> float:
        """How many times further than by chance the typical word moves."""
        return float(np.median([m.distance / max(m.chance, 1e-6) for m in self.moves]))


class Stage(NamedTuple):
    """A word in one period."""

    period: str
    uses: int
    per_million: float
    neighbors: Ranking  # empty where the word is too rare to have a vector
    is_start: bool  # the first period in which it can be tested
    move: Move | None  # from that period; None there, and where it cannot be tested


@dataclass(frozen=True, eq=False)
class Periods:
    sides: list[Side]
    comparisons: dict[SidePair, Comparison]  # by the periods' numbers, the earlier first

    @property
    def widest(self) -> Comparison:
        """The comparison of the periods furthest apart."""
        return self.comparisons[max(self.comparisons, key=lambda pair: pair[1] - pair[0])]

    def follow(self, word: str, n: int = 10) -> list[Stage]:
        """A typed word in every period."""
        word = spelling(self.sides, word)
        tested = {p: c.by_word[word] for p, c in self.comparisons.items() if word in c.by_word}
        start = min(tested)[0] if tested else -1
        return [
            Stage(
                side.name,
                side.count(word),
                1e6 * side.count(word) / side.corpus.n_tokens,
                side.neighbors(word, n),
                number == start,
                tested.get((start, number)),
            )
            for number, side in enumerate(self.sides)
        ]


def compare(
    a: Corpus | Sides,
    b: Corpus | str | None = None,
    settings: Settings | None = None,
    control: Control | None = None,
    on_progress: OnFraction = lambda fraction: None,
) -> Comparison:
    """Compare two corpora; a corpus split by a condition such as `"year<1900"`; or two `Sides`.

    Copies count once, and fastText is trained without its n-grams. The settings default to those
    recommended for both sides together. `on_progress` may raise Stop, which is passed on.
    """
    if isinstance(a, Corpus) and b is not None:
        a = split(a, b) if isinstance(b, str) else two_corpora(a, b)
    elif not isinstance(a, Sides) or b is not None or len(a.names) != 2:
        raise InputError("Compare two corpora, or a corpus and a condition such as 'year<1900'.")
    return compare_all(a, settings, control, on_progress)[1][0, 1]


def compare_periods(
    corpus: Corpus | Sides,
    column: str = "year",
    n: int = 4,
    settings: Settings | None = None,
    control: Control | None = None,
    on_progress: OnFraction = lambda fraction: None,
) -> Periods:
    """Train on each of `n` periods of a column, or on each of some ready `Sides`."""
    sides = corpus if isinstance(corpus, Sides) else periods(corpus, column, n)
    return Periods(*compare_all(sides, settings, control, on_progress))


def compare_all(
    sides: Sides,
    settings: Settings | None,
    control: Control | None,
    on_progress: OnFraction,
) -> tuple[list[Side], dict[SidePair, Comparison]]:
    """The trained sides, and a comparison of every pair of them. The pairs share one `RISK`."""
    sides = without_copies(sides)
    settings, control = settings or recommended(sides.corpus), control or Control()
    experiment = measure(sides, without_spelling(settings), control, on_progress)
    trained = list(map(Side, sides.names, experiment.texts, experiment.vectors))
    tests = sum(len(words) for words, _ in experiment.measurements.values())
    said = sides.copies or Copies(), (*sides.notes, *_notes(sides, settings, experiment))
    return trained, {
        (a, b): Comparison(
            (trained[a], trained[b]), settings, control, *score_changes(*each, tests), *said
        )
        for (a, b), each in experiment.measurements.items()
    }


def score_changes(
    words: list[str], measured: Measurements, tests: int
) -> tuple[tuple[Move, ...], float, np.ndarray]:
    """Score the real split (the first) against the others: the moves, the bar, the chance scores.

    The bar is the z that noise passes once in `tests` / RISK tries (Bonferroni). If a random split
    gives an unchanged word more, the noise has heavier tails than its model, and that is the bar.
    """
    kept = np.flatnonzero(np.isfinite(measured.distance[1:]).sum(axis=0) >= FEWEST_SPLITS)
    if not len(kept):
        raise InputError(
            "The random splits have too few words in common to measure noise. Give more text, or "
            "lower the min count."
        )
    controls = list(range(1, len(measured.distance)))
    chance_scores = np.array(
        [_scores_of_chance(measured, each, controls, kept) for each in controls]
    )

    real = measured.take([0], kept)
    noise = expected_noise(measured.take(controls, kept), real)
    scores = noise.score(real.distance[0])
    bar = float(-ndtri(RISK / tests))
    bar = float(np.nanmax(chance_scores[:, scores <= bar], initial=bar))
    numbers = np.array([scores, real.distance[0], noise.distance(0), noise.distance(bar)]).T
    found = [
        Move(words[row], score, distance, chance, needed, score > bar, (int(a), int(b)))
        for row, (score, distance, chance, needed), (a, b) in zip(
            kept, numbers.tolist(), real.counts[0].T, strict=True
        )
    ]
    return tuple(sorted(found, key=lambda move: -move.score)), bar, chance_scores


def spelling(sides: Sequence[Side], word: str) -> str:
    """A typed word as the sides spell it. If no side has it, the error suggests spellings."""
    for form in sides[0].vectors.forms(word):
        if any(form in side.corpus.index for side in sides):
            return form
    max(sides, key=lambda side: len(side.vectors)).vectors.row(word)
    raise InputError(f"“{word}” is not in the text. Choose another word.")


def _scores_of_chance(
    measured: Measurements, split: int, controls: list[int], kept: np.ndarray
) -> np.ndarray:
    """Leave-one-out: the z-scores of one random split, against the others."""
    others, own = (
        measured.take([n for n in controls if n != split], kept),
        measured.take([split], kept),
    )
    return expected_noise(others, own).score(own.distance[0])


def _notes(sides: Sides, settings: Settings, experiment: Experiment) -> list[str]:
    cut = [
        name for name, is_cut in zip(sides.names, experiment.units.in_blocks, strict=True) if is_cut
    ]
    notes = []
    if cut:
        notes.append(
            f"There are too few documents to shuffle in {' and '.join(cut)}, so the control "
            "shuffles blocks of sentences. A change then shows that these very texts differ, and "
            "says nothing of others of their kind."
        )
    if without_spelling(settings) is not settings:
        notes.append(
            "fastText was trained without its pieces of words, which makes it skip-gram. With "
            "them, words that are spelled alike would be neighbors and would move together, "
            "whatever the text says."
        )
    return notes
