"""Looking at single steps: of a small run, exactly as taken; of a large one, on a copy."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from w2v_core.display import Result, Table
from w2v_core.errors import InputError, counted
from w2v_core.model import Model
from w2v_core.models.glove import GloVe, initial_rows, named_tables
from w2v_core.models.sgd import Example, epoch_examples, train_epoch
from w2v_core.models.step import Step
from w2v_core.models.train import fit_output, is_small_run
from w2v_core.models.word2vec import Network, Predictive, both_tables
from w2v_core.settings import Tables
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Stream, make_stream
from w2v_core.vectors import Vectors

MOST_STEPS_ON_A_COPY = 200


@dataclass(frozen=True, eq=False)
class Moment(Result):
    """One step, and the tables just before it."""

    example: Example
    step: Step
    tables: Tables

    def __repr__(self) -> str:
        return f"Moment({counted(len(self.step.rows), 'row')} scored, loss {self.step.loss:.3f})"

    def to_columns(self) -> Table:
        step = self.step
        return {"row": step.rows, "label": step.labels, "score": step.scores, "g": step.g}


class Replay:
    """The steps of the run that made a `model` from a `corpus`.

    For a small run, `exact` is true: an epoch's steps are the very ones taken, and lead to the
    next epoch's tables. A large run was batched, or is too long to repeat. It has one epoch, 0, of
    steps that the start of the text would take from the trained tables, each on a fresh copy.
    """

    def __init__(self, corpus: Corpus, model: Model) -> None:
        corpus = model.source.require(corpus)
        self.network = _network_of(model)
        self.stream: Stream = make_stream(corpus, model.settings)
        small = is_small_run(model.source.tokens, self.network.settings)
        self.exact = small and model.history.trainer == "pairs"
        self.epochs = max(1, len(model.history.loss)) if self.exact else 1
        self._starts = {
            0: self.network.initial_tables(model.tables) if self.exact else model.tables
        }
        if self.exact and model.start:
            fit_output(self.network.settings, self.stream, self._starts[0], model.source)

    def __repr__(self) -> str:
        return f"Replay(exact={self.exact})"

    def tables_before(self, epoch: int) -> Tables:
        """The tables as an `epoch` begins. The run is repeated only as far as is asked for."""
        for earlier in range(len(self._starts) - 1, epoch):
            tables = _copy(self._starts[earlier])
            train_epoch(self.network, self.stream, tables, earlier)
            self._starts[earlier + 1] = tables
        return self._starts[epoch]

    def examples(self, epoch: int) -> list[Example]:
        """The examples of an `epoch` in order. Subsampling can leave a small text with none."""
        examples = epoch_examples(self.network, self.stream, epoch)
        return list(examples if self.exact else islice(examples, MOST_STEPS_ON_A_COPY))

    def moment(self, epoch: int, index: int) -> Moment:
        """Step `index` of an `epoch`. In an exact run, the steps before it are taken first."""
        examples, tables = self.examples(epoch), self.tables_before(epoch)
        if self.exact:
            tables = _copy(tables)
            for earlier in examples[:index]:
                earlier.compute_step(self.network, tables).apply(*both_tables(tables))
        return Moment(examples[index], examples[index].compute_step(self.network, tables), tables)


def initial_vectors(model: Model) -> Vectors:
    """The model's vectors before any training: its random start, or the one that it was given."""
    if model.start:
        return replace(model, tables={"input": model.tables["start"]}, start=None).vectors
    if isinstance(model.settings, GloVe):
        rows = initial_rows(model.settings, len(model.vocabulary))
        return replace(model, tables=named_tables(rows)).vectors
    network = _network_of(model)
    return replace(model, tables=network.completed(network.initial_tables())).vectors


def _network_of(model: Model) -> Network:
    if not isinstance(model.settings, Predictive):
        raise InputError(f"{model.settings.title} does not learn by guessing. Choose skip-gram.")
    return Network.of(model.settings, model.vocabulary)


def _copy(tables: Tables) -> Tables:
    return {name: np.copy(table) for name, table in tables.items()}
