"""Start from, in the commands and on the pages."""

import shlex
from pathlib import Path

import numpy as np
import pytest

from w2v_app.recipes import Recipe, Text, VectorFile
from w2v_app.report.contents import word_report
from w2v_app.report.document import Table
from w2v_core import load_model
from w2v_core.text.tokens import Reading

BRIEF = ("--epochs", 2)


@pytest.fixture
def first(w2v):
    w2v("train", "toy", "-o", "model.w2v", "--model", "cbow", "--dim", 4, *BRIEF)


def test_train_and_info_say_what_the_start_gave(w2v):
    result = w2v.json("train", "toy", "-o", "m.w2v", "--start-from", "reference", *BRIEF)
    start = result["start"]
    assert (result["dim"], start["name"], start["continued"]) == (256, "reference", False)
    assert (start["used"], start["new"], start["left_behind"]) == (8, 0, 29_992)
    assert start["median_moved"] == np.median(list(load_model("m.w2v").moved.values()))
    assert w2v.json("info", "m.w2v")["start"] == start
    assert "Not in this model: 29,992 words" in w2v("info", "m.w2v").out


@pytest.mark.usefixtures("first")
def test_a_model_continues_as_it_is_and_the_command_repeats_it(w2v):
    w2v("train", "toy", "-o", "m.w2v", "--start-from", "model.w2v", "--start-first", 6, *BRIEF)
    model = load_model("m.w2v")
    assert (model.settings.name, model.start.continued, model.start.used) == ("cbow", True, 6)
    file = VectorFile.trained(Text(("toy",), Reading()), model.settings, "model.w2v", model.start)
    w2v(*shlex.split(file.recipe.commands[0])[1:])
    assert np.array_equal(load_model(file.path).vectors.matrix, model.vectors.matrix)


@pytest.mark.usefixtures("first")
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-o m.w2v --dim 100", "has 4 dimensions"),
        ("-o m.w2v --model svd", "means nothing"),
        ("-o model.w2v --force", "also an input"),
    ],
)
def test_refusals(w2v, flags, message):
    before = Path("model.w2v").read_bytes()
    assert message in w2v.refuses("train", "toy", "--start-from", "model.w2v", *flags.split())
    assert Path("model.w2v").read_bytes() == before


def test_neighbors_and_stability_mark_what_is_inherited(w2v):
    run = ("village", "--where", "day<3", "--start-from", "reference", "--epochs", 1, "--window", 1)
    w2v("train", *run, "-o", "m.w2v")
    model, found = load_model("m.w2v"), w2v.json("neighbors", "m.w2v", "king")
    assert "queen" in found["inherited"]
    assert (found["inherited"], found["moved"]) == (model.inherited("king"), model.moved["king"])
    assert w2v("neighbors", "m.w2v", "king").out.count("inherited") == len(found["inherited"])
    checked = w2v.json("stability", *run, "--word", "king", "--runs", 2)["neighbors"]
    assert [each["word"] for each in checked if each["inherited"]] == found["inherited"]
    assert not any(each["inherited"] and each["stable"] for each in checked)
    report = word_report("m", model.vectors, "king", 10, Recipe(), model=model)
    (table,) = (block for block in report.sections[0].blocks if isinstance(block, Table))
    assert table.columns["inherited"].count("yes") == len(found["inherited"])


def test_the_map_marks_what_is_inherited(visit):
    page = visit("explore", view="map", start="reference", epochs=2, word="king")
    table, model = page.app.dataframe[0].value, page.workspace.runs[0].job.value
    marked = set(table["word"][table["inherited"] == "yes"])
    assert marked == set(model.inherited("king")) != set()
    assert f"neighbors of king: {len(marked)} of these 7 words" in page.text
    assert "inherited" not in page.set("of", "common").app.dataframe[0].value
    assert "inherited" not in visit("explore", view="map", corpus="toy").text.lower()


def test_function_words_come_last_among_those_that_moved(w2v):
    w2v("train", "toy", "-o", "m.w2v", "--start-from", "reference", *BRIEF)
    model = load_model("m.w2v")
    *content, one, other = dict(model.most_moved())
    assert {one, other} == {"he", "she"}
    excess = [model.moved[word] - model.usually_moved[word] for word in content]
    assert excess == sorted(excess, reverse=True)


def test_a_start_that_training_left_as_it_was_gets_no_ranking(visit):
    page = visit("explore", start="reference", epochs=1)
    assert "No word has moved" in page.text
    assert "Moved most" not in page.text
    assert (
        "Moved most"
        in visit("explore", start="reference", epochs=40, learning_rate=0.5, subsample=0)
        .finish()
        .text
    )


def test_compare_takes_no_start(w2v):
    assert "--start-from" not in w2v("compare", "--help").out


def test_the_menu_starts_another_run_and_goes_into_the_link(visit):
    page = visit("explore", epochs=2, dim=3)
    page.pick("start", "Reference vectors (Wikipedia)").finish()
    assert page.link["start"] == "reference"
    assert page.app.number_input(key="dim").value == 256
    assert {run.job.value.vectors.dim for run in page.workspace.runs} == {3, 256}


@pytest.mark.usefixtures("first")
def test_an_uploaded_model_is_continued_until_it_is_removed(visit):
    page = visit("explore", vectors="open").upload("mine.w2v", Path("model.w2v").read_bytes())
    name = page.finish().link["vectors"]
    page.app.query_params = {"start": name, "model": "cbow", "code": "1"}
    shown = "\n".join(block.value for block in page.run().finish().app.code)
    assert 'start = named_model("mine.w2v")' in shown
    assert "--start-from mine.w2v" in shown
    next(each for each in page.app.button if name in (each.key or "")).click()
    assert "start" not in page.run().link
    assert "Moved since" not in page.text


@pytest.mark.parametrize(
    ("name", "link", "message"),
    [
        ("training", {"view": "step"}, "does not apply to this view"),
        ("analogies", {"view": "seeds", "seeds": 2}, "does not apply to this view"),
        ("explore", {"model": "glove"}, "does not apply to GloVe"),
        ("explore", {"dim": 3}, "The start has 256 dimensions"),
        ("explore", {"start": "my-0123456789"}, "that are not here"),
        ("explore", {"word": "king"}, "“king” has moved"),
        ("explore", {"view": "why"}, "**Inherited:**"),
        (
            "explore",
            {"view": "map", "of": "list", "mapped": "he she man queen king"},
            "did there",
        ),
        ("training", {"view": "epochs"}, "**Inherited** from the start"),
        ("analogies", {"when": "before"}, "were not random"),
    ],
)
def test_a_page_says_what_becomes_of_the_start(visit, name, link, message):
    assert message in visit(name, **{"start": "reference", "epochs": 2} | link).text
