"""A progress bar's timer sends the address and the controls as the browser last knew them."""

import threading

import pytest

from w2v_app.jobs.holdings import Run
from w2v_app.jobs.task import Task


@pytest.fixture
def running(visit):
    """`running("explore", …)` gives a page with progress in its sidebar, and a way to end it."""
    may_end = threading.Event()

    def open_page(name, **link):
        page = visit(name, **link)
        job = page.workspace.start(Task("Wait", (object,), 0, lambda _: may_end.wait(), 30))
        page.workspace.keep(Run(job, "training"))
        return page.run(), lambda: (may_end.set(), job.result())

    yield open_page
    may_end.set()


def sent_now(page):
    return page.link, page.app._tree.get_widget_states()


def tick(page, link, states):
    """Returns the address that the browser is left with."""
    (fragment,) = page.app._fragment_storage._fragments
    page.app.query_params = dict(link)
    page.app._run(states, fragment_id=fragment)
    assert not page.app.exception
    return page.link


@pytest.mark.parametrize(("view", "tab"), [("why", "why"), ("length", None)])
@pytest.mark.parametrize("run_ends", [False, True])
def test_a_late_tick_does_not_undo_a_switch_of_views(running, run_ends, view, tab):
    page, end = running("explore", view="axes")
    before = sent_now(page)
    page.set("view", view)
    if run_ends:
        end()
    assert tick(page, *before) == {"view": view}
    assert page.app.session_state["view"] == tab


def test_a_tick_with_the_new_address_and_old_controls_changes_nothing(running):
    page, _ = running("explore", dim=3, word="queen")
    _, states = sent_now(page)
    page.app.query_params["word"] = "man"
    page.press("Back to recommended")
    assert tick(page, page.link, states) == {"word": "man"}


def test_a_change_that_a_tick_brings_first_counts_when_its_own_request_comes(running):
    page, _ = running("explore", corpus="toy")
    page.app.number_input(key="dim").set_value(3)
    link, states = sent_now(page)
    tick(page, link, states)
    page.app.query_params = link
    page.app._run(states)
    assert page.link == {"corpus": "toy", "dim": "3"}
