"""What Explore and Compare show until data is chosen, and recorded results on the page."""

import threading

import pytest

from w2v_app import preload
from w2v_app.sources import recordings
from w2v_app.widgets import models, show
from w2v_core import Stop

RECORDED = "run in advance"


def test_explore_opens_on_the_reference_vectors_and_hands_them_to_no_other_page(visit):
    page = visit("corpus").follow("Explore")
    assert page.app.selectbox(key="vectors").value == "reference"
    assert "Nearest to king" in page.text
    assert page.set("go to", "queen").links["Analogies"][1] == {"word": "queen"}
    assert "State of the Union" in page.set("view", "why").text
    assert page.charts


@pytest.mark.parametrize(
    ("name", "link"),
    [  # as Copy link wrote them while these pages opened on the toy, and a model of one's own
        ("explore", {"corpus": "toy", "vectors": "trained", "view": "near"}),
        ("compare", {"corpus": "toy", "vectors": "trained", "b": "trained", "view": "models"}),
        ("explore", {"dim": 3}),
        ("compare", {"seed": 1}),
    ],
)
def test_a_link_that_meant_the_toy_shows_the_toy(visit, name, link):
    page = visit(name, **link)
    assert page.app.selectbox(key="corpus").value == "toy"
    assert page.charts
    assert RECORDED not in page.text


def test_look_up_a_word_means_the_text_in_sight(visit):
    page = visit("corpus", view="text").follow("Look up a word")
    assert page.app.selectbox(key="corpus").value == "toy"


def test_data_that_the_app_was_started_with_comes_first(visit, monkeypatch):
    monkeypatch.setenv(preload.CORPUS_VARIABLE, "glitters")
    assert visit("explore").app.selectbox(key="corpus").value == "glitters"


def test_compare_opens_on_a_finding_and_stays_on_it_when_touched(visit, monkeypatch):
    offered = {}
    monkeypatch.setattr(show, "download", lambda _, name, make, **how: offered.update({name: make}))
    page = visit("compare", code=1)
    assert "“welfare” is used differently" in page.text
    assert RECORDED in page.text
    assert recordings.REMARK in page.text
    assert recordings.REMARK in offered["welfare-comparison.html"]().decode()
    assert page.links["Training"][1] == {}
    assert "“welfare” is" not in page.set("word", "").text

    page.set("dim", 50)
    assert page.link.items() >= {("corpus", "sotu"), ("view", "corpora")}
    assert RECORDED not in page.text
    assert not page.charts


def test_what_is_saved_of_a_recorded_run_says_so(visit, monkeypatch):
    offered = {}
    monkeypatch.setattr(show, "download", lambda _, name, make, **how: offered.update({name: make}))
    page = visit("training", corpus="sotu", view="epochs")
    assert b"<title>Skip-gram on sotu, recorded</title>" in offered["training-run.html"]()
    page.app.session_state["save-sotu-recorded"] = True
    page.run()
    assert "sotu-recorded.w2v" in offered


def test_only_the_built_in_text_has_a_recording(visit_script):
    page = visit_script("""
        from dataclasses import replace
        from w2v_app.sources import corpora, recordings
        from w2v_app.widgets import recorded
        toy = corpora.load_built_in("toy")
        request = recordings.seeds(toy, corpora.settings_for(toy, seed=0), 100)
        french = replace(toy, reading=replace(toy.reading, language="fr"))
        texts = (toy, replace(toy, name="mine.txt"), french)
        st.session_state.found = [recorded.result(request, text) is not None for text in texts]
    """)
    assert page.app.session_state.found == [True, False, False]


def test_train_repeats_a_recording_which_is_back_after_a_stop(visit, monkeypatch):
    begun = threading.Event()

    def until_stopped(corpus, settings, report, **_):
        begun.set()
        while not threading.Event().wait(0.01):
            report(0.5)
        raise Stop

    monkeypatch.setattr(models, "train", until_stopped)
    page = visit("explore", corpus="sotu", view="trust")
    assert "neighbors of army are stable" in page.text
    assert RECORDED not in page.press("Train").text
    assert begun.wait(10)
    assert RECORDED in page.press("Stop").finish().text
    assert not page.set("seed", 1).charts
