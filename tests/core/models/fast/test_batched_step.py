"""The batched step against the one-pair step, at frozen tables and with the same negatives."""

from collections import Counter

import numpy as np
import pytest

import w2v_core as w2v
from w2v_core.models.fast.batches import make_chunk, shuffled_batches, shuffled_spans
from w2v_core.models.fast.planning import BatchedNetwork
from w2v_core.models.fast.rows import Rows, add_to_rows
from w2v_core.models.fast.step import clipped, row_rates
from w2v_core.models.fast.subwords import incidence, subword_loads
from w2v_core.models.step import compute_step
from w2v_core.models.train import MODELS
from w2v_core.models.word2vec import Network, both_tables
from w2v_core.text.vocabulary import make_stream

RATE = 0.01
WORDS = ["ant", "ants", "bee", "bees", "cat", "cats", "dog", "eel", "fox", "gnu", "hen"]


def small_run(settings):
    random = np.random.default_rng(0)
    lines = [" ".join(random.choice(WORDS, random.integers(1, 15))) for _ in range(100)]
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
    (batches,) = shuffled_batches(chunk, block, 3, 8, random)
    drawn = []

    def draw_shared(n_groups, random):
        drawn.append(random.integers(len(WORDS), size=(n_groups, 6)))
        return drawn[0]

    monkeypatch.setattr(batched.objective, "draw_shared", draw_shared, raising=False)
    steps = list(batched.plan(batches, RATE, 1e9, random))
    assert len(steps) == 3

    expected, loss = {name: table.astype(float) for name, table in tables.items()}, 0.0
    for place, weight, inputs, target in weighted_examples(network, batches):
        scored = [(weight, *network.objective.scored_rows(target, random))]
        if settings.loss == "negative":
            shared = drawn[0][place * len(drawn[0]) // len(chunk.ids)]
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
    updates, every_row = [], (slice(None), slice(None))
    for step in steps:
        gathered = step.empty_rows(settings.dim)
        step.gather(tables, gathered, every_row)
        updates.append(step.compute(gathered, measure=True))
    for update in updates:
        update.apply(tables, every_row)
    assert sum(update.loss for update in updates) == pytest.approx(loss, rel=1e-4)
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
        for batches in shuffled_batches(chunk, inputs.block, 1, 8, random):
            examples = inputs.block_examples(batches)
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
    (batches,) = shuffled_batches(chunk, inputs.block, 1, 8, random)
    examples, _ = inputs.plan(batches, np.ones_like, random)
    assert examples.pairs.sum() == pytest.approx(4000 * 5, rel=0.03)


@pytest.mark.parametrize("changes", [{}, {"window": 15}, {"learning_rate": 0.01}], ids=str)
def test_a_cbow_word_meets_as_many_negatives_as_it_would_one_by_one(changes):
    settings = w2v.CBOW(min_count=1, shrink_window=False, **changes)
    stream = make_stream(w2v.read_corpus([[f"w{n:04}" for n in range(2000)]]), settings)
    network, random = Network.of(settings, stream.vocabulary), np.random.default_rng(0)
    batched, chunk = BatchedNetwork.of(network), whole_chunk(network, stream, random)
    (batches,) = shuffled_batches(chunk, batched.input_layer.block, 1, 8, random)
    centers = batched.input_layer.plan(batches, np.ones_like, random)[0].targets.ravel()
    groups = np.arange(len(centers)) // batched.objective.blocks_per_group(1, len(centers))
    for word in range(100, 1900, 7):
        met = set(groups[(abs(centers - word) <= settings.window) & (centers != word)])
        assert len(met) * batched.objective.n_shared >= settings.negatives * 2 * settings.window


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


def test_any_batchs_groups_get_an_even_share_of_the_negatives():
    settings = w2v.SkipGram(min_count=1, noise_exponent=1)
    stream = make_stream(w2v.read_corpus(["a " * 98 + "b b"]), settings)
    objective = BatchedNetwork.of(Network.of(settings, stream.vocabulary)).objective
    by_batch = objective.draw_shared(512, np.random.default_rng(0)).reshape(8, -1).sum(axis=1)
    assert by_batch == pytest.approx([0.02 * 64 * objective.n_shared] * 8, abs=2.5)


@pytest.mark.parametrize("n_batches", [1, 5, 20, 1000])
def test_batches_hold_every_block_once_and_are_about_as_large(n_batches):
    settings = w2v.SkipGram(min_count=1)
    stream = make_stream(w2v.read_corpus(["a b c d"] * 2000), settings)
    random = np.random.default_rng(0)
    chunk = whole_chunk(Network.of(settings, stream.vocabulary), stream, random)
    plans = shuffled_batches(chunk, 8, n_batches, 3, random)
    sizes = np.concatenate([np.diff(batches.starts) for batches in plans])
    blocks = np.concatenate([batches.blocks for batches in plans])
    assert sorted(blocks) == list(range(len(chunk.ids) // 8))
    assert len(sizes) == min(n_batches, len(chunk.ids) // 256)
    assert np.ptp(sizes) <= 256 <= sizes.min()


@pytest.mark.parametrize(("n_rows", "length"), [(5, 1), (5, 3), (5000, 200)])
def test_each_batch_averages_and_adds_its_own_rows_with_every_repeat(n_rows, length):
    random, starts = np.random.default_rng(0), np.array([0, 30, 40])
    uses = random.integers(n_rows, size=(40, length))
    moves, table = (random.normal(size=(n, 3)).astype(np.float32) for n in (40, n_rows))
    rows = Rows.of(uses.ravel(), starts * length)
    rows = rows.in_runs(np.arange(uses.size), np.full(40, length), starts)
    sums = rows.sums(np.full(len(rows.ids), 0.5, np.float32))
    batches = slice(0, 30), slice(30, 40)
    for some, ids, mean, total in zip(batches, rows.batch_ids(), rows.means(), sums, strict=True):
        assert mean(table[ids]) == pytest.approx(table[uses[some]].mean(axis=1), abs=1e-5)
        expected = table.copy()
        np.add.at(expected, uses[some], 0.5 * moves[some, None])
        add_to_rows(table, ids, total(moves[some]))
        assert table == pytest.approx(expected, abs=1e-5)


def test_only_heavily_loaded_rows_are_slowed():
    loads = np.array([0, 6, 100, 400])
    assert row_rates(0.05, 6, 5, loads) == pytest.approx([0.05, 0.05, 0.05, 0.0125])
    assert row_rates(10, 6, 5, loads)[1] == 10


@pytest.mark.parametrize("n_words", [1, 2, 256, 257])
@pytest.mark.parametrize("last_row", [0, 127, 128, 255, 256, 2**24 - 1, 2**24, 2**31 - 1])
def test_incidence_counts_each_use_whatever_integer_holds_the_pairs(last_row, n_words):
    random = np.random.default_rng(0)
    sizes = random.integers(1, 6, n_words)
    uses = random.choice([0, last_row // 2, last_row], sizes.sum())
    uses[-1] = last_row
    rows, parts = incidence(uses, sizes)
    runs = np.split(uses, sizes.cumsum()[:-1])
    assert rows.tolist() == sorted(set(uses))
    assert parts.toarray().tolist() == [[list(run).count(row) for run in runs] for row in rows]


@pytest.mark.parametrize("seed", range(5))
def test_a_shared_ngram_is_slowed_less_but_no_word_passes_twice_the_limit(seed):
    random, limit = np.random.default_rng(seed), 10
    words = [[0, *random.choice(np.arange(1, 300), 9, replace=False)] for _ in range(60)]
    word_loads, sizes = 100 / np.arange(1, 61), np.full(60, 10)
    rows, parts = incidence(np.ravel(words), sizes)
    rates = row_rates(1, 0, limit, subword_loads(parts, parts.T / 10, word_loads))
    moves = {
        row: rate * sum(load for load, word in zip(word_loads, words, strict=True) if row in word)
        for row, rate in zip(rows, rates, strict=True)
    }
    assert moves[0] > 2 * limit
    assert max(np.mean([moves[row] for row in word]) for word in words) <= 2 * limit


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
