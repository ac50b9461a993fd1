"""The plain trainer: read the text in order, and take one step for each guess."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream
from w2v_core.training.monitor import Monitor, Tally
from w2v_core.training.network import Network, both_tables
from w2v_core.training.settings import Tables
from w2v_core.training.step import Step, compute_step


@dataclass(eq=False, slots=True)
class Guess:
    """One guess, with its place in the text. Positions count within `words`."""

    sentence: int  # the corpus's sentence number
    words: list[int]  # that sentence, less the words left out or subsampled away
    center: int  # a position
    contexts: list[int]  # the positions within the window
    turn: int  # skip-gram guesses contexts[turn]; CBOW has the one turn, 0
    target: int  # the word to guess
    inputs: np.ndarray
    rows: np.ndarray
    labels: np.ndarray
    learning_rate: float

    def step(self, network: Network, tables: Tables) -> Step:
        """Work out this guess's step at these tables, without taking it."""
        return compute_step(
            *both_tables(tables),
            self.inputs,
            self.rows,
            self.labels,
            self.learning_rate,
            softmax=network.objective.softmax,
        )


def epoch_guesses(network: Network, stream: Stream, epoch: int) -> Iterator[Guess]:
    """All of an epoch's guesses, in order. They depend on the seed, and not on the tables."""
    settings, random = network.settings, network.random_for(epoch)
    keep = keep_probability(stream.vocabulary.counts, settings.subsample).tolist()
    for sentence, (start, end) in enumerate(pairwise(stream.sentence_starts.tolist())):
        ids = stream.ids[start:end].tolist()
        draws = random.random(len(ids)).tolist()
        kept = [at for at, word in enumerate(ids) if draws[at] < keep[word]]
        words, radii = [ids[at] for at in kept], [settings.window] * len(kept)
        if settings.shrink_window:
            radii = random.integers(1, settings.window + 1, len(words)).tolist()
        for center, radius in enumerate(radii):
            rate = settings.rate_at(epoch + (start + kept[center]) / len(stream.ids))
            window = range(max(0, center - radius), min(len(words), center + radius + 1))
            contexts = [position for position in window if position != center]
            guesses = network.inputs.guesses(words[center], [words[at] for at in contexts])
            for turn, (inputs, target) in enumerate(guesses):
                rows, labels = network.objective.scored_rows(target, random)
                yield Guess(
                    sentence, words, center, contexts, turn, target, inputs, rows, labels, rate
                )


def train_epoch(network: Network, stream: Stream, tables: Tables, epoch: int) -> Tally:
    tally = Tally()
    for guess in epoch_guesses(network, stream, epoch):
        step = guess.step(network, tables)
        step.apply(*both_tables(tables))
        tally.loss += step.loss
        tally.guesses += 1
        tally.pairs += len(guess.contexts) if guess.turn == 0 else 0
    return tally


def train_by_pairs(network: Network, stream: Stream, tables: Tables, monitor: Monitor) -> None:
    for epoch in range(network.settings.epochs):
        monitor.finish_epoch(train_epoch(network, stream, tables, epoch))
        monitor.keep_frame(epoch + 1)
        monitor.report(epoch + 1)
