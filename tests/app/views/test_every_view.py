"""What holds for every view: charts have tables, words take clicks, and no link makes it work."""

import json
import sys

import numpy as np
import pandas as pd
import pytest
import streamlit as st

from w2v_app.charts import numbers
from w2v_app.session import link
from w2v_app.widgets import show
from w2v_app.widgets.views import views_of
from w2v_core.compare import agreement, alignment
from w2v_core.counts import cooccurrence, svd
from w2v_core.errors import InputError
from w2v_core.evaluate import scoring
from w2v_core.explore import word_map
from w2v_core.models.train import train
from w2v_core.text import vocabulary

VIEWS = [(page, view) for page in list(link.PAGES)[1:] for view in views_of(page)]
TOY_WORDS = {"he", "she", "king", "queen", "man", "woman", "rules", "works"}


def own_model(page, view):
    return {"model": view} if page == "training" and view in ("fasttext", "glove", "svd") else {}


def words_drawn(figure):
    axes = [axis for name, axis in figure["layout"].items() if "axis" in name]
    labels = [axis.get("ticktext") for axis in axes] + [each.get("text") for each in figure["data"]]
    return {
        text.strip() for texts in labels if isinstance(texts, list) for text in map(str, texts)
    } & TOY_WORDS


def assert_tables_hold(figure, name):
    """Every bar, cell and dot that answers the pointer is in a table, and every word that does."""
    (tables,) = numbers.tables(figure)
    assert tables, f"{name} has no table"
    cells = {cell for table in tables.values() for cell in table.rows.to_numpy(object).flat}
    taken = [point for table in tables.values() for row in table.points for point in row.values()]
    for trace in figure.data:
        if trace.type == "heatmap":
            assert set(np.ravel(trace.z)) <= cells, name
        elif trace.type == "bar":
            assert set(trace.x if trace.orientation == "h" else trace.y) <= cells, name
        if trace.customdata is not None and trace.hoverinfo != "skip":
            assert set(trace.customdata) <= {point["customdata"] for point in taken}, name


@pytest.mark.parametrize(
    ("page", "view", "more"),
    [(page, view, own_model(page, view)) for page, view in VIEWS]
    + [("training", "step", {"loss": loss}) for loss in ("hierarchical", "softmax")],
)
def test_charts_have_tables_and_a_click_on_a_word_is_taken(visit, monkeypatch, page, view, more):
    charts, tables, changes = [], [], []

    def keeping(drawn):
        return lambda what, name, on_click=None, **_: drawn.append((what, name, on_click))

    monkeypatch.setattr(show, "chart", keeping(charts))
    monkeypatch.setattr(show, "table", keeping(tables))
    assert not visit(page, view=view, corpus="toy", **more).app.dataframe  # none goes round them
    monkeypatch.setattr(link, "write", changes.append)
    monkeypatch.setattr(st, "toast", lambda text: None)

    for figure, name, click in charts:
        assert_tables_hold(figure, name)
        sent = json.loads(figure.to_json())
        for word in words_drawn(sent) if name != "pieces" else ():  # n-grams are not words
            assert click, f"{name} takes no clicks"
            traces = [each for each in figure.data if word in (each.customdata or ())]
            assert traces, f"{word} cannot be clicked in {name}"
            at = traces[0].customdata.index(word)
            x, y = (0 if each is None else each[at] for each in (traces[0].x, traces[0].y))
            click({"customdata": word, "x": x, "y": y})
            assert changes.pop()["word"] == word
    for columns, name, click in tables:
        for row in pd.DataFrame(columns).to_dict("records")[:3]:
            for column in (column for column, cell in row.items() if cell in TOY_WORDS):
                assert click, f"{name} takes no clicks"
                click(row, column)
                assert changes.pop()["word"] == row[column]


def training_work(corpus, settings, *_, **__):
    scored = settings.window * (1 + getattr(settings, "negatives", 0))
    read = corpus.counts[corpus.counts >= settings.min_count].sum() * getattr(settings, "epochs", 1)
    return read * scored * settings.dim / 4e9 + read / 2e6


# What each costly function was asked to do, counted from its arguments and not from any estimate.
# A unit is of the order of a second.
WORK = {
    train: training_work,
    vocabulary.make_stream: lambda corpus, chosen: corpus.n_tokens * chosen.phrases / 5e6,
    vocabulary.phrase_candidates: lambda corpus, chosen, _: corpus.n_tokens * chosen.phrases / 5e6,
    cooccurrence.count_bands: lambda ids, _, __, weights, *___, **____: (
        len(ids) * len(weights) / 2e7
    ),
    svd.decompose: lambda cells, rank, **_: cells.nnz * rank / 5e7,
    scoring.score_analogies: lambda vectors, asked, *_: len(asked) * vectors.matrix.size / 1e11,
    agreement.compare_models: lambda a, b: min(len(a), len(b), 5000) ** 2 * a.dim / 1e10,
    alignment.rotation: lambda a, b: a.shape[1] ** 3 / 1e9,
    word_map.word_map: lambda _, words, method, *__: len(words) * (method == "tsne") / 100,
}
MOST_WORK = 3

MOST = {"dim": 1000, "window": 50, "epochs": 1000, "negatives": 50, "min_count": 1, "phrases": 4}
COUNTS = {"seeds": 100, "runs": 200, "random_splits": 50, "size": 1000, "by": "tsne", "space": 3}
COUNTS |= {"questions": "google", "neighbors": 200, "quoted": 200, "hits": 200, "rung": "text"}
COUNTS |= {"b_epochs": 1000, "b_dim": 1000, "b_window": 50}
# The largest of everything; then links whose model is quick or at hand, so that the view draws.
HOSTILE = [(page, view, MOST | {"corpus": "sotu"}) for page, view in VIEWS]
HOSTILE += [
    (page, view, {"vectors": "reference"})
    for page, view in VIEWS
    if (page, view) in {("analogies", "score"), ("explore", "map"), ("compare", "models")}
]
HOSTILE += [
    ("analogies", "seeds", {"corpus": "village", "epochs": 1}),
    ("explore", "trust", {"corpus": "village", "epochs": 1}),
    ("compare", "models", {"corpus": "toy", "dim": 1000, "epochs": 1, "b_epochs": 1}),
    ("training", "negatives", {"corpus": "toy"} | MOST | {"phrases": 0}),
    ("training", "bridge", {"corpus": "village"} | MOST | {"phrases": 0}),
    ("training", "svd", {"corpus": "sotu", "dim": 1000, "window": 1, "subsample": 1e-5}),
    ("training", "cost", {"corpus": "sotu", "min_count": 1000000, "phrases": 4}),
    ("training", "epochs", {"corpus": "sotu", "min_count": 1000000, "phrases": 4}),
]


@pytest.fixture
def work(monkeypatch):
    """The work that was started, by function. What would pass the limit is counted, not done."""
    done = {}

    def counting(function):
        def counted(*arguments, **keywords):
            name = function.__name__
            done[name] = done.get(name, 0) + WORK[function](*arguments, **keywords)
            if sum(done.values()) > MOST_WORK:
                raise InputError("Too much work.")
            return function(*arguments, **keywords)

        return counted

    for function in WORK:
        counted = counting(function)
        for name, module in list(sys.modules.items()):
            if name.startswith("w2v_") and vars(module).get(function.__name__) is function:
                monkeypatch.setattr(module, function.__name__, counted)
    return done


@pytest.mark.parametrize(("page", "view", "hostile"), HOSTILE)
def test_no_link_starts_heavy_work(visit, work, page, view, hostile):
    drawn = visit(page, view=view, **COUNTS | own_model(page, view) | hostile)
    for run in drawn.workspace.runs:
        run.job.ended.wait()
    assert sum(work.values()) <= MOST_WORK, work
    assert sum(len(chart.proto.spec) for chart in drawn.charts) < 2_000_000


def test_the_count_of_work_sees_what_a_button_starts(visit, work):
    page = visit("cooccurrence", corpus="sotu", window=50)
    assert not work
    page.press("Count the neighbors").finish()
    assert work["count_bands"] > MOST_WORK
