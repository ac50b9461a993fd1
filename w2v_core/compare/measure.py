"""Train on the real sides and on random splits, and measure every word's move in each."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import numpy as np

from w2v_core.compare.alignment import aligned, distances
from w2v_core.compare.noise import Moves, without_leaks
from w2v_core.compare.sides import Sides
from w2v_core.compare.units import Units, units_of
from w2v_core.models.resampling import Report, repeat, train_whole
from w2v_core.options import Options, option
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import joined_tokens, stop_set
from w2v_core.vectors import Vectors

LEAST_SPREAD = 2.5  # documents or blocks, in effect; with fewer, a use is one author's whim
MOST_SURPLUS = 1.5  # a random part may use a word this many times as often as its real side
FEWEST_WORDS = 10  # to align two sides by

Pair = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Control(Options):
    """How a change is told from noise."""

    random_splits: int = option(
        5,
        "Random splits",
        "How many times to split the same text at random. More find smaller changes.",
        low=4,
        high=50,
    )
    test_count: int = option(
        20,
        "Uses to be tested",
        "Test only words that each side uses at least this often.",
        low=5,
        high=1_000_000,
    )


@dataclass(frozen=True, eq=False)
class Measured:
    units: Units
    texts: list[Corpus]  # of the real sides, with phrases joined
    vectors: list[Vectors]  # of the real sides
    moves: dict[Pair, tuple[list[str], Moves]]  # split 0 is the real one


def measure(
    sides: Sides, settings: Settings, control: Control, on_progress: Callable[[float], object]
) -> Measured:
    """Every pair of sides that has enough words in common is measured."""
    units = units_of(replace(sides, corpus=_with_phrases(sides.corpus, settings)))
    tested = _words_to_test(sides, units, settings, control)
    words = {pair: [units.corpus.words[i] for i in ids] for pair, ids in tested.items()}
    random = np.random.default_rng(settings.seed)
    splits = [list(units.sides), *(units.deal(random) for _ in range(control.random_splits))]
    texts = [units.text(side) for side in units.sides]
    real_counts = np.array([units.usage(side)[0] for side in units.sides])
    is_tested = np.isin(np.arange(len(units.corpus.words)), np.concatenate([*tested.values()]))
    real: list[Vectors] = []

    def measure_split(number: int, report: Report) -> dict[Pair, tuple[np.ndarray, ...]]:
        parts, chance = splits[number], np.random.default_rng([settings.seed, number])
        counts, spread = np.array([units.usage(part) for part in parts]).swapaxes(0, 1)
        # A word that one real side seldom uses is made just as rare in the random part.
        too_common = is_tested & (counts > MOST_SURPLUS * real_counts)
        kept = np.where(too_common, real_counts / np.maximum(counts, 1), 1)
        counts = counts * kept
        if number:
            own = [units.thinned(*each, chance) for each in zip(parts, kept, strict=True)]
            vectors = _train_each(own, settings, number * len(parts), report)
        else:
            vectors = _train_each(texts, settings, 0, report)
            real.extend(vectors)
        mixtures = [units.mixture(part) for part in parts]
        return {
            (a, b): (
                _distances(vectors[a], vectors[b], words[a, b]),
                np.abs(mixtures[a] - mixtures[b]).sum(axis=0)[ids] / 2,
                counts[[a, b]][:, ids],
                spread[[a, b]][:, ids],
            )
            for (a, b), ids in tested.items()
        }

    rows = repeat([partial(measure_split, number) for number in range(len(splits))], on_progress)
    moves = {}
    for pair in tested:
        distance, tilt, *usage = map(np.array, zip(*(row[pair] for row in rows), strict=True))
        moves[pair] = words[pair], Moves(without_leaks(distance, tilt), *usage)
    return Measured(units, texts, real, moves)


def _train_each(
    texts: list[Corpus], settings: Settings, runs_before: int, report: Report
) -> list[Vectors]:
    """One text after another, each with a seed of its own."""
    ends = np.cumsum([0, *(text.n_tokens for text in texts)]) / sum(t.n_tokens for t in texts)
    vectors = []
    for number, text in enumerate(texts):
        own = replace(settings, phrases=0, seed=(settings.seed + runs_before + number) % 2**31)
        on_progress = partial(_report_between, report, *ends[number : number + 2])
        vectors.append(train_whole(text, own, on_progress, one_thread=True).vectors)
    return vectors


def _report_between(report: Report, start: float, end: float, fraction: float) -> None:
    report(start + fraction * (end - start))


def _with_phrases(corpus: Corpus, settings: Settings) -> Corpus:
    """Phrases are found once, in all the text. Joined on one side only, they would seem changes."""
    if not settings.phrases:
        return corpus
    return replace(corpus, **vars(joined_tokens(corpus, settings, settings.phrases)))


def _words_to_test(
    sides: Sides, units: Units, settings: Settings, control: Control
) -> dict[Pair, np.ndarray]:
    least, stopped = max(control.test_count, settings.min_count), stop_set(units.corpus, settings)
    allowed = np.array([word not in stopped for word in units.corpus.words])
    enough = [
        allowed & (counts >= least) & (spread >= LEAST_SPREAD)
        for counts, spread in map(units.usage, units.sides)
    ]
    pairs = combinations(range(len(enough)), 2)
    shared = {(a, b): np.flatnonzero(enough[a] & enough[b]) for a, b in pairs}
    if (most := max(map(len, shared.values()))) < FEWEST_WORDS:
        raise sides.too_little(
            f"There is too little text to compare. It takes {FEWEST_WORDS} words that both sides "
            f"use {least:,} times or more, across several documents or blocks, and there are "
            f"{most}. Give more text, or lower the number of uses that a word needs to be tested."
        )
    return {pair: ids for pair, ids in shared.items() if len(ids) >= FEWEST_WORDS}


def _distances(a: Vectors, b: Vectors, words: list[str]) -> np.ndarray:
    """NaN for a word that a random part has too seldom to learn."""
    known = np.array([word in a.index and word in b.index for word in words])
    moved = np.full(len(words), np.nan)
    if known.any():
        learned = [words[i] for i in np.flatnonzero(known)]
        moved[known] = distances(*aligned(a, b, learned, weighted=True))
    return moved
