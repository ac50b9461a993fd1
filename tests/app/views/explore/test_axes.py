"""The Axes view's tests, groups and growing lists."""

import pytest

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in
from w2v_app.widgets import downloads
from w2v_core.associations import cost
from w2v_core.associations.groups import UnitScores

VILLAGE = {"view": "axes", "corpus": "village", "model": "svd", "dim": 8}
LISTS = {"x": "king prince bull", "y": "queen princess cow", "a": "he man", "b": "she woman"}


def test_two_lists_agree_with_the_core(visit, monkeypatch):
    reports = {}
    monkeypatch.setattr(downloads, "report", reports.__setitem__)
    corpus, typed = load_built_in("village"), {f"list_{n}": words for n, words in LISTS.items()}
    found = w2v.associate(
        corpus, **LISTS, settings=w2v.recommended(corpus, "svd", dim=8), runs=3, by="day"
    )
    page = visit("explore", do="test", interval=1, resamples=3, **typed, **VILLAGE).finish()
    assert found.verdict in page.text
    assert list(reports) == ["associations"]
    assert "--runs 3" in reports["associations"]().html().decode()
    assert "search" not in {box.key for box in page.app.text_input}
    assert found.by_group.verdict in page.set("grouped", "day").finish().text
    assert "x and a both have" in page.set("list_x", "he, king").text


def test_a_word_by_period(visit):
    page = visit("explore", placed="cow,yak", grouped="day", breaks="10", **VILLAGE).finish()
    assert page.app.dataframe[0].value["word"].tolist() == ["cow", "cow"]
    assert "lack of a vector: yak" in page.text


@pytest.mark.parametrize(
    ("part", "label"), [("test", "Test the lists"), ("place", "Place the words")]
)
def test_a_slow_group_test_waits_for_its_button_and_runs_once(visit, monkeypatch, part, label):
    calls, real = [], UnitScores.p
    monkeypatch.setattr(UnitScores, "p", lambda *given: calls.append(1) or real(*given))
    monkeypatch.setattr(cost, "SECONDS_PER_USE", 0.02)
    link = {"placed": "mare", "list_a": "he boy", "grouped": "day"}
    page = visit("explore", do=part, **link, **VILLAGE).finish()
    assert not calls
    assert "shuffling by" in page.press(label).finish().run().text
    assert len(calls) == 1


def test_a_list_grows_in_the_link(visit):
    page = visit("explore", do="grow", accepted="king", **VILLAGE).finish()
    offered = [each.key for each in page.app.button if each.label == "Accept"]
    word = offered[0].removeprefix("Accept-")
    page.press("Accept").press("Reject")
    assert page.link["accepted"] == f"king {word}"
    assert page.link["rejected"] not in ("", word)
    assert page.press("Test as x").link["list_x"] == f"king {word}"


def test_a_file_fills_a_list(visit):
    page = visit("explore", do="test", into="y", **VILLAGE).finish()
    page.upload("list.csv", b"word;count\r\nqueen;3\r\nnew york;1\r\nTotal;4\r\n")
    assert page.link["list_y"] == "queen new_york"
    assert "for a total" in page.text
    assert "lack of a vector: new_york" in page.text
