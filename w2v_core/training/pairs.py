"""The plain trainer: read the text in order, and take one step for each guess."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream
from w2v_core.training.monitor import Monitor, Tally
from w2v_core.training.network import Network, both_tables
from w2v_core.training.settings import Tables
from w2v_core.training.step import Step, compute_step, row_losses

GUESSES_AT_ONCE = 64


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
        input_table, output_table = both_tables(tables)
        rate, softmax = self.learning_rate, network.objective.softmax
        return compute_step(
            input_table, output_table, self.inputs, self.rows, self.labels, rate, softmax=softmax
        )


def epoch_guesses(network: Network, stream: Stream, epoch: int) -> Iterator[Guess]:
    """All of an epoch's guesses, in order. They depend on the seed, and not on the tables."""
    settings, random = network.settings, network.random_for(epoch)
    keep = keep_probability(stream.vocabulary.counts, settings.subsample).tolist()
    for sentence, (start, end) in enumerate(pairwise(stream.sentence_starts.tolist())):
        ids = stream.ids[start:end].tolist()
        kept = [at for at, word in enumerate(ids) if random.random() < keep[word]]
        words, radii = [ids[at] for at in kept], [settings.window] * len(kept)
        if settings.shrink_window:
            radii = random.integers(1, settings.window + 1, len(words)).tolist()
        for center, radius in enumerate(radii):
            rate = settings.rate_at(epoch + (start + kept[center]) / len(stream.ids))
            window = range(center - radius, center + radius + 1)
            contexts = [at for at in window if at != center and 0 <= at < len(words)]
            guesses = network.inputs.guesses(words[center], [words[at] for at in contexts])
            for turn, (inputs, target) in enumerate(guesses):
                rows, labels = network.objective.scored_rows(target, random)
                yield Guess(
                    sentence, words, center, contexts, turn, target, inputs, rows, labels, rate
                )


def train_epoch(network: Network, stream: Stream, tables: Tables, epoch: int) -> Tally:
    """Take the epoch's steps one by one. Only their loss is worked out for many at once."""
    input_table, output_table = both_tables(tables)
    tally, coming = Tally(), epoch_guesses(network, stream, epoch)
    while guesses := list(islice(coming, GUESSES_AT_ONCE)):
        scores = []
        for guess in guesses:
            step = guess.step(network, tables)
            step.apply(input_table, output_table)
            scores.append(step.scores)
        tally += _tally(guesses, scores, network.objective.softmax)
    return tally


def _tally(guesses: list[Guess], scores: list[np.ndarray], softmax: bool) -> Tally:
    join = np.stack if softmax else np.concatenate  # a softmax needs its scores kept together
    losses = row_losses(join(scores), join([guess.labels for guess in guesses]), softmax)
    pairs = sum(len(guess.contexts) for guess in guesses if guess.turn == 0)
    return Tally(float(losses.sum(dtype=float)), len(guesses), pairs)


def train_by_pairs(network: Network, stream: Stream, tables: Tables, monitor: Monitor) -> None:
    """Train in place, and keep the vectors after each epoch."""
    for epoch in range(network.settings.epochs):
        monitor.finish_epoch(train_epoch(network, stream, tables, epoch))
        monitor.keep_frame(epoch + 1)
        monitor.report(epoch + 1)
