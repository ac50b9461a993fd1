"""The pieces of text that the control deals out at random: documents, or blocks of sentences.

Single sentences would not do. A document keeps to its subject, so two sets of documents differ by
chance far more than two sets of shuffled sentences.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from w2v_core.compare.sides import Sides, even_cuts
from w2v_core.text import runs
from w2v_core.text.corpus import Corpus

FEWEST_DOCUMENTS = 3.5  # in effect, see `Units.usage`: four of similar length are enough
BLOCKS = 20  # that a side with fewer is cut into


@dataclass(frozen=True, eq=False)
class Units:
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

    def thinned(self, units: np.ndarray, kept: np.ndarray, random: np.random.Generator) -> Corpus:
        """Their text with only the share `kept` (words,) of each word's uses.

        The other uses become a stand-in word, so that the words around them keep their contexts.
        """
        corpus, rarer = self.corpus, np.flatnonzero(kept < 1)
        stand_ins = np.arange(len(kept), dtype=np.int32)
        stand_ins[rarer] = len(kept) + np.arange(len(rarer))
        ids = corpus.ids.copy()
        for block in runs.blocks(len(ids)):
            own = ids[block]
            ids[block] = np.where(random.random(len(own)) < kept[own], own, stand_ins[own])
        words = (*corpus.words, *(f" {number}" for number in rarer))  # No token has a space.
        return replace(corpus, words=words, ids=ids).select_sentences(self._sentences(units))

    def usage(self, units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each word's count in these units, and its spread over them: (words,) each.

        With counts c in the units, the spread is (Σc)² / Σc²: the number of units that the word is
        in, in effect. It is 10 if ten use it equally, and near 1 if one has almost every use.
        """
        table = self._counts[units]
        counts = table.sum(axis=0)
        return counts, counts**2 / np.maximum(table.power(2).sum(axis=0), 1)

    def mixture(self, units: np.ndarray) -> np.ndarray:
        """The share of each word's uses in these units that each real side gave: (sides, words)."""
        counts = np.array([self.usage(np.intersect1d(units, side))[0] for side in self.sides])
        return counts / np.maximum(counts.sum(axis=0), 1)

    def deal(self, random: np.random.Generator) -> list[np.ndarray]:
        """A random split into parts of the real sides' sizes.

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
        return runs.spans(self.starts[units], self.lengths[units])

    @cached_property
    def _counts(self) -> csr_array:
        """(units, words)."""
        ids = self.corpus.ids[runs.spans(self.corpus.sentence_starts[self.starts], self.tokens)]
        shape = (len(self.starts), len(self.corpus.words))
        table = csr_array((np.ones(len(ids)), ids, runs.starts_of(self.tokens)), shape)
        table.sum_duplicates()
        return table


def units_of(sides: Sides) -> Units:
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
    return Units(corpus, np.concatenate(starts), np.concatenate(lengths), members, tuple(in_blocks))
