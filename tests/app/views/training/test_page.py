"""The Training page, view by view."""

import json
import math
import threading

import pytest

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.widgets import models
from w2v_core.io.documents.read import read_text
from w2v_core.models import cost
from w2v_core.models.replay import Replay
from w2v_core.models.train import MODELS, train

VIEWS = ["primer", "step", "epochs", "fasttext", "glove", "svd", "negatives", "tables", "cost"]
VIEWS += ["homework", "bridge"]
TOY = load_built_in("toy")


def figure(page, place=0):
    return json.loads(page.charts[place].proto.spec)


def metrics(page):
    return [float(each.value.split()[0].replace("−", "-")) for each in page.app.metric]


def table(page, place=0):
    return page.app.dataframe[place].value


def test_the_primer_follows_its_arrows(visit):
    page = visit("training", view="primer").press("Right angle")
    assert metrics(page) == [0, 0, 0.5]
    assert metrics(page.press("Opposite").set("a_length", 1.0)) == [-2, -1, 0.12]
    assert "opposite ways" in page.text


def test_the_first_step_of_the_toy_with_its_numbers(visit):
    page = visit("training")
    assert table(page)["u"].is_unique  # it opens on a step that is easy to read
    page.set("step", 1)
    assert ":blue[**he**] must guess its neighbor :green[**king**]" in page.text
    assert "on a copy" not in page.text
    rows = table(page)
    assert rows["should be"].tolist() == [1, 0, 0]
    for _, row in rows.iterrows():
        assert row["σ"] == pytest.approx(1 / (1 + math.exp(-row["dot product h·u"])))
        assert row["g"] == pytest.approx(0.3 * (row["should be"] - row["σ"]))
    assert f"from **{rows['loss'].sum():.3f}**" in page.text
    assert next(button for button in page.app.button if button.label == "Back").disabled


def test_stepping_crosses_epochs_both_ways_and_stops_at_the_end(visit):
    page = visit("training", epochs=2, step=16)
    before = table(page)
    page.press("Next step")
    assert (page.link["epoch"], page.link["step"]) == ("2", "1")
    assert table(page.press("Back")).equals(before)
    page.set("epoch", 2)
    assert next(button for button in page.app.button if button.label == "Next step").disabled


def test_the_step_follows_the_model_and_the_loss(visit):
    page = visit("training", epochs=3).press("CBOW").set("step", 2)
    assert ":green[**he**] and :green[**rules**], are averaged" in page.text
    assert "their mean h" in figure(page)["data"][-1]["hovertext"]
    assert "The two tables" in page.text
    page.press("Huffman tree")
    assert "The path down the tree" in page.text
    assert set(table(page)["role"]) <= {"turn left", "turn right"}
    page.press("Full softmax")
    assert "A probability for every word" in page.text
    assert table(page)["probability"].tolist() == pytest.approx([1 / 8] * 8)


def test_a_large_runs_step_is_labeled_a_copy_and_a_projection(visit):
    page = visit("training", view="step", corpus="village", epochs=2)
    assert "A step on a copy" in page.text
    assert "**Projected** from 30 dimensions" in page.text


def test_an_epoch_that_subsampling_emptied_says_so(visit):
    page = visit("training", subsample=0.01, epochs=30)
    assert any("has no step" in page.set("epoch", epoch).text for epoch in range(1, 15))


def test_a_step_can_be_checked_by_hand(visit):
    page = visit("training", epochs=3, step=5)
    taken = table(page)
    page.follow("Check this step by hand")
    assert table(page)["loss"].tolist() == pytest.approx(taken["loss"].tolist(), abs=1e-4)
    assert "They agree" in page.text


def test_typed_vectors_give_both_gradients_and_mistakes_give_a_message(visit):
    page = visit("training", view="homework", inputs="1 0", right="0 2").set("wrong", "0 4\n0 4")
    assert page.link["wrong"] == "0 4; 0 4"
    expected = [0, 3, -0.5, 0, 0.5, 0, 0.5, 0]  # every σ is a half
    assert table(page, 1)["analytic"].tolist() == pytest.approx(expected)
    assert table(page, 1)["numerical"].tolist() == pytest.approx(expected, abs=1e-7)
    assert "another has 3" in page.set("right", "1 2 3").text
    assert "one real word" in page.set("right", "").text


@pytest.mark.parametrize(
    ("loss", "names"),
    [
        ("hierarchical", ["left", "right 1", "right 2"]),
        ("softmax", ["real word", "other 1", "other 2"]),
    ],
)
def test_typed_vectors_are_named_by_their_roles(visit, loss, names):
    assert table(visit("training", view="homework", scoring=loss))["u"].tolist() == names


def test_the_run_plays_and_an_epoch_can_be_held(visit):
    page = visit("training", view="epochs", epochs=10)
    model = train(TOY, settings_for(TOY, epochs=10))
    assert len(page.frames) == 11
    assert f"to {model.history.loss[-1]:.3g}." in page.text
    page.set("hold", 4)
    assert table(page)["v1"].tolist() == pytest.approx(model.tables["frames"][4, :, 0], abs=1e-3)
    assert figure(page)["data"][0]["meta"] == 4
    page.app.session_state["save-toy"] = True
    page.set("hold", 10)
    assert any(".w2v" in each.proto.label for each in page.app.get("download_button"))


def test_an_unknown_watched_word_leaves_the_run_on_the_page(visit):
    page = visit("training", view="epochs", epochs=3, word="kink")
    assert "king" in page.app.warning[0].value
    assert len(page.frames) == 4


def test_without_negatives_the_toy_collapses_but_the_text_follows_the_run(visit):
    page = visit("training", view="negatives")
    titles = [figure(page, side)["data"][-1]["text"][0] for side in (0, 1)]
    without, pushed = (float(title.split()[-1].replace("−", "-")) for title in titles)
    assert without > 0.9 > 0.1 > pushed
    assert "collapsed into one direction" in page.text
    assert "collapsed" not in page.set("learning_rate", 0.0001).text


def test_other_seeds_are_tried_on_request(visit):
    page = visit("training", view="negatives", epochs=2).press("Try 30 seeds").finish()
    assert [len(set(strip["x"])) for strip in figure(page, -1)["data"]] == [30, 30]


def test_one_table_joins_neighbors_and_two_join_words_used_alike(visit):
    text = visit("training", view="tables").text
    assert "With one table **king** ends closer to the words **beside it**" in text
    assert "with two, closer to the words **used like it**" in text


def test_the_cost_of_each_loss_on_the_toy(visit):
    page = visit("training", view="cost")
    assert metrics(page) == [3, 3, 8]
    assert max(metrics(page.set("negatives", 20))) == 21


def test_a_background_run_shows_its_loss_and_neighbors_and_can_be_stopped(visit, monkeypatch):
    halfway, tick = threading.Event(), threading.Event()

    def train_until_halfway(corpus, settings, report, **how):
        def pause(progress):
            report(progress)
            while progress.curve and progress.fraction < 1:  # until `report` raises Stop
                halfway.set()
                tick.wait(0.01)
                report(progress)

        return train(corpus, settings, pause)

    visit("home")  # its picture is trained now, while that is still quick
    monkeypatch.setattr("w2v_core.models.monitor.REPORT_SECONDS", 0)
    monkeypatch.setattr(models, "train", train_until_halfway)
    monkeypatch.setattr(cost, "training", lambda *_: cost.Cost(seconds=60, memory=0))
    page = visit("training", corpus="village", seed=404).press("Train")
    assert halfway.wait(60)
    page.follow("Home").follow("Training")
    assert "Nearest to **king**, so far" in page.text
    assert "Loss, now" in page.text
    assert "left" in page.app.get("progress")[0].proto.text
    page.press("Stop").finish()
    assert "stopped at" in page.text
    assert "Nearest to **king**" in page.text


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "link",
    [
        {"dim": 1, "model": "cbow", "loss": "hierarchical"},
        {"dim": 300, "corpus": "glitters", "loss": "softmax", "negatives": 0},
    ],
    ids=["1-cbow-tree", "300-softmax"],
)
def test_every_view_draws_at_the_extremes(visit, view, link):
    page = visit("training", view=view, epochs=2, **link)
    assert not page.app.error
    assert page.charts or page.app.dataframe


@pytest.mark.parametrize("model", [name for name in MODELS if name not in ("skipgram", "cbow")])
def test_other_models_show_their_run_whichever_view_is_asked_for(visit, model):
    page = visit("training", view="negatives", model=model)
    assert "does not apply" in page.text
    assert "Nearest to **king**" in page.text


def test_a_visitors_two_words_are_enough_and_stay_text(visit):
    page = visit("training", view="cost")
    name = page.workspace.add_corpus(read_text("*a* [b]", tokens="spaces"))
    for view in ("epochs", "negatives", "tables", "step"):
        page.app.query_params = {"corpus": name, "view": view, "epochs": "2"}
        assert page.run().charts
        assert not page.app.error
    assert any(r"**\*a\***" in each.value for each in page.app.markdown)


def test_divergence_names_the_remedy(visit):
    assert "Lower the learning rate" in visit("training", learning_rate=50).text


@pytest.mark.parametrize(("tied", "effect"), [("true", "gets shorter"), ("false", "two tables")])
def test_a_word_that_is_its_own_negative_is_explained(visit, tied, effect):
    model = train(TOY, settings_for(TOY, epochs=1))
    own = [each.inputs[0] in each.rows[1:] for each in Replay(TOY, model).examples(0)]
    page = visit("training", epochs=1, tied=tied, step=1 + own.index(True))
    assert any("its own negative" in c.value and effect in c.value for c in page.app.caption)
    assert "its own negative" not in page.set("step", 1 + own.index(False)).text
