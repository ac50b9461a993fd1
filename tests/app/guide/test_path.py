"""The guided path through the real pages."""

import re

import pytest

from w2v_app.guide.path import STEPS, address
from w2v_app.widgets import models

# What each step's own setup gives. test_checks.py checks these against computations of its own.
OUTCOMES = ["neither", "4", "1", "half", "creeps", "he", "crowd", "queen", "palace", "most", "king"]
VARIED = {"2": "6", "3": "2", "4": "most", "5": "falls", "6": "queen", "7": "same", "8": "works"}
VARIED |= {"9": "barn", "11": "queen"}


@pytest.fixture
def at_step(visit):
    def open_step(number, **changes):
        page, link = address(str(number))
        return visit(page, **link | changes)

    return open_step


def said(page):
    return " ".join(each.value for each in [*page.app.success, *page.app.info])


def onward(page):
    return page.follow(next(label for label in page.links if label.startswith("On to ")))


def test_the_whole_path(visit):
    page = visit().follow("Start the guided path")
    for (number, step), outcome in zip(STEPS.items(), OUTCOMES, strict=True):
        assert step.question in page.text
        assert not [*page.charts, *page.app.dataframe, *page.app.metric, *page.app.success]
        assert step.idea not in page.text
        before = page.link
        page.press(step.choices["queen" if number == "6" else outcome]).finish()
        if number == "10":
            assert step.waiting in page.text
            assert all(run.job.task.quick for run in page.workspace.runs)
            assert "Retrain 10 times" in [button.label for button in page.app.button]
            page.set("runs", 2).press("Retrain 2 times").finish()
            assert "of the 2 runs" in said(page)
            assert "reset this step to check your guess" in said(page)  # which was about 10 runs
        else:
            assert page.link == before
            assert ("The answer: he." if number == "6" else "**You were right.**") in said(page)
        assert page.charts
        assert "The link says" not in page.text
        if step.variation:
            turned = said(page.press(step.variation.label).finish())
            assert ("The answer: he." if number == "6" else "**You were right.**") in turned
            assert f"With your change: {step.choices[VARIED[number]]}." in turned
            assert ("missed" in turned) == (number == "6")
        onward(page)
    assert "You guessed 9 of 10 right" in page.text
    assert "You said **queen**. The run said **he**." in page.text
    assert not page.charts
    page.press("Forget my answers and start over")
    assert STEPS["1"].choices["neither"] in [button.label for button in page.app.button]


def test_the_result_follows_the_sidebar_and_the_grade_does_not(at_step):
    page = at_step(7).press("They crowd together").set("seed", 0)
    assert "With your change: Much the same as before" in said(page)
    assert "**You were right.**" in said(page)
    without, pushed = re.findall(r"with a mean of (\S+)\. ", page.text)
    assert f"**{without}** with no negatives, and {pushed} with 2" in said(page)
    assert "**You were right.**" in said(page.press("Reset this step"))
    assert "You guessed 1 of 1 right" in page.set("seed", 0).follow("Recap").text


def test_the_variation_stays_on_offer_after_another_change(at_step):
    page = at_step(2).press("4 pairs").set("center", 1).press("Try a window of 2")
    assert "With your change: 6 pairs" in said(page)


def test_a_link_cannot_change_what_the_question_states(at_step):
    """Such is the link that is copied after the variation."""
    page = at_step(2, window=2).press("4 pairs")
    assert "**You were right.** A window of 1 makes" in said(page)
    paused = at_step(6, hold=2, word="man", **{"at.training-run": 3})
    assert paused.press("he").link == address("6")[1]


def test_a_step_is_reset_to_the_run_that_the_learner_was_asked_about(at_step):
    page = at_step(7, seed=0).press("Much the same as before").set("seed", 14)
    assert "With your change: They crowd together" in said(page)
    assert page.press("Reset this step").link["seed"] == "0"
    assert page.follow("Recap").links["7 · No negatives"][1]["seed"] == "0"
    assert "You guessed 1 of 1 right" in page.text


def test_the_last_step_shows_the_rule_that_it_asks_about(at_step):
    page = at_step(11).press("queen")
    assert "The answer: king." in said(page)
    assert "king − man + woman ≈ king" in page.text
    assert "**Right**" not in page.text


def test_a_check_trains_nothing_itself(at_step, monkeypatch):
    runs, train = [], models.train
    monkeypatch.setattr(
        models, "train", lambda *given, **how: runs.append(given[1]) or train(*given, **how)
    )
    page = at_step(7, seed=70707)
    assert not runs
    assert "seed=70707" in page.text
    page.press("They crowd together").run()
    assert [(run.seed, run.negatives) for run in runs] == [(70707, 0), (70707, 2)]


@pytest.mark.parametrize(
    ("number", "name", "value"),
    [(6, "corpus", "glitters"), (6, "view", "primer"), (8, "sum", "he + she"), (2, "sentence", 2)],
)
def test_leaving_the_setup_gives_no_verdict_and_one_click_back(at_step, number, name, value):
    page = at_step(number).press("Just show me").set(name, value)
    assert "left this step's setup" in page.text
    assert "The answer:" not in said(page)
    assert "The answer:" in said(page.follow(f"Back to step {number}"))


def test_other_pages_stay_open_and_home_resumes(at_step):
    page = at_step(3).follow("Training")
    assert page.charts
    assert "Back to step 3" in page.links
    page.follow("Home").follow("Resume the guided path at step 3").follow("Skip this step")
    assert STEPS["4"].question in page.text
    page.follow("Previous").press("Leave")
    assert "guide" not in page.link
    assert page.charts
    assert "Start the guided path" in page.follow("Home").press("Start over").links


def test_a_short_link_leads_to_the_setup_and_one_learners_answer_is_not_anothers(visit):
    first = visit(guide=6, seed=3).press("he")
    assert first.link == address("6")[1] | {"seed": "3"}
    second = visit("training", **first.link)
    assert "You said" not in second.text
    assert not second.charts


@pytest.mark.parametrize("nonsense", ["0", "12", "five", "<b>"])
def test_nonsense_leaves_the_page_as_it_is_with_a_note(visit, nonsense):
    page = visit("corpus", guide=nonsense)
    assert f"guide={nonsense}" in page.text
    assert page.charts


def test_a_link_to_heavy_work_still_waits_for_its_button(at_step):
    page = at_step(9, epochs=900).press("palace")
    assert STEPS["9"].waiting in page.text
    assert not page.workspace.runs


def test_an_outdated_run_on_screen_gets_no_verdict(at_step):
    page = at_step(9, epochs=1).press("palace").finish().set("epochs", 900)
    assert "Outdated" in page.text
    assert STEPS["9"].waiting in page.text
