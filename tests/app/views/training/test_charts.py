"""The Training page's figures, without Streamlit."""

import json
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from w2v_app.charts import epochs, style
from w2v_app.charts.timeline import Timeline
from w2v_app.views.training import primer
from w2v_app.views.training.monitoring import loss_curve
from w2v_app.views.training.step import charts, tree
from w2v_app.views.training.step.effect import effect_of
from w2v_core.models.objectives.hierarchical import build_tree
from w2v_core.models.objectives.negative import NegativeSampling
from w2v_core.models.objectives.softmax import FullSoftmax
from w2v_core.models.step import step_on

MARKUP = "<b>$1</b>"


def some_run(words=("he", MARKUP, "2020"), dim=2):
    vectors = np.random.default_rng(0).normal(size=(4, len(words), dim))
    return Timeline(tuple(words), np.arange(4.0), vectors, loss=(3.0, 2.0, 1.5))


def some_effect(rate=0.5, count=3, softmax=False):
    random = np.random.default_rng(1)
    vectors = random.normal(size=(1, 2)), random.normal(size=(count, 2))
    taken = step_on(FullSoftmax if softmax else NegativeSampling, *vectors, np.eye(count)[0], rate)
    return effect_of(taken), charts.Cast(["in"], [f"w{n}" for n in range(count)])


def test_every_frame_shows_its_own_epoch():
    run = some_run()
    figure = go.Figure(epochs.dashboard(run, shown=1).to_dict())  # which checks the frames too
    order = run.chain(3)
    for epoch, frame in enumerate(figure.frames):
        trails, _, words, cosines, _, lengths, loss = frame.data
        assert np.column_stack([words.x, words.y]) == pytest.approx(run.vectors[epoch], abs=1e-3)
        assert trails.x[: epoch + 1] == pytest.approx(run.vectors[: epoch + 1, 0, 0], abs=1e-3)
        assert np.array(cosines.z) == pytest.approx(run.cosines[epoch][order][:, order], abs=0.006)
        assert lengths.x == pytest.approx(run.lengths[epoch, order], abs=1e-3)
        assert loss.y == run.loss[:epoch][-1:]
    assert figure.data[2].x == figure.frames[1].data[2].x
    assert (len(figure.frames), figure.data[0].meta) == (4, 1)


def test_a_run_of_one_moment_has_nothing_to_play():
    run = some_run(dim=1)
    figure = epochs.dashboard(replace(run, epochs=run.epochs[:1], vectors=run.vectors[:1], loss=()))
    assert "frames" not in figure.to_dict()
    assert figure.data[2].y == (0, 0, 0)


def test_words_stay_text_in_every_figure():
    effect, _ = some_effect(softmax=True)
    words = [MARKUP, "b", "c"]
    cast = charts.Cast([MARKUP], words)
    for figure in (
        epochs.dashboard(some_run()),
        epochs.cosine_matrix(some_run()),
        charts.step_arrows(effect, cast, charts.step_plane(effect)),
        charts.softmax_bars(effect, cast),
        tree.huffman_path(build_tree(np.array([3, 1, 1])), words, 0, np.ones(1), style.CONTEXT),
        charts.table_heatmap(np.eye(3), words, {0: style.CENTER}),
    ):
        whole = json.loads(figure.to_json())
        reported = [word for trace in whole["data"] for word in trace.pop("customdata", ())]
        assert MARKUP in reported  # what a click reports, which is never drawn
        sent = json.dumps(whole)
        assert MARKUP not in sent
        assert style.escape(MARKUP) in sent


def test_the_pull_and_the_push_end_where_the_step_ends():
    effect, cast = some_effect()
    figure = charts.step_arrows(effect, cast, charts.step_plane(effect))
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


def test_the_dot_sits_on_the_sigmoid():
    dot = primer.sigmoid_curve([np.log(3)], [style.ACCENT]).data[1]
    assert dot.y[1] == pytest.approx(0.75)


def test_a_live_loss_curve_leaves_room_for_the_rest_of_the_run():
    spec = loss_curve([(0.5, 3.0), (1.0, 2.0)], 10)
    assert spec["encoding"]["x"]["scale"]["domain"] == [0, 10]
    assert [point["mean loss"] for point in spec["data"]["values"]] == [3, 2]
