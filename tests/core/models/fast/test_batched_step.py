"""The batched step against the one-pair step, at frozen tables and with the same negatives."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import w2v_core as w2v
from w2v_core.models.fast.batches import Batch, make_chunk, shuffled_batches, shuffled_spans
from w2v_core.models.fast.engine import BatchedNetwork
from w2v_core.models.fast.rows import Rows, add_to_rows
from w2v_core.models.fast.step import clipped, row_rates
from w2v_core.models.step import compute_step
from w2v_core.models.train import MODELS
from w2v_core.models.word2vec import Network, both_tables
from w2v_core.text.vocabulary import make_stream

RATE = 0.01
WORDS = ["ant", "ants", "bee", "bees", "cat", "cats", "dog", "eel", "fox", "gnu", "hen"]


def small_run(settings):
    random = np.random.default_rng(0)
    lines = [" ".join(random.choice(WORDS, random.integers(1, 15))) for _ in range(30)]
    stream = make_stream(w2v.read_corpus(lines), settings)
    return Network.of(settings, stream.vocabulary), stream, random


def whole_chunk(network, stream, random):
    (spans,) = shuffled_spans(len(stream.ids), 1, random)
    keep = np.ones(len(stream.vocabulary.words))
    return make_chunk(stream, spans, keep, BatchedNetwork.of(network).input_layer.block, random)


def weighted_examples(network, batch):
    """(position in the batch, weight, input rows, target), by a naive loop over a fixed window."""
    ids, sentences, size = batch.chunk.ids, batch.chunk.sentences, batch.size
    window = network.settings.window
    centers = [block * size + offset for block in batch.blocks for offset in range(size)]
    if network.settings.name == "cbow":  # which deals each run of 256 centers into eight hands
        runs = [centers[start : start + 256] for start in range(0, len(centers), 256)]
        centers = [center for run in runs for hand in range(8) for center in run[hand::8]]
    for place, center in enumerate(centers):
        near = range(max(0, center - window), min(len(ids), center + window + 1))
        contexts = [at for at in near if at != center and sentences[at] == sentences[center]]
        examples = network.input_layer.examples(ids[center], [ids[at] for at in contexts])
        for at, (inputs, target) in zip(contexts, examples, strict=False):
            if network.settings.name == "cbow":
                yield place, 1.0, inputs, target
            elif at // size == center // size:
                yield place, size / (size - abs(at - center)), inputs, target


@pytest.mark.parametrize("model", ["skipgram", "cbow", "fasttext"])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"tied": True},
        {"negatives": 0},
        {"loss": "hierarchical"},
        {"loss": "softmax"},
    ],
    ids=str,
)
def test_a_batched_step_is_a_weighted_sum_of_one_pair_steps(model, changes, monkeypatch):
    settings = MODELS[model](dim=5, window=3, shrink_window=False, min_count=1, **changes)
    network, stream, random = small_run(settings)
    tables = {
        name: random.normal(0, 0.5, table.shape).astype(np.float32)
        for name, table in network.initial_tables().items()
    }
    batched = BatchedNetwork.of(network)
    chunk, block = whole_chunk(network, stream, random), batched.input_layer.block
    batch = Batch(chunk, random.permutation(len(chunk.ids) // block), block)
    step = batched.plan(batch, random)
    negatives = random.integers(len(WORDS), size=(4, 6))
    if settings.loss == "negative":
        step = replace(step, outputs=batched.objective.plan_with(step.inputs.examples, negatives))

    expected, loss = {name: table.astype(float) for name, table in tables.items()}, 0.0
    for place, weight, inputs, target in weighted_examples(network, batch):
        scored = [(weight, *network.objective.scored_rows(target, random))]
        if settings.loss == "negative":
            shared = negatives[place * len(negatives) // len(chunk.ids)]
            others, share = shared[shared != target], settings.negatives / len(shared)
            scored = [(weight, [target], np.ones(1)), (weight * share, others, 0 * others)]
        for part, rows, labels in scored:
            one = compute_step(
                settings.objective,
                *both_tables(tables),
                inputs,
                np.array(rows),
                labels,
                RATE * part,
            )
            one.apply(*both_tables(expected))
            loss += part * one.loss

    monkeypatch.setattr("w2v_core.models.fast.step.clipped", lambda updates, rate: updates)
    update = step.compute(step.gather(tables), RATE, room=1e9, measure=True)
    update.apply(tables)
    assert update.loss == pytest.approx(loss, rel=1e-4)
    for name, table in tables.items():
        assert table == pytest.approx(expected[name], abs=2e-5)


@pytest.mark.parametrize("shrink", [True, False])
def test_over_all_block_offsets_pairs_weigh_what_word2vec_expects(shrink):
    settings = w2v.SkipGram(window=5, shrink_window=shrink, min_count=1)
    stream = make_stream(w2v.read_corpus(["a b c d e f g h i j k l", "m n"]), settings)
    network, random = Network.of(settings, stream.vocabulary), np.random.default_rng(0)
    chunks = [whole_chunk(network, stream, random) for _ in range(200)]
    by_offset = {int((chunk.sentences < 0).sum()): chunk for chunk in chunks}
    inputs = BatchedNetwork.of(network).input_layer
    assert len(by_offset) == inputs.block

    found = np.zeros((14, 14))
    for chunk in by_offset.values():
        for batch in shuffled_batches(chunk, inputs.block, 32, random):
            examples = inputs.plan(batch, random).examples
            cells = examples.targets[:, :, None], examples.targets[:, None, :]
            np.add.at(found, cells, examples.weights / len(by_offset))
    for i, j in np.ndindex(14, 14):
        distance = abs(i - j)
        paired = 0 < distance <= 5 and (i < 12) == (j < 12)
        assert found[i, j] == pytest.approx(paired * ((6 - distance) / 5 if shrink else 1))


def test_cbow_draws_each_radius_equally_often():
    settings = w2v.CBOW(window=4, min_count=1)
    stream = make_stream(w2v.read_corpus(["a b " * 2000]), settings)
    network, random = Network.of(settings, stream.vocabulary), np.random.default_rng(0)
    chunk = whole_chunk(network, stream, random)
    inputs = BatchedNetwork.of(network).input_layer
    (batch,) = shuffled_batches(chunk, inputs.block, 10**6, random)
    assert inputs.plan(batch, random).pairs == pytest.approx(4000 * 5, rel=0.03)


def test_chunks_hold_every_token_once_and_subsample_as_asked():
    settings = w2v.SkipGram(min_count=1)
    stream = make_stream(w2v.read_corpus(["a a b c"] * 5000), settings)
    random = np.random.default_rng(0)
    seen = Counter()
    for spans in shuffled_spans(len(stream.ids), 2, random):
        chunk = make_chunk(stream, spans, np.array([1, 1, 0.25]), 8, random)
        seen.update(chunk.ids.tolist())
        assert np.unique(chunk.sentences, return_counts=True)[1].max() == 4
    assert seen[1] == 5000
    assert seen[2] == pytest.approx(1250, rel=0.1)


def test_negatives_follow_the_noise_distribution():
    settings = w2v.SkipGram(min_count=1, negatives=50)
    stream = make_stream(w2v.read_corpus(["a " * 16 + "b c"]), settings)
    network, random = Network.of(settings, stream.vocabulary), np.random.default_rng(0)
    objective = network.objective
    shared = BatchedNetwork.of(network).objective.draw_shared(200, random)
    assert np.bincount(shared.ravel()) / shared.size == pytest.approx([0.8, 0.1, 0.1], abs=0.01)
    alone = np.concatenate([objective.scored_rows(1, random)[0][1:] for _ in range(200)])
    assert np.bincount(alone) / len(alone) == pytest.approx([8 / 9, 0, 1 / 9], abs=0.01)


def test_repeated_rows_are_all_added():
    random = np.random.default_rng(0)
    uses, moves = random.integers(5, size=40), random.normal(size=(40, 3)).astype(np.float32)
    table, expected = np.ones((7, 3), np.float32), np.ones((7, 3), np.float32)
    rows = Rows(uses, 7)
    add_to_rows(table, rows.ids, rows.scatter_add(moves, np.ones(len(rows.ids), np.float32)))
    np.add.at(expected, uses, moves)
    assert table == pytest.approx(expected, abs=1e-5)


def test_only_heavily_loaded_rows_are_slowed():
    loads = np.array([0, 6, 100, 400])
    assert row_rates(0.05, loads, 6, limit=5) == pytest.approx([0.05, 0.05, 0.05, 0.0125])
    assert row_rates(10, loads, 6, limit=5)[1] == 10


def test_only_long_updates_are_clipped():
    updates = np.array([[0.3, 0.4], [3, 4], [0, 0]], np.float32)
    assert clipped(updates.copy(), rate=0.025) == pytest.approx(updates * [[1], [0.2], [1]])
    assert clipped(updates.copy(), rate=0.1) == pytest.approx(updates * [[1], [0.4], [1]])


@pytest.mark.parametrize("model", ["skipgram", "cbow", "fasttext"])
@pytest.mark.parametrize("loss", ["negative", "hierarchical", "softmax"])
def test_substeps_keep_one_token_within_the_limits_and_the_defaults_need_none(model, loss):
    for window, negatives in [(5, 5), (1, 50), (50, 0), (20, 20), (50, 50)]:
        settings = MODELS[model](window=window, negatives=negatives, loss=loss, min_count=1)
        batched = BatchedNetwork.of(small_run(settings)[0])
        substeps = batched.substeps(settings.learning_rate)
        load = settings.learning_rate / substeps * batched.input_layer.lone_load
        assert load <= batched.objective.input_limit
        assert substeps == 1 or (window, negatives) != (5, 5)
