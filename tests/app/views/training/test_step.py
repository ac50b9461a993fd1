"""The effect of one step, and its figures."""

import json
from functools import cache

import numpy as np
import pytest

from w2v_app.charts import style
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.training.step import charts, tree
from w2v_app.views.training.step.effect import effect_of
from w2v_core import train
from w2v_core.models.objectives.hierarchical import build_tree
from w2v_core.models.objectives.negative import NegativeSampling
from w2v_core.models.objectives.softmax import FullSoftmax
from w2v_core.models.replay import Replay
from w2v_core.models.step import step_on
from w2v_core.models.word2vec import both_tables

TOY = load_built_in("toy")
MARKUP = "<b>$1</b>"


@cache
def toy_model(**given):
    return train(TOY, settings_for(TOY, **{"epochs": 6} | given))


def some_effect(rate=0.5, count=3, softmax=False):
    random = np.random.default_rng(1)
    vectors = random.normal(size=(1, 2)), random.normal(size=(count, 2))
    taken = step_on(FullSoftmax if softmax else NegativeSampling, *vectors, np.eye(count)[0], rate)
    return effect_of(taken), charts.RowLabels(["in"], [f"w{n}" for n in range(count)])


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"tied": False},
        {"loss": "hierarchical"},
        {"model": "cbow", "loss": "softmax", "tied": True},
        {"model": "cbow", "negatives": 9, "window": 2},
    ],
    ids=str,
)
def test_the_effect_of_a_step_is_that_of_taking_it_on_the_whole_tables(given):
    model = toy_model(**given)
    replay = Replay(TOY, model)
    for index in range(len(replay.examples(2))):
        moment = replay.moment(2, index)
        effect = effect_of(moment.step, tied=model.settings.tied)
        moment.step.apply(*both_tables(moment.tables))
        again = moment.example.compute_step(replay.network, moment.tables)
        assert effect.after.scores == pytest.approx(again.scores, abs=1e-6)
        assert effect.pull + effect.push == pytest.approx(moment.step.input_update, abs=1e-6)


def test_the_pull_and_the_push_end_where_the_step_ends():
    effect, labels = some_effect()
    figure = charts.step_arrows(effect, labels, charts.step_plane(effect))
    pull, push = (trace for trace in figure.data if trace.marker.symbol == "arrow")
    assert (pull.x[0], pull.y[0]) == pytest.approx(effect.before.hidden)
    assert (pull.x[1], pull.y[1]) == (push.x[0], push.y[0])
    assert (push.x[1], push.y[1]) == pytest.approx(effect.after.hidden)
    assert (pull.x[4], pull.y[4]) == pytest.approx(effect.after.row_vectors[0])
    assert (pull.line.color, push.line.color) == (style.CONTEXT, style.NEGATIVE)


def test_only_small_moves_are_magnified():
    large, small = (some_effect(rate)[0] for rate in (1.0, 0.001))
    assert charts.magnification(large, charts.step_plane(large)) == 1
    assert charts.magnification(small, charts.step_plane(small)) >= 100


@pytest.mark.parametrize("count", [8, 500])
def test_the_softmax_chart_leaves_no_word_out(count):
    bars = charts.softmax_bars(*some_effect(count=count, softmax=True)).data[0]
    assert (len(bars.y), sum(bars.y)) == (count, pytest.approx(1))


@pytest.mark.parametrize("count", [2, 8, 300])
def test_the_tree_accounts_for_every_word_and_every_turn(count):
    built, words = build_tree(1000 // np.arange(1, count + 1)), [f"w{n}" for n in range(count)]
    _, bits = built.path(count - 1)
    figure = tree.huffman_path(built, words, count - 1, np.full(len(bits), 0.8), style.CONTEXT)
    _, route, others, _, turns, _ = figure.data
    assert list(route.y) == list(range(len(bits) + 1))
    assert [turn.strip() for turn in turns.text] == [("left 0.80", "right 0.20")[b] for b in bits]
    assert sum(1 + int(text.partition("+")[2] or 0) for text in others.text) == count - 1


def test_touched_rows_are_shown_and_outlined_however_far_down():
    rows = charts.rows_to_show(9000, [8000, 3])
    assert rows == [*range(charts.MOST_ROWS - 1), 8000]
    figure = charts.table_heatmap(np.zeros((3, 300)), "abc", {2: style.NEGATIVE})
    (outline,) = figure.layout.shapes
    assert (outline.y0 + outline.y1, outline.line.color) == (4, style.NEGATIVE)


def test_words_stay_text_in_every_figure():
    effect, _ = some_effect(softmax=True)
    words = [MARKUP, "b", "c"]
    labels = charts.RowLabels([MARKUP], words)
    for figure in (
        charts.step_arrows(effect, labels, charts.step_plane(effect)),
        charts.softmax_bars(effect, labels),
        tree.huffman_path(build_tree(np.array([3, 1, 1])), words, 0, np.ones(1), style.CONTEXT),
        charts.table_heatmap(np.eye(3), words, {0: style.CENTER}),
    ):
        whole = json.loads(figure.to_json())
        reported = [word for trace in whole["data"] for word in trace.pop("customdata", ())]
        assert MARKUP in reported  # what a click reports, which is never drawn
        sent = json.dumps(whole)
        assert MARKUP not in sent
        assert style.escape(MARKUP) in sent
