"""A word2vec model put together from its parts, with its two tables."""

from dataclasses import dataclass

import numpy as np

from w2v_core.text.vocabulary import Vocabulary
from w2v_core.training.fasttext import FastText, SubwordMean
from w2v_core.training.inputs import CenterWord, ContextMean
from w2v_core.training.objectives.hierarchical import HierarchicalSoftmax
from w2v_core.training.objectives.negative import NegativeSampling
from w2v_core.training.objectives.softmax import FullSoftmax
from w2v_core.training.parts import Inputs, Objective
from w2v_core.training.settings import CBOW, Predictive, Tables


@dataclass(frozen=True, eq=False)
class Network:
    settings: Predictive
    inputs: Inputs
    objective: Objective

    def first_tables(self) -> Tables:
        """Input rows start small and random, within ±1/D. Output rows start at zero."""
        dim = self.settings.dim
        random = np.random.default_rng(self.settings.seed)
        start = random.random((self.inputs.n_rows, dim), dtype=np.float32)
        start -= 0.5
        start *= 2 / dim
        if self.settings.tied:
            return {"input": start}
        return {"input": start, "output": np.zeros((self.objective.n_rows, dim), np.float32)}

    def completed(self, tables: Tables) -> Tables:
        """The trained tables, with whatever else a model needs to give its word vectors."""
        return tables | self.inputs.derived_tables(tables["input"])

    def random_for(self, epoch: int, piece: int = 0) -> np.random.Generator:
        """Each epoch has random numbers of its own, so that it can be replayed alone."""
        return np.random.default_rng([self.settings.seed, 1 + epoch, piece])


def both_tables(tables: Tables) -> tuple[np.ndarray, np.ndarray]:
    """The input and the output table: the same array, if there is only one."""
    return tables["input"], tables.get("output", tables["input"])


def build_network(settings: Predictive, vocabulary: Vocabulary) -> Network:
    counts = vocabulary.counts
    inputs: Inputs
    if isinstance(settings, FastText):
        inputs = SubwordMean(settings, vocabulary.words)
    elif isinstance(settings, CBOW):
        inputs = ContextMean(settings, len(counts))
    else:
        inputs = CenterWord(settings, len(counts))
    objective: Objective
    if settings.loss == "negative":
        objective = NegativeSampling(settings, counts, inputs.guesses_a_center)
    elif settings.loss == "hierarchical":
        objective = HierarchicalSoftmax(counts, settings.subsample)
    else:
        objective = FullSoftmax(counts)
    return Network(settings, inputs, objective)
