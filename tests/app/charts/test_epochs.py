"""A run's timeline, and the figures that play it."""

import json
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import plotly.graph_objects as go
import pytest

from w2v_app.charts import epochs, style
from w2v_app.charts.timeline import MOST_SNAPSHOTS, Timeline, timeline
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_core import train
from w2v_core.models.replay import initial_vectors

TOY = load_built_in("toy")
MARKUP = "<b>$1</b>"


@cache
def toy_model(**given):
    return train(TOY, settings_for(TOY, **{"epochs": 6} | given))


def some_run(words=("he", MARKUP, "2020"), dim=2):
    vectors = np.random.default_rng(0).normal(size=(4, len(words), dim))
    return Timeline(tuple(words), np.arange(4.0), vectors, loss=(3.0, 2.0, 1.5))


@pytest.mark.parametrize("dim", [1, 2, 300])
def test_a_timeline_runs_from_the_random_start_to_the_model(dim):
    model = toy_model(dim=dim)
    run, vectors = timeline(model), model.vectors
    assert run.epochs.tolist() == list(range(7))
    assert run.points.shape == (7, 8, 2)
    assert run.vectors[0] == pytest.approx(initial_vectors(model).matrix)
    assert run.lengths[-1] == pytest.approx(vectors.lengths)
    cosines = {pair: vectors.similarity(*pair) for pair in combinations(vectors.words, 2)}
    assert run.closest_pair()[2] == pytest.approx(max(cosines.values()))


def test_two_dimensions_are_drawn_as_they_are_and_more_can_be_centered():
    flat, deep = (timeline(toy_model(dim=dim), center=True) for dim in (2, 5))
    assert flat.points == pytest.approx(flat.vectors)
    assert deep.points.mean(axis=1) == pytest.approx(0, abs=1e-9)
    assert deep.cosines == pytest.approx(timeline(toy_model(dim=5)).cosines)


def test_a_long_run_is_thinned_and_a_model_without_frames_has_one_snapshot():
    model = toy_model(epochs=130)
    run = timeline(model, [4, 0])
    assert (len(run.epochs), run.epochs[0], run.epochs[-1]) == (MOST_SNAPSHOTS, 0, 130)
    assert run.words == ("king", "he")
    still = timeline(replace(model, tables={"input": model.tables["input"]}))
    assert still.vectors == pytest.approx(model.vectors.matrix[None])


def test_every_frame_shows_its_own_epoch():
    run = some_run()
    animation = epochs.dashboard(run, shown=1)
    figure, gauges = (
        go.Figure(panel.paused_at(1).data, frames=[{"data": each} for each in panel.frames])
        for panel in animation.panels  # which checks the frames too
    )
    order = run.seriation(3)
    for epoch, (frame, beside) in enumerate(zip(figure.frames, gauges.frames, strict=True)):
        (trails, _, words), (cosines, _, lengths, loss) = frame.data, beside.data
        assert np.column_stack([words.x, words.y]) == pytest.approx(run.vectors[epoch], abs=1e-3)
        assert trails.x[: epoch + 1] == pytest.approx(run.vectors[: epoch + 1, 0, 0], abs=1e-3)
        assert np.array(cosines.z) == pytest.approx(run.cosines[epoch][order][:, order], abs=0.006)
        assert lengths.x == pytest.approx(run.lengths[epoch, order], abs=1e-3)
        assert loss.y == run.loss[:epoch][-1:]
    assert figure.data[2].x == figure.frames[1].data[2].x
    assert (len(figure.frames), figure.data[0].meta) == (4, 1)


def test_a_run_of_one_snapshot_has_nothing_to_play():
    run = some_run(dim=1)
    drawn = epochs.dashboard(replace(run, epochs=run.epochs[:1], vectors=run.vectors[:1], loss=()))
    assert len(drawn.frames) == 1
    assert drawn.still.data[2].y == (0, 0, 0)


def test_words_stay_text_in_every_figure():
    panels = [panel.paused_at(0) for panel in epochs.dashboard(some_run()).panels]
    for figure in (*panels, epochs.cosine_matrix(some_run())):
        whole = json.loads(figure.to_json())
        reported = [word for trace in whole["data"] for word in trace.pop("customdata", ())]
        assert MARKUP in reported  # what a click reports, which is never drawn
        sent = json.dumps([whole, json.loads(whole["layout"].get("meta", "[]"))])  # with frames
        assert MARKUP not in sent
        assert style.escape(MARKUP) in sent
