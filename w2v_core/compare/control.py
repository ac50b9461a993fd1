"""The control condition: train on the real split and on random ones, and measure every word.

As in a permutation test, the random splits show what distances arise where nothing differs. They
shuffle documents, or blocks of sentences. Single sentences would not do: a document keeps to its
subject, so two sets of documents differ by chance far more than two sets of shuffled sentences.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from w2v_core.compare.alignment import aligned, distances
from w2v_core.compare.noise import Measurements, without_leaks
from w2v_core.compare.sides import Sides, even_cuts
from w2v_core.models.train import train_whole
from w2v_core.options import Options, option
from w2v_core.settings import Settings
from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import joined_tokens, stop_set
from w2v_core.threads import OnFraction, parallel_runs, part_of
from w2v_core.vectors import Vectors

LEAST_SPREAD = 2.5  # documents or blocks, in effect; with fewer, a use is one author's habit
MOST_SURPLUS = 1.5  # a random part may use a word this many times as often as its real side
FEWEST_WORDS = 10  # to align two sides by
FEWEST_DOCUMENTS = 3.5  # in effect, see `ShuffleUnits.usage`: four of similar length are enough
BLOCKS = 20  # that a side with fewer is cut into

SidePair = tuple[int, int]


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
class ShuffleUnits:
    """The stretches of text that a random split keeps whole: documents, or blocks of sentences."""

    corpus: Corpus
    starts: np.ndarray  # (units,) each one's first sentence
    lengths: np.ndarray  # (units,) in sentences
    sides: tuple[np.ndarray, ...]  # the units of each real side
    in_blocks: tuple[bool, ...]  # whether each side was cut into blocks

    @cached_property
    def tokens(self) -> np.ndarray:
        starts = self.corpus.sentence_starts
        return starts[self.starts + self.lengths] - starts[self.starts]

    def text(self, units: np.ndarray) -> Corpus:
        return self.corpus.select_sentences(self._sentences(units))

    def downsampled(
        self, units: np.ndarray, kept: np.ndarray, random: np.random.Generator
    ) -> Corpus:
        """Their text with only the share `kept` (words,) of each word's uses.

        The other uses become a stand-in word, so that the words around them keep their contexts.
        """
        corpus, rarer = self.corpus, np.flatnonzero(kept < 1)
        stand_ins = np.arange(len(kept), dtype=np.int32)
        stand_ins[rarer] = len(kept) + np.arange(len(rarer))
        ids = corpus.ids.copy()
        for block in ragged.blocks(len(ids)):
            own = ids[block]
            ids[block] = np.where(random.random(len(own)) < kept[own], own, stand_ins[own])
        words = (*corpus.words, *(f" {number}" for number in rarer))  # No token has a space.
        return replace(corpus, words=words, ids=ids).select_sentences(self._sentences(units))

    def usage(self, units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each word's count in these units, and its spread over them: (words,) each.

        With counts c in the units, the spread is the effective sample size (Σc)² / Σc². It is
        10 if ten use it equally, and near 1 if one has almost every use.
        """
        table = self._counts[units]
        counts = table.sum(axis=0)
        return counts, counts**2 / np.maximum(table.power(2).sum(axis=0), 1)

    def mixture(self, units: np.ndarray) -> np.ndarray:
        """The share of each word's uses in these units that each real side gave: (sides, words)."""
        counts = np.array([self.usage(np.intersect1d(units, side))[0] for side in self.sides])
        return counts / np.maximum(counts.sum(axis=0), 1)

    def random_split(self, random: np.random.Generator) -> list[np.ndarray]:
        """A stratified random split into parts of the real sides' sizes.

        Every part takes its share of every real side, so that a real difference cancels out and is
        not mistaken for noise.
        """
        places = np.empty(len(self.starts))
        for side in self.sides:
            shuffled = random.permutation(side)
            sizes = self.tokens[shuffled]
            places[shuffled] = ((sizes.cumsum() - sizes / 2) / sizes.sum() + random.random()) % 1
        order = places.argsort(kind="stable")
        shares = np.array([self.tokens[side].sum() for side in self.sides])
        cuts = even_cuts(self.tokens[order], shares)
        steps = np.arange(len(cuts))  # No part is left empty, however long a unit is.
        cuts = np.minimum(np.maximum.accumulate(cuts - steps), len(order) - len(cuts)) + steps
        return [np.sort(part) for part in np.split(order, cuts)]

    def _sentences(self, units: np.ndarray) -> np.ndarray:
        return ragged.spans(self.starts[units], self.lengths[units])

    @cached_property
    def _counts(self) -> csr_array:
        """(units, words)."""
        ids = self.corpus.ids[ragged.spans(self.corpus.sentence_starts[self.starts], self.tokens)]
        shape = (len(self.starts), len(self.corpus.words))
        table = csr_array((np.ones(len(ids)), ids, ragged.starts_of(self.tokens)), shape)
        table.sum_duplicates()
        return table


def shuffle_units(sides: Sides) -> ShuffleUnits:
    """Whole documents, except on a side that has too few of them to shuffle."""
    corpus, starts, lengths, in_blocks = sides.corpus, [], [], []
    for name, documents in zip(sides.names, sides.documents, strict=True):
        first, last = corpus.document_starts[documents], corpus.document_starts[documents + 1]
        sizes = (corpus.sentence_starts[last] - corpus.sentence_starts[first]).astype(float)
        in_blocks.append(bool(sizes.sum() ** 2 / (sizes**2).sum() < FEWEST_DOCUMENTS))
        if (sentences := int((last - first).sum())) < 4:
            raise sides.too_little(
                f"{name} has only {sentences} of the 4 or more sentences that a control needs to "
                "shuffle. Give more text, or put its sentences on lines of their own."
            )
        if in_blocks[-1]:
            block = max(1, sentences // BLOCKS)
            edges = [
                np.linspace(low, high, max(1, (high - low) // block) + 1).round().astype(int)
                for low, high in zip(first.tolist(), last.tolist(), strict=True)
            ]
            first = np.concatenate([each[:-1] for each in edges])
            last = np.concatenate([each[1:] for each in edges])
        starts.append(first)
        lengths.append(last - first)
    ends = np.cumsum([len(each) for each in starts])
    members = tuple(np.split(np.arange(ends[-1]), ends[:-1]))
    return ShuffleUnits(
        corpus, np.concatenate(starts), np.concatenate(lengths), members, tuple(in_blocks)
    )


@dataclass(frozen=True, eq=False)
class Experiment:
    """What `measure` found."""

    units: ShuffleUnits
    texts: list[Corpus]  # of the real sides, with phrases joined
    vectors: list[Vectors]  # of the real sides
    measurements: dict[SidePair, tuple[list[str], Measurements]]  # split 0 is the real one


def measure(
    sides: Sides, settings: Settings, control: Control, on_progress: OnFraction
) -> Experiment:
    """Train on the sides and on random splits. Measure each pair with enough words in common."""
    units = shuffle_units(replace(sides, corpus=_with_phrases(sides.corpus, settings)))
    tested = _words_to_test(sides, units, settings, control)
    words = {pair: [units.corpus.words[i] for i in ids] for pair, ids in tested.items()}
    random = np.random.default_rng(settings.seed)
    splits = [
        list(units.sides),
        *(units.random_split(random) for _ in range(control.random_splits)),
    ]
    texts = [units.text(side) for side in units.sides]
    real_counts = np.array([units.usage(side)[0] for side in units.sides])
    is_tested = np.isin(np.arange(len(units.corpus.words)), np.concatenate([*tested.values()]))
    real: list[Vectors] = []

    def measure_split(number: int, report: OnFraction) -> dict[SidePair, tuple[np.ndarray, ...]]:
        parts, chance = splits[number], np.random.default_rng([settings.seed, number])
        counts, spread = np.array([units.usage(part) for part in parts]).swapaxes(0, 1)
        # A word that one real side seldom uses is made just as rare in the random part.
        too_common = is_tested & (counts > MOST_SURPLUS * real_counts)
        kept = np.where(too_common, real_counts / np.maximum(counts, 1), 1)
        counts = counts * kept
        if number:
            own = [units.downsampled(*each, chance) for each in zip(parts, kept, strict=True)]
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

    rows = parallel_runs(
        [partial(measure_split, number) for number in range(len(splits))], on_progress
    )
    measurements = {}
    for pair in tested:
        distance, tilt, *usage = map(np.array, zip(*(row[pair] for row in rows), strict=True))
        measurements[pair] = words[pair], Measurements(without_leaks(distance, tilt), *usage)
    return Experiment(units, texts, real, measurements)


def _train_each(
    texts: list[Corpus], settings: Settings, runs_before: int, report: OnFraction
) -> list[Vectors]:
    """One text after another, each with a seed of its own."""
    ends = np.cumsum([0, *(text.n_tokens for text in texts)]) / sum(t.n_tokens for t in texts)
    vectors = []
    for number, text in enumerate(texts):
        own = replace(settings, phrases=0, seed=(settings.seed + runs_before + number) % 2**31)
        on_progress = part_of(report, *ends[number : number + 2])
        vectors.append(train_whole(text, own, on_progress, one_thread=True).vectors)
    return vectors


def _with_phrases(corpus: Corpus, settings: Settings) -> Corpus:
    """Phrases are found once, in all the text. Joined on one side only, they would seem changes."""
    if not settings.phrases:
        return corpus
    return replace(corpus, **vars(joined_tokens(corpus, settings, settings.phrases)))


def _words_to_test(
    sides: Sides, units: ShuffleUnits, settings: Settings, control: Control
) -> dict[SidePair, np.ndarray]:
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
