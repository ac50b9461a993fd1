"""Home, and where its links lead."""

import pytest

from w2v_app import preload
from w2v_app.shell.home import DEMONSTRATIONS


@pytest.mark.parametrize("number", range(6))
def test_each_demonstration_is_one_click_to_a_chart_whatever_was_set_before(visit, number):
    home = visit(corpus="village", dim=7)
    assert len(home.charts) == 1
    page = home.follow(f"**{number + 1} · {DEMONSTRATIONS[number].title}**")
    assert page.charts
    assert page.app.selectbox(key="corpus").value == "toy"
    assert not page.app.error
    assert "The link says" not in page.text


def test_the_ways_in_for_text_and_vectors_lead_to_an_uploader(visit):
    assert visit().follow("Add your text").app.file_uploader
    assert visit().follow("Open a vector file").app.file_uploader


def test_demonstrations_stay_on_the_toy_when_the_app_was_started_with_a_corpus(visit, monkeypatch):
    monkeypatch.setenv(preload.CORPUS_VARIABLE, "village")
    links = visit().links
    assert links["**2 · One training step**"] == ("training", {"corpus": "toy", "view": "step"})
    assert links["Train on **The village**"] == ("training", {"corpus": "village"})
