"""Links, the sidebar and slow work, each on a page of a few lines."""

import pytest

from w2v_core.io.documents.read import read_text
from w2v_core.models import cost

SETTINGS = "st.session_state.got = sidebar.settings(sidebar.corpus())"
TRAIN = """
corpus = sidebar.corpus()
st.session_state.got = None
st.session_state.got = models.trained(corpus, sidebar.settings(corpus))
"""


def got(page):
    return page.app.session_state["got"]


def test_a_link_sets_the_controls_and_holds_only_what_is_not_default(visit_script):
    page = visit_script(SETTINGS, dim=3, tied=0)
    assert (got(page).dim, got(page).tied, got(page).epochs) == (3, False, 80)
    assert page.app.number_input(key="dim").value == 3
    page.set("dim", 2).set("learning_rate", 0.1 + 0.1 + 0.4).set("stop_words", "She, he")
    assert page.link == {"tied": "0", "learning_rate": "0.6", "stop_words": "She he"}
    assert got(page).stop_words == ("he", "she")
    assert page.press("Back to recommended").link == {}


def test_controls_follow_a_link_that_changes_under_them(visit_script):
    page = visit_script(SETTINGS).set("dim", 7)
    page.app.query_params = {"window": "2"}
    page.run()
    assert [page.app.number_input(key=name).value for name in ("dim", "window")] == [2, 2]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("seed", "inf"),
        ("dim", "0"),
        ("dim", "9" * 5000),
        ("learning_rate", "nan"),
        ("tied", "perhaps"),
        ("loss", "**x**"),
        ("model", "bert"),
        ("corpus", "notes.txt"),
    ],
    ids=lambda value: value[:15],
)
def test_nonsense_in_a_link_falls_back_with_a_note(visit_script, name, text):
    page = visit_script(SETTINGS, **{name: text})
    assert got(page) == got(visit_script(SETTINGS))
    assert len(page.app.info) == 1
    assert f"The link says **{name}=" in page.text


def test_changing_corpus_brings_its_settings_and_says_so(visit_script):
    page = visit_script(SETTINGS, dim=3, word="king", view="step").set("corpus", "village")
    assert page.link == {"corpus": "village", "view": "step"}
    assert got(page).dim > 3
    assert not got(page).tied
    assert f"recommended settings: dimensions {got(page).dim}," in page.app.toast[0].value
    page.set("corpus", "toy")
    assert page.link["corpus"] == "toy"
    assert (got(page).dim, got(page).tied) == (2, True)


def test_a_default_that_depends_on_another_setting_is_the_one_shown(visit_script):
    page = visit_script(SETTINGS).set("loss", "hierarchical")
    assert not page.app.toggle(key="tied").value
    assert "Hierarchical softmax needs two tables" in page.set("tied", True).text
    assert not page.set("tied", False).app.error


def test_a_pages_own_corpus_holds_only_until_one_is_chosen(visit_script):
    body = """
    corpus = sidebar.corpus("glitters")
    st.session_state.got = corpus.name, sidebar.settings(corpus, ["window"])
    """
    page = visit_script(body)
    assert got(page)[0] == "glitters"
    assert [control.key for control in page.app.number_input] == ["window"]
    assert got(page.set("corpus", "toy"))[0] == "toy"


def test_links_carry_settings_but_not_a_pages_own_values(visit_script):
    body = """
    link.to("training", "on", view="step")
    link.to("training", "demo", fresh=True, negatives=0)
    link.to("training", "other", corpus="sotu")
    """
    links = visit_script(body, corpus="toy", dim=3, word="he", top=5).links
    assert links["on"] == ("training", {"corpus": "toy", "dim": "3", "word": "he", "view": "step"})
    assert links["demo"][1] == {"negatives": "0"}
    assert links["other"][1] == {"corpus": "sotu"}


def test_another_visitors_link_says_what_is_missing_and_shows_nothing_else(visit_script):
    body = "st.session_state.got = sidebar.corpus().words"
    owner = visit_script(body)
    name = owner.workspace.add_corpus(read_text("secret words"))
    assert got(owner.run().set("corpus", name)) == ("secret", "words")
    stranger = visit_script(body, corpus=name)
    assert "not in your workspace" in stranger.text
    assert "got" not in stranger.app.session_state
    assert len(stranger.app.selectbox(key="corpus").options) == 4


def test_documents_are_filtered_by_a_column_and_a_bad_filter_can_be_mended(visit_script):
    page = visit_script("st.session_state.got = sidebar.corpus()", corpus="village", where="yr<3")
    assert "day" in page.app.error[0].value
    assert got(page.set("where", "day<3")).columns["day"] == (1, 2)


def test_quick_work_runs_by_itself_and_its_mistakes_are_plain(visit_script):
    page = visit_script(TRAIN)
    assert len(got(page).history.loss) == 80
    page.set("min_count", 50)
    assert got(page) is None
    assert "min count" in page.app.error[0].value.lower()


def test_quick_runs_that_add_up_to_a_slow_one_wait_for_a_button(visit_script, monkeypatch):
    monkeypatch.setattr(cost, "training", lambda *_: cost.Cost(seconds=0.9, memory=0))
    page = visit_script("""
        corpus, settings = sidebar.corpus(), sidebar.settings(sidebar.corpus())
        from dataclasses import replace
        tasks = [models.training(corpus, replace(settings, seed=n), f"Run {n}") for n in range(3)]
        st.session_state.got = [slow.offer(task) is not None for task in tasks]
    """)
    assert got(page) == got(page.run()) == [True, True, False]
    assert got(page.press("Run 2").finish()) == [True, True, True]


def test_slow_work_waits_for_its_button_and_an_earlier_result_is_marked(visit_script, monkeypatch):
    monkeypatch.setattr(cost, "training", lambda *_: cost.Cost(seconds=30, memory=0))
    page = visit_script(TRAIN, epochs=5)
    assert got(page) is None
    assert "Takes about 30 seconds" in page.text
    assert not page.workspace.runs
    assert got(page.press("Train").finish()).settings.epochs == 5
    assert not page.app.warning

    page.set("epochs", 6)
    assert got(page).settings.epochs == 5
    assert "Outdated.** Below is your earlier run, made with epochs 5." in page.text
    assert got(visit_script(TRAIN, epochs=5)) is got(page)  # built-in corpus: shared, no button


def test_a_stopped_run_is_labeled_and_does_not_restart_by_itself(visit_script):
    page = visit_script(TRAIN, corpus="village", epochs=1000).press("Train")
    assert got(page) is None
    page.press("Stop").finish()
    assert got(page).history.stopped
    assert "not a finished one" in page.text
    assert [run.job.state for run in page.run().workspace.runs] == ["stopped"]
