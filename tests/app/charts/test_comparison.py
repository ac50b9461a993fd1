"""The charts of a comparison show the numbers that it found."""

import numpy as np
import pytest

import w2v_core as w2v
from w2v_app.charts import comparison as charts
from w2v_app.sources import village


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("days")
    for day, text in enumerate(village.documents()):
        text = text.replace("barn", "@").replace("queen", "barn") if day >= 10 else text
        (folder / f"{1890 + day}.txt").write_text(
            text.replace("@", "queen").replace("queen ", "queen <tag> ")
        )
    return w2v.compare(w2v.read_corpus(folder), by="year", breaks=[1895, 1900])


def test_a_dot_leads_to_its_own_sentence_and_side(found):
    (test,) = found.test("queen")
    traces = charts.use_map(test).data
    assert len({trace.marker.symbol for trace in traces}) == 3
    assert sorted(i for trace in traces for i in trace.customdata) == [*range(len(test.map.lines))]
    for side, trace in enumerate(traces):
        own = list(trace.customdata)
        assert set(test.map.sides[own]) == {side}
        assert np.array_equal(np.column_stack([trace.x, trace.y]), test.map.points[own])
        for index, hover in zip(own, trace.hovertext, strict=True):
            line = test.map.lines[index]
            assert f"<b>{line.match}</b>" in hover
            assert hover.endswith(f"<i>{line.document}</i>")
            assert "<tag>" not in hover


def test_error_bars_end_where_the_intervals_do(found):
    (test,) = found.test("queen")
    effect, typical = charts.named_effects([test]).data
    ends = effect.x[0] - effect.error_x.arrayminus[0], effect.x[0] + effect.error_x.array[0]
    assert ends == pytest.approx((test.low, test.high))
    assert typical.x == (test.typical,)
    (path,) = charts.word_over_periods(test.stages).data
    drawn = np.column_stack([path.y, path.y - path.error_y.arrayminus, path.y + path.error_y.array])
    assert np.allclose(drawn, [(0, 0, 0), *(stage.distance for stage in test.stages[1:])])


def test_the_scan_marks_just_the_listed_words(found):
    figure = charts.effects_by_count(found, "king")
    rest, listed, *_, dot = figure.data
    assert list(listed.customdata) == [each.word for each in found.changed]
    assert list(listed.y) == [each.effect for each in found.changed]
    assert len(rest.x) + len(listed.x) == found.tested
    (tag,), king = figure.layout.annotations, found.by_word["king"]
    assert (tag.text, tag.bgcolor) == ("<b>king</b>", charts.PAPER)
    assert (10**tag.x, tag.y) == pytest.approx((sum(king.counts), king.effect))
    assert (*dot.x, *dot.y) == (sum(king.counts), king.effect)
    assert not charts.effects_by_count(found, "absent").layout.annotations
