"""The test of a word that was named beforehand, with all that a reader needs to judge it.

Only the named words are corrected for, so this finds far smaller differences than the scan. That
holds only if they were chosen before the results were seen.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from w2v_core import significance
from w2v_core.compare.regression import Estimate, UnitMeans
from w2v_core.compare.scan import Difference
from w2v_core.compare.units import FEWEST_UNITS, Sample
from w2v_core.compare.uses import Uses, UseSpace
from w2v_core.display import Result, Table, fields_of, rounded
from w2v_core.errors import counted, quoted
from w2v_core.explore.concordance import Line, occurrences, quote
from w2v_core.linalg import fit_plane
from w2v_core.text.tokens import PHRASE_JOINER
from w2v_core.vectors import Ranking, top_rows

FEWEST_USES = 5  # on a side
FEW_USES = 30  # on a side; with fewer, only a large difference would be found
PEERS = 50  # words of the most similar counts, which show what effect is typical
TRUSTED = 5  # uses on a side, for a word to be named as its neighbor there
NEIGHBORS, SENTENCES, DOTS = 10, 5, 1500


class Stage(NamedTuple):
    """A word on one side, or in one period. The lists are empty where it has no context."""

    period: str  # the side's name
    uses: int
    units: int  # that have it
    per_million: float
    tested: bool  # whether this side has enough of it to take part
    distance: Estimate | None  # from the first side that takes part; None there
    neighbors: Ranking  # of its mean use, among the words that this side has
    leaning: list[str]  # the nearest words that are nearer here than on the other sides
    sentences: list[Line]  # the most typical first

    def __repr__(self) -> str:
        return f"Stage({quoted(self.period)}, {counted(self.uses, 'use')})"


class UseMap(NamedTuple):
    """A dot for each use, or for an even sample. The plane is fitted blind to the sides."""

    points: np.ndarray  # (n, 2)
    sides: np.ndarray  # (n,)
    lines: list[Line]
    kept: float  # the share of the uses' variance that the plane shows


@dataclass(frozen=True, eq=False)
class WordTest(Result):
    """The numbers are None where there is too little text to test, and `verdict` says why."""

    word: str  # as it was named
    forms: dict[str, int]  # what it matched in the text → uses, the commonest first
    missing: tuple[str, ...]  # the members of a list that the text lacks
    stages: list[Stage]
    sample: Sample
    uses: Uses
    p: float | None = None  # corrected for the words that were named with it (Holm)
    p_alone: float | None = None
    effect: float | None = None  # the squared distance between the sides' mean uses
    low: float | None = None
    high: float | None = None
    typical: float | None = None  # the median effect of words about as common

    @property
    def differs(self) -> bool:
        return self.p is not None and self.p < significance.ALPHA

    @property
    def leaning(self) -> list[list[str]]:
        return [stage.leaning for stage in self.stages]

    @cached_property
    def map(self) -> UseMap:
        chosen = np.arange(len(self.uses.places))[:: len(self.uses.places) // DOTS + 1]
        if not len(chosen):
            return UseMap(np.zeros((0, 2)), chosen, [], 1.0)
        plane = fit_plane(self.uses.vectors[chosen])
        points = np.pad(plane.apply(self.uses.vectors[chosen]), [(0, 0), (0, 2 - len(plane.axes))])
        sides = self.sample.side_of[self.sample.unit_of[self.uses.sentences[chosen]]]
        return UseMap(points, sides, [_line(self.sample, self.uses, n) for n in chosen], plane.kept)

    @property
    def verdict(self) -> str:
        """What follows, in plain words."""
        tested = [stage for stage in self.stages if stage.tested]
        if not len(self.uses.places):
            return f"No use of “{self.word}” has another word with a vector near it to go by."
        if self.p is None:
            have = "; ".join(
                f"{stage.period} has {stage.uses:,} in {stage.units:,}" for stage in self.stages
            )
            return (
                f"There is too little text to tell. A test needs {FEWEST_USES} uses of "
                f"“{self.word}” in {FEWEST_UNITS} units on each of two sides, and "
                f"{2 * FEWEST_UNITS + 1} units in all: {have}. The unit is the {self.sample.unit}."
            )
        across = "between the sides" if self.sample.trend is None else "from low values to high"
        if not self.differs:
            said = (
                f"No difference is shown in how “{self.word}” is used {across} "
                f"({p_text(self.p)}). That does not show that there is none: the effect may be "
                f"as large as {self.high:.3f}."
            )
            fewest = min(stage.uses for stage in tested)
            return said + f" With only {fewest} uses on a side, it would take a large one." * (
                fewest < FEW_USES
            )
        said = f"“{self.word}” is used differently {across} ({p_text(self.p)})."
        if self.typical is not None and self.low is not None and self.low > self.typical:
            said += " It differs more than words that are about as common."
        elif self.typical:
            said += " It does not clearly differ more than words that are about as common."
        return said

    def __repr__(self) -> str:
        figures = f"effect={rounded(self.effect)}, p={rounded(self.p, '.3g')}"
        return f"WordTest({quoted(self.word)}, {figures})"

    def to_columns(self) -> Table:
        return stages_table(self.stages)


def p_text(p: float) -> str:
    """As a paper gives it."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def word_tests(
    words: Sequence[str],
    sample: Sample,
    space: UseSpace,
    scanned: Sequence[Difference],
    shuffles: int,
    seed: int,
) -> list[WordTest]:
    """Test each word, phrase, pattern or comma list, and correct for those that could be tested."""
    found = [_word_test(word, sample, space, scanned, shuffles, seed) for word in words]
    alone = np.array([each.p_alone for each in found if each.p_alone is not None])
    corrected = iter(significance.holm(alone).tolist())
    return [each if each.p_alone is None else replace(each, p=next(corrected)) for each in found]


def _word_test(
    word: str,
    sample: Sample,
    space: UseSpace,
    scanned: Sequence[Difference],
    shuffles: int,
    seed: int,
) -> WordTest:
    found = occurrences(sample.corpus, word)
    if not len(found.places):
        space.vectors.row(word)  # refuses, with the spellings that the text has
    uses = space.at(found.places, found.lengths)
    means = UnitMeans.of(uses, sample, FEWEST_USES)
    named = {part for form in found.forms for part in (form, *form.split(PHRASE_JOINER))}
    stages = _stages(found.places, uses, means, named, sample, space)
    test = WordTest(word, found.forms, found.missing, stages, sample, uses)
    if len(means.sides) < 2 or means.smallest_p >= significance.ALPHA:
        return test

    p = means.exact_p or significance.permutation_p(
        means.statistic, len(means.side), seed, shuffles
    )
    p = max(p, means.smallest_p)
    others = [each for each in scanned if each.word not in named]
    others.sort(key=lambda each: abs(np.log(sum(each.counts) / len(found.places))))
    typical = float(np.median([each.effect for each in others[:PEERS]])) if others else None
    effect, low, high = means.distance()
    return replace(test, p_alone=p, effect=effect, low=low, high=high, typical=typical)


def _stages(
    places: np.ndarray,
    uses: Uses,
    means: UnitMeans,
    named: set[str],
    sample: Sample,
    space: UseSpace,
) -> list[Stage]:
    unit = sample.unit_of[sample.corpus.sentence_of(places)]
    in_unit = np.bincount(unit, minlength=len(sample.side_of))
    counts, units = sample.by_side(in_unit), sample.by_side(in_unit > 0)
    rates = 1e6 * counts / sample.by_side(sample.sizes)

    side = sample.side_of[sample.unit_of[uses.sentences]]
    centers = {each: uses.vectors[side == each].mean(axis=0) for each in np.unique(side).tolist()}
    centers |= dict(zip(means.sides.tolist(), means.side_means, strict=True))
    cosines = {each: space.cosines(center) for each, center in centers.items()}
    is_other = ~np.isin(np.arange(len(space.rows)), [sample.corpus.index.get(w, -1) for w in named])

    stages = []
    for number, name in enumerate(sample.names):
        tested = number in means.sides
        usage = name, int(counts[number]), int(units[number]), float(rates[number]), tested
        if number not in centers:
            stages.append(Stage(*usage, None, Ranking(), [], []))
            continue
        # A side with a few uses is no standard for the others.
        rivals = [each for each in means.sides.tolist() if each != number]
        own = np.where(is_other & (sample.counts[number] >= TRUSTED), cosines[number], -np.inf)
        leans = own > (np.mean([cosines[each] for each in rivals], axis=0) if rivals else np.inf)
        contrast = centers[number] - sum(centers[each] / len(rivals) for each in rivals) / 2
        is_later = tested and number != means.sides[0]
        stages.append(
            Stage(
                *usage,
                means.on([means.sides[0], number]).distance() if is_later else None,
                _nearest(own, sample),
                [word for word, _ in _nearest(np.where(leans, own, -np.inf), sample)],
                _typical_lines(sample, uses, np.flatnonzero(side == number), contrast),
            )
        )
    return stages


def _nearest(cosines: np.ndarray, sample: Sample) -> Ranking:
    rows = [row for row in top_rows(cosines, NEIGHBORS).tolist() if cosines[row] > -np.inf]
    return Ranking([(sample.corpus.words[row], float(cosines[row])) for row in rows])


def _typical_lines(sample: Sample, uses: Uses, own: np.ndarray, contrast: np.ndarray) -> list[Line]:
    """The uses that lie furthest toward their side's mean, and away from the others'.

    Each is from another unit, so that they are not all one author's.
    """
    ranked = own[np.argsort(-uses.vectors[own] @ contrast, kind="stable")]
    _, firsts = np.unique(sample.unit_of[uses.sentences[ranked]], return_index=True)
    return [_line(sample, uses, number) for number in ranked[np.sort(firsts)[:SENTENCES]]]


def _line(sample: Sample, uses: Uses, number: int) -> Line:
    corpus, start = sample.corpus, uses.places[number]
    tokens = corpus.ids[start : start + uses.lengths[number]]
    spelling = PHRASE_JOINER.join(corpus.words[each] for each in tokens)
    return quote(corpus, int(uses.sentences[number]), spelling)


def named_table(tests: Sequence[WordTest]) -> Table:
    """A row for each named word. Its p is corrected for the others."""
    return {
        "word": [test.word for test in tests],
        "differs": [
            "not tested" if t.p is None else "yes" if t.differs else "not shown" for t in tests
        ],
        **fields_of(("effect", "low", "high", "typical", "p"), tests),
        "p alone": [test.p_alone for test in tests],
        "uses": [sum(stage.uses for stage in test.stages) for test in tests],
    }


def stages_table(stages: Sequence[Stage]) -> Table:
    """A word on each side. The distance is from the first side that is tested."""
    distances = {
        name: [getattr(stage.distance, name, None) for stage in stages]
        for name in ("value", "low", "high")
    }
    return {
        "side": [stage.period for stage in stages],
        "uses": [stage.uses for stage in stages],
        "units": [stage.units for stage in stages],
        "per million": [stage.per_million for stage in stages],
        "tested": ["yes" if stage.tested else "no" for stage in stages],
        "distance": distances.pop("value"),
        **distances,
        "leaning": [", ".join(stage.leaning) for stage in stages],
        "neighbors": [", ".join(word for word, _ in stage.neighbors) for stage in stages],
    }
