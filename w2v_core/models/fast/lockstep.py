"""Many runs on tiny texts in lockstep: the first step of each at once, then the second of each.

A tiny text's step costs numpy's overhead and little else, so twenty cost about as much as one. The
runs' tables are stacked into one, and no run touches another's rows. Each run takes the very steps
of sgd.py in their order, and so ends with the vectors that `train` gives.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from w2v_core.model import Model, Source
from w2v_core.models.fast.planning import BATCHED_OBJECTIVES
from w2v_core.models.monitor import LossMonitor, Tally
from w2v_core.models.objectives.base import Objective
from w2v_core.models.objectives.negative import SampledNegatives
from w2v_core.models.sgd import Example, epoch_examples
from w2v_core.models.train import is_small_run, trainable_stream
from w2v_core.models.word2vec import Network, Predictive, both_tables
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Stream
from w2v_core.threads import OnFraction

MOST_TOKENS = 100  # of a tiny text
FEWEST_RUNS = 3  # fewer are as quick one by one
TICKS_PER_REPORT = 500


class Steps(NamedTuple):
    """s steps that each average n input rows and score m output rows."""

    ticks: np.ndarray  # (s,) each one's place in its own run
    epochs: np.ndarray  # (s,)
    rates: np.ndarray  # (s,)
    inputs: np.ndarray  # (s, n)
    rows: np.ndarray  # (s, m)
    labels: np.ndarray  # (s, m)


def runs_in_lockstep(n_tokens: int, settings: Settings, runs: int) -> int:
    """How many of the runs to train together. All their steps are held in memory."""
    if not isinstance(settings, Predictive) or settings.loss not in BATCHED_OBJECTIVES:
        return 1
    sizes = range(FEWEST_RUNS, runs + 1) if n_tokens <= MOST_TOKENS else ()
    return max((size for size in sizes if is_small_run(size * n_tokens, settings)), default=1)


def train_in_lockstep(runs: Sequence[tuple[Corpus, Settings]], report: OnFraction) -> list[Model]:
    """A model for each text, without snapshots. The settings may differ only in their seeds."""
    monitors, plans = [], []
    for text, settings in runs:
        assert isinstance(settings, Predictive)
        stream = trainable_stream(text, settings)
        network = Network.of(settings, stream.vocabulary)
        tables = network.initial_tables()
        monitors.append(LossMonitor(stream, network, tables, Source.of(text), None))
        plans.append(_planned_steps(network, stream))
        report(0)

    # A run's rows begin at the same place in both stacked tables.
    height = max(len(table) for monitor in monitors for table in monitor.tables.values())
    epochs, dim = network.settings.epochs, network.settings.dim
    stacked = {name: np.zeros((len(runs) * height, dim), np.float32) for name in tables}
    for run, monitor in enumerate(monitors):
        for name, table in monitor.tables.items():
            monitor.tables[name] = stacked[name][run * height :][: len(table)]
            monitor.tables[name][:] = table
    shifted = [
        steps._replace(inputs=steps.inputs + run * height, rows=steps.rows + run * height)
        for run, plan in enumerate(plans)
        for steps in plan
    ]
    shapes = _places((steps.inputs.shape[1], steps.rows.shape[1]) for steps in shifted)
    merged = [_merged([shifted[at] for at in places]) for places in shapes]

    losses, counts = np.zeros((2, len(runs), epochs))
    with np.errstate(all="ignore"):  # overflow is divergence, which the monitors name
        scores = _take(merged, network.objective, *both_tables(stacked), report)
        for steps, scored in zip(merged, scores, strict=True):
            where = steps.inputs[:, 0] // height, steps.epochs
            np.add.at(losses, where, network.objective.losses(scored, steps.labels).sum(axis=1))
            np.add.at(counts, where, 1)
    return list(map(_checked_model, monitors, losses.tolist(), counts.tolist()))


def _take(
    merged: list[Steps],
    objective: Objective,
    input_table: np.ndarray,
    output_table: np.ndarray,
    report: OnFraction,
) -> list[np.ndarray]:
    """step.py's step with an axis for the runs, tick by tick. Returns each step's scores."""
    n_ticks = max((steps.ticks[-1] + 1 for steps in merged), default=0)
    starts = [steps.ticks.searchsorted(np.arange(n_ticks + 1)).tolist() for steps in merged]
    scores = [np.zeros(steps.rows.shape, np.float32) for steps in merged]
    for tick in range(n_ticks):
        if tick % TICKS_PER_REPORT == 0:
            report(tick / n_ticks)
        for steps, start, scored in zip(merged, starts, scores, strict=True):
            if start[tick] == start[tick + 1]:
                continue
            now = slice(start[tick], start[tick + 1])
            inputs, rows = steps.inputs[now], steps.rows[now]
            hidden = input_table.take(inputs, axis=0)  # (runs, n, D), and then (runs, 1, D)
            if (n := inputs.shape[1]) > 1:
                hidden = hidden.sum(axis=1, keepdims=True) / n
            row_vectors = output_table.take(rows, axis=0)  # (runs, m, D)
            scored[now] = (row_vectors @ hidden.swapaxes(1, 2))[:, :, 0]
            g = -steps.rates[now, None] * objective.gradient(scored[now], steps.labels[now])
            np.add.at(output_table, rows, g[:, :, None] * hidden)
            np.add.at(input_table, inputs, g[:, None] @ row_vectors)
    return scores


def _checked_model(monitor: LossMonitor, losses: list[float], counts: list[float]) -> Model:
    """The run's model, unless it diverged or learned nothing. Its examples count as its pairs."""
    for loss, count in zip(losses, counts, strict=True):
        monitor.finish_epoch(Tally(loss, count, count))
    monitor.check_result()
    monitor.check_learned()
    monitor.frames.clear()
    return monitor.model_of(monitor.network.completed(monitor.tables), "pairs", stopped=False)


def _planned_steps(network: Network, stream: Stream) -> list[Steps]:
    """All of a run's steps, by shape."""
    settings = network.settings
    if not settings.subsample and (settings.window == 1 or not settings.shrink_window):
        return _repeated_steps(network, stream)
    by_epoch = [list(epoch_examples(network, stream, epoch)) for epoch in range(settings.epochs)]
    epochs = np.repeat(np.arange(settings.epochs), list(map(len, by_epoch)))
    examples = [example for each in by_epoch for example in each]
    rates = np.array([example.learning_rate for example in examples], np.float32)
    return [Steps(at, epochs[at], rates[at], *arrays) for at, *arrays in _by_shape(examples)]


def _repeated_steps(network: Network, stream: Stream) -> list[Steps]:
    """Where every epoch has the pairs of the first, only the rates and the negatives are new."""
    settings, objective = network.settings, network.objective
    first, epochs = list(epoch_examples(network, stream, 0)), range(settings.epochs)
    sentences = np.array([example.sentence for example in first])
    words_read = stream.sentence_starts[sentences] + [example.center for example in first]
    done = np.add.outer(epochs, words_read / len(stream.ids))
    rates = np.vectorize(settings.rate_at, [np.float32])(done)
    if isinstance(objective, SampledNegatives):
        # sgd.py draws a number for each word of a sentence, and then k for each of its examples.
        k, before = objective.k, np.arange(len(first))
        drawn = [network.random_for(e).random(len(stream.ids) + k * len(first)) for e in epochs]
        used = np.add.outer(stream.sentence_starts[sentences + 1] + k * before, np.arange(k))
        targets = np.array([[example.target] for example in first])
        negatives = objective.words_at(np.array(drawn)[:, used], targets)  # (epochs, examples, k)
    plan = []
    for at, *arrays in _by_shape(first):
        inputs, rows, labels = (np.tile(each, (len(epochs), 1)) for each in arrays)
        if isinstance(objective, SampledNegatives):
            rows[:, 1:] = negatives[:, at].reshape(len(rows), k)
        ticks = np.add.outer(np.multiply(epochs, len(first)), at).ravel()
        plan.append(Steps(ticks, ticks // len(first), rates[:, at].ravel(), inputs, rows, labels))
    return plan


def _by_shape(examples: list[Example]) -> Iterable[tuple[np.ndarray, ...]]:
    """For each shape, its examples' places, inputs, rows and labels."""
    for places in _places((len(example.inputs), len(example.rows)) for example in examples):
        alike = [(examples[at].inputs, examples[at].rows, examples[at].labels) for at in places]
        yield np.array(places), *map(np.array, zip(*alike, strict=True))


def _places(keys: Iterable[Hashable]) -> Iterable[list[int]]:
    """For each distinct key, where it occurs."""
    found: dict[Hashable, list[int]] = {}
    for at, key in enumerate(keys):
        found.setdefault(key, []).append(at)
    return found.values()


def _merged(alike: list[Steps]) -> Steps:
    """Several runs' steps of one shape, in the order of their ticks."""
    whole = Steps(*map(np.concatenate, zip(*alike, strict=True)))
    order = whole.ticks.argsort(kind="stable")
    return Steps(*(each[order] for each in whole))
