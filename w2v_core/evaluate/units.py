"""The unit of a bootstrap: which stretches of text count as independent witnesses.

A run draws whole units. Twenty speeches of one speaker are one witness; drawn singly, some of them
are in every run, and the speaker's habits pass for the language's. Field and Welsh (2007),
Bootstrapping Clustered Data. Kish (1965), Survey Sampling, has the design effect.
"""

from dataclasses import dataclass, replace

import numpy as np

from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus, Indices
from w2v_core.text.units import (
    BLOCK,
    DOCUMENT,
    column_labels,
    column_units,
    effective_number,
    hang_together,
    unit_named,
)

ENOUGH_UNITS, FEWEST_UNITS = 10, 5  # effective ones
FEWEST_VALUES = 6  # fewer are more likely kinds of text, such as ratings, than sources of it
BLOCKS = 100  # that a text with too few documents is cut into
SHUFFLES = 999  # of a column, which must beat them all: p = 0.001
MATTERS = 1.1  # the least design effect that is worth a coarser unit
PROFILE_WORDS = 2000  # the commonest, whose use describes a document
MOST_COMPARED, MOST_OF_A_VALUE = 1000, 50  # documents; of more, a sample is compared


@dataclass(frozen=True, eq=False)
class BootstrapUnits:
    """The parts of a text that are drawn whole, because their sentences belong together."""

    unit: str  # a column's name, DOCUMENT or BLOCK
    order: np.ndarray  # (sentences,) unit by unit
    starts: np.ndarray  # (units + 1,) indices into order
    too_few: bool = False  # to go by, though they were asked for
    notes: tuple[str, ...] = ()  # why these were chosen

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __str__(self) -> str:
        nouns = {DOCUMENT: "documents", BLOCK: "blocks of sentences"}
        groups = f"groups of documents with the same {self.unit}"
        return f"{len(self):,} {nouns.get(self.unit, groups)}"

    def sentences(self, chosen: Indices) -> np.ndarray:
        """The sentences of these units, in this order. Repeats are allowed."""
        chosen = np.asarray(chosen, np.int64)
        return self.order[ragged.spans(self.starts[chosen], np.diff(self.starts)[chosen])]


def bootstrap_units(corpus: Corpus, unit: str | None = None) -> BootstrapUnits:
    """The `unit` that is given, or else the one that the text calls for.

    That is the column with the largest design effect, of those that leave enough units. With no
    such column it is the document or, where there are few, a block of consecutive sentences.
    """
    if unit:
        units = _cut(corpus, unit_named(corpus, unit))
        too_few = units.unit != BLOCK and _effective(corpus, units) < FEWEST_UNITS
        return replace(units, too_few=too_few)

    effects = {
        name: design_effect(corpus, column_labels(corpus, column))
        for name, column in column_units(corpus).items()
    }
    ranked = sorted(effects, key=effects.__getitem__, reverse=True)
    grouped = [_cut(corpus, name) for name in ranked if effects[name] >= MATTERS]
    usable = [
        units
        for needed in (ENOUGH_UNITS, FEWEST_UNITS)
        for units in grouped
        if len(units) >= FEWEST_VALUES and _effective(corpus, units) >= needed
    ]
    if usable:
        chosen, notes = usable[0], [hang_together(usable[0].unit)]
    else:
        enough = round(effective_number(corpus.document_sizes)) >= ENOUGH_UNITS
        chosen, notes = _cut(corpus, DOCUMENT if enough else BLOCK), []
    if grouped and (passed := grouped[0]) is not chosen:
        notes.append(
            f"Documents with the same {passed.unit} are {'also ' * bool(usable)}alike, but those "
            f"{len(passed):,} groups are too few or too unequal to draw from. A stable neighbor "
            "may belong to just one of them."
        )
    return replace(chosen, notes=tuple(notes))


def design_effect(corpus: Corpus, labels: np.ndarray) -> float:
    """How many of these documents are worth one independent one: 1 + m·ρ.

    m is how many others share a document's label, on average. ρ is the mean correlation in word
    use of two that share one, less that with the labels shuffled. If any shuffle does as well as
    the true labels, chance may explain ρ, and the effect is 1.
    """
    sizes = np.bincount(labels)
    if len(sizes) in (1, len(labels)):
        return 1.0
    random = np.random.default_rng(0)  # The unit depends on the text alone, not on a model's seed.
    documents = _sample(labels, random)
    alike, own = correlations(corpus, documents), labels[documents]
    first, second = np.nonzero(np.triu(own[:, None] == own, 1))
    observed, shuffled = alike[first, second].mean(), []
    for _ in range(SHUFFLES):
        order = random.permutation(len(documents))
        shuffled.append(alike[order[first], order[second]].mean())
        if shuffled[-1] >= observed - 1e-9:
            return 1.0
    return float(1 + (sizes[labels] - 1).mean() * (observed - np.mean(shuffled)))


def correlations(corpus: Corpus, documents: np.ndarray) -> np.ndarray:
    """How alike documents are in their use of words: (documents, documents).

    A document is the square roots of its words' shares, less the mean of all. The root keeps the
    few commonest words from deciding alone, in any language.
    """
    bounds, words = corpus.sentence_starts[corpus.document_starts], PROFILE_WORDS
    texts = (corpus.ids[bounds[each] : bounds[each + 1]] for each in documents)
    rows = np.sqrt([np.bincount(ids[ids < words], minlength=words) / len(ids) for ids in texts])
    rows -= rows.mean(axis=0)
    rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return rows @ rows.T


def _sample(labels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Documents, label by label so that there are pairs to compare. Lone ones come last."""
    sizes = np.bincount(labels)
    place = random.permutation(len(sizes)) + len(sizes) * (sizes == 1)
    order = np.lexsort((random.random(len(labels)), place[labels]))
    before, _ = ragged.room(ragged.starts_of(sizes[np.argsort(place)]))
    return order[before < MOST_OF_A_VALUE][:MOST_COMPARED]


def _cut(corpus: Corpus, unit: str) -> BootstrapUnits:
    in_turn = np.arange(corpus.n_sentences)
    if unit == DOCUMENT:
        return BootstrapUnits(unit, in_turn, corpus.document_starts)
    if unit == BLOCK:
        cuts = np.linspace(0, corpus.n_tokens, BLOCKS + 1)
        return BootstrapUnits(unit, in_turn, np.unique(corpus.sentence_starts.searchsorted(cuts)))
    labels = column_labels(corpus, column_units(corpus)[unit])
    labels = np.repeat(labels, np.diff(corpus.document_starts))
    starts = ragged.starts_of(np.bincount(labels))
    return BootstrapUnits(unit, np.argsort(labels, kind="stable"), starts)


def _effective(corpus: Corpus, units: BootstrapUnits) -> int:
    """The perplexity of the units' shares p of the tokens, exp(−Σ p ln p): n, for n equal ones.

    It is milder than 1 / Σp², by which one prolific author would rule out the very column that
    shows the author's habits for what they are.
    """
    tokens = np.add.reduceat(np.diff(corpus.sentence_starts)[units.order], units.starts[:-1])
    shares = tokens / tokens.sum()
    return round(np.exp(-shares @ np.log(shares)))
