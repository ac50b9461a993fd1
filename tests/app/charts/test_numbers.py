"""A figure's table holds what the figure was made from."""

import numpy as np
import pytest

from w2v_app.charts import bars, grids, numbers, style
from w2v_app.charts.arrows import arrows
from w2v_app.views.analogies.seeds import seed_grid
from w2v_app.views.cooccurrence.heatmap import word_matrix

LONG = "a_phrase_that_no_axis_has_room_for"


def table(figure):
    ((only,),) = (each.values() for each in numbers.tables(figure))
    return only


def test_a_matrix_too_large_for_numbers_keeps_them_and_its_words_as_written():
    words = ["word", "<b>", "$x", "2020", LONG, LONG + "2", *(f"w{n}" for n in range(30))]
    cells = np.random.default_rng(0).normal(size=(36, 36))
    _, rows, points = table(word_matrix(cells, words, words, "PPMI"))
    assert [name.strip() for name in rows] == ["word", *words]
    assert rows["word"].tolist() == words
    assert (rows.iloc[:, 1:].to_numpy() == cells).all()
    assert points[1]["2020"] == {"x": 3, "y": 1, "customdata": "<b>"}


def test_bars_have_a_row_for_each_word_and_series():
    figure = bars.word_bars([LONG, "a&b"], {"before": [1, 2], "after": [3, 4.5]}, "count")
    assert table(figure).rows.to_dict("list") == {
        "word": [LONG, "a&b"] * 2,
        "series": ["before", "before", "after", "after"],
        "count": [1, 2, 3, 4.5],
    }


def test_named_bars_keep_a_label_that_says_more_than_the_number():
    rows = table(bars.named_bars(["a", "b"], [2, None], ["2", "not run"], "seconds")).rows
    assert rows.fillna("").to_dict("list") == {
        "name": ["a", "b"],
        "seconds": [2, 0],
        "note": ["", "not run"],
    }


def test_what_only_serves_the_drawing_is_no_column_and_no_row():
    named = bars.named_bars(["a"], [0.5], ["50% · 2 s"], "right · time", reports=[1])
    assert table(named).rows.to_dict("records") == [
        {"name": "a", "right": 0.5, "note": "50% · 2 s"}
    ]
    assert list(table(seed_grid(["queen", "he"], "queen")).rows) == ["series", "note"]
    ring = style.line([9], [9], "magnified") | {"meta": "decoration"}
    assert table(style.figure([{"x": [1], "y": [2]}, ring])).rows.to_numpy().tolist() == [[1, 2]]


def test_a_line_is_named_by_its_hover_text_and_decoration_is_left_out():
    line = {"x0": 1, "y": [0.5, 0.25], "hovertemplate": "epoch %{x}: loss %{y:.3f}"}
    dot = {"x": [2], "y": [0.25]}
    figure = style.figure([line, dot, style.line([0, 9], [1, 1])])
    assert table(figure).rows.to_dict("list") == {"epoch": [1, 2], "loss": [0.5, 0.25]}


def test_an_interval_is_given_by_its_ends():
    error = {"array": [0.3], "arrayminus": [0.1]}
    dots = {"x": [0.5], "y": [1.1], "error_x": error}
    figure = style.figure([dots], xaxis={"title": "effect"}, yaxis=grids.down(["a", "b"]))
    (row,) = table(figure).rows.to_dict("records")
    assert row == pytest.approx({"name": "b", "effect": 0.5, "low": 0.4, "high": 0.8})


def test_an_arrow_is_its_tip_and_a_point_in_space_has_three_numbers():
    arrow = arrows([0, 0], [1.0, 2.0], style.ACCENT, width=1) | {"name": "a"}
    assert table(style.figure([arrow])).rows.to_dict("list") == {"x": [1], "y": [2]}
    dots = {"type": "scatter3d", "x": [1], "y": [2], "z": [3], "customdata": ["king"]}
    assert table(style.figure([dots])).rows.to_numpy().tolist() == [["king", 1, 2, 3]]
