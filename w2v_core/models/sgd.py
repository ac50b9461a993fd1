"""Plain stochastic gradient descent: read the text in order, and take a step for each example."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from w2v_core.models.monitor import LossMonitor, Tally
from w2v_core.models.step import Step, compute_step
from w2v_core.models.word2vec import Network, both_tables
from w2v_core.settings import Tables
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream

EXAMPLES_AT_ONCE = 64  # whose losses are added up together
LONG_EPOCH = 50_000  # tokens; a longer epoch reports progress as it goes


@dataclass(eq=False, slots=True)
class Example:
    """One training example, with its place in the text. Positions count within `words`."""

    sentence: int  # the corpus's sentence number
    words: list[int]  # that sentence, less the words left out or subsampled away
    center: int  # a position
    contexts: list[int]  # the positions within the window
    index: int  # among its center's examples: skip-gram predicts contexts[index]; CBOW has one
    target: int  # the word to predict
    inputs: np.ndarray  # rows of the input table, whose mean is h: sgns.py's v
    rows: np.ndarray  # of the output table, to score h against: sgns.py's targets
    labels: np.ndarray
    learning_rate: float

    def compute_step(self, network: Network, tables: Tables) -> Step:
        """Work out this example's step at these tables, without taking it."""
        objective, rate = type(network.objective), self.learning_rate
        return compute_step(
            objective, *both_tables(tables), self.inputs, self.rows, self.labels, rate
        )


def epoch_examples(network: Network, stream: Stream, epoch: int) -> Iterator[Example]:
    """All of an epoch's examples, in order. They depend on the seed, and not on the tables."""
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
            examples = network.input_layer.examples(words[center], [words[at] for at in contexts])
            for index, (inputs, target) in enumerate(examples):
                rows, labels = network.objective.scored_rows(target, random)
                yield Example(
                    sentence, words, center, contexts, index, target, inputs, rows, labels, rate
                )


def train_epoch(
    network: Network,
    stream: Stream,
    tables: Tables,
    epoch: int,
    on_progress: Callable[[float, Tally], None] = lambda epochs_done, tally: None,
) -> Tally:
    """Take the epoch's steps one by one."""
    objective, (inputs, outputs) = type(network.objective), both_tables(tables)
    tally, remaining = Tally(), epoch_examples(network, stream, epoch)
    while examples := list(islice(remaining, EXAMPLES_AT_ONCE)):
        if tally.examples:
            on_progress(epoch + examples[0].sentence / stream.n_sentences, tally)
        steps = []
        for example in examples:
            rows, labels, rate = example.rows, example.labels, example.learning_rate
            step = compute_step(objective, inputs, outputs, example.inputs, rows, labels, rate)
            step.apply(inputs, outputs)
            steps.append(step)
        pairs = sum(len(example.contexts) for example in examples if example.index == 0)
        tally += Tally(_total_loss(steps), len(examples), pairs)
    return tally


def _total_loss(steps: list[Step]) -> float:
    """Steps that score the same number of rows are stacked, which is quicker than one by one."""
    total, losses = 0.0, steps[0].objective.losses
    for size in {len(step.rows) for step in steps}:
        alike = [step for step in steps if len(step.rows) == size]
        scores, labels = np.array([s.scores for s in alike]), np.array([s.labels for s in alike])
        total += float(losses(scores, labels).sum(dtype=float))
    return total


def train_by_pairs(network: Network, stream: Stream, tables: Tables, monitor: LossMonitor) -> None:
    """Train in place, and keep the vectors after each epoch."""
    # A short epoch reports progress only at its end, so that a stopped run can be replayed exactly.
    within = monitor.report if stream.n_tokens > LONG_EPOCH else lambda *_: None
    for epoch in range(network.settings.epochs):
        monitor.finish_epoch(train_epoch(network, stream, tables, epoch, within))
        monitor.keep_frame(epoch + 1)
        monitor.report(epoch + 1)
