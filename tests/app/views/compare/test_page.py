"""The Compare page, and the reports that pages offer."""

import json
import shlex

import pytest
import streamlit as st

from w2v_app import link_format
from w2v_app.report.document import Table
from w2v_app.session import link
from w2v_app.sources import village
from w2v_app.sources.origins import Origin
from w2v_app.views.compare import run
from w2v_app.widgets import downloads, show
from w2v_core.errors import quoted
from w2v_core.files.streams import Upload

QUICK = {"model": "svd", "dim": 16}


@pytest.fixture
def offered(monkeypatch):
    """The reports on offer, as functions that make them."""
    makers = []
    monkeypatch.setattr(downloads, "report", lambda name, make: makers.append(make))
    return makers


def run_recipe(w2v, report):
    """The JSON of each of the report's commands."""
    lines = map(shlex.split, report.recipe.commands)
    return [json.loads(w2v(verb, "--json", *rest).out) for _, verb, *rest in lines]


def test_a_corpus_opens_on_two_seeds_and_calls_their_difference_noise(visit):
    page = visit("compare", corpus="toy")
    assert len(page.charts) == 2
    assert "every difference here is noise" in page.text
    assert "Showing" in page.set("word", "emperor").text


def test_other_settings_are_shown_beside_another_seed(visit, offered, w2v):
    page = visit("compare", corpus="village", word="king", **QUICK).set("b_dim", 4)
    assert page.link["b_dim"] == "4"
    assert "with itself under another seed" in page.text
    *_, found, baseline = run_recipe(w2v, offered[-1]())
    assert found["overlap"] < baseline["overlap"]
    assert f"share {found['overlap']:.0%} of their neighbors" in page.text
    assert f"shares {baseline['overlap']:.0%} with itself" in page.text


def add(page, origin):
    page.app.query_params.update(corpus=page.workspace.add_corpus(origin.read()), dim="16")
    return page.run()


@pytest.fixture
def letters(visit, tmp_path):
    """The page on a table in which the young swap two words. Each author wrote two rows."""
    ages = ["<30"] * 16 + ["30, or over"] * 14 + ["unknown"] * 10
    days = [day.split("\n") for day in village.documents()]
    texts = [" ".join(half) for day in days for half in (day[::2], day[1::2])]
    rows = [
        f'{number},"{age}",author {chr(97 + number // 2)},{swapped(text) if age == "<30" else text}'
        for number, (age, text) in enumerate(zip(ages, texts, strict=True))
    ]
    data = "\n".join(["id,group,author,text", *rows, rows[0]]).encode()
    (tmp_path / "people.csv").write_bytes(data)
    page = visit("compare", view="corpora", corpus="toy")
    return add(page, Origin(files=(Upload("people.csv", data),)))


@pytest.fixture
def clicks(monkeypatch):
    """`clicks(page, name, …)` clicks in the chart or the table of that name."""
    callbacks = {}

    def keeping(draw):
        def kept(what, name, on_click=None, **how):
            callbacks[name] = on_click
            draw(what, name, on_click, **how)

        return kept

    def click(page, name, *clicked):
        page.run()
        with monkeypatch.context() as patch:
            patch.setattr(link, "write", (changes := {}).update)
            patch.setattr(st, "toast", lambda text: None)
            callbacks[name](*clicked)
        page.app.query_params = link_format.changed(page.link, changes)
        return page.run()

    monkeypatch.setattr(show, "chart", keeping(show.chart))
    monkeypatch.setattr(show, "table", keeping(show.table))
    return click


def swapped(text):
    return text.replace("queen", "@").replace("barn", "queen").replace("@", "barn")


def table(page, name):
    return next(each.value for each in page.app.dataframe if f"table-{name}-0" in each.proto.id)


def counts(page):
    return next(each.value for each in page.app.dataframe if "per million" in each.value)


def test_a_split_of_one_kind_of_text_finds_nothing(visit, offered, w2v):
    page = visit("compare", view="corpora", corpus="village", where="day>2", word="queen")
    assert page.app.selectbox(key="model").value == "svd"
    (found,) = run_recipe(w2v, offered[-1]())
    assert f"None of {found['tested']} words is shown to differ" in page.text
    assert "No difference is shown in how “queen” is used" in page.text
    assert f"may be as large as {found['named'][0]['high']:.3f}" in page.text
    assert len(table(page.set("show", "scan"), "unchanged")) == found["tested"]
    assert "one side is empty" in page.set("split", "day<0").text


def test_two_pasted_texts(visit, offered, w2v, tmp_path):
    days, page = village.documents(), visit("compare", view="corpora", corpus="toy")
    assert "no documents with columns" in page.text
    texts = {"pasted.txt": "\n".join(days[:10]), "pasted-b.txt": swapped("\n".join(days[10:]))}
    page.workspace.add_corpus(Origin(text=texts["pasted-b.txt"]).read())
    assert "It is used differently (q = " in add(page, Origin(text=texts["pasted.txt"])).text
    assert page.app.selectbox(key="unit").options[0] == "block (found by itself)"
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    (found,) = run_recipe(w2v, offered[-1]())
    listed = table(page, "differ")
    assert set(listed["word"][:2]) == {"queen", "barn"}
    scores = [each["score"] for each in found["changed"]]
    assert listed["score"].tolist() == pytest.approx(scores, abs=1e-3)


def test_a_tables_groups_are_offered_in_menus(letters, offered, w2v):
    page = letters
    assert page.app.selectbox(key="by").value == "group"
    sizes = ["<30 (17)", "30, or over (14)", "unknown (10)"]
    assert page.app.selectbox(key="split").options == sizes
    assert "Found 1 copied document," in page.text

    young, old = (page.app.selectbox(key=key).value for key in ("split", "against"))
    assert page.set("split", old).app.selectbox(key="against").value == young
    (found,) = run_recipe(w2v, offered[-1]())
    assert found["sides"] == [old, young]
    assert f"of {found['tested']} words are used differently" in page.text
    assert page.set("by", "(condition)").app.text_input(key="split").value == old
    assert "id<10" in page.set("against", "").set("split", "id<10").text


def test_several_groups(letters, offered, w2v):
    page = letters.set("against", "(several)").set("word", "queen")
    assert len(counts(page)) == 3
    page.set("groups", ["30, or over", "unknown"])
    assert page.link["groups"] == '"30, or over",unknown'
    (found,) = run_recipe(w2v, offered[-1]())
    assert counts(page)["side"].tolist() == found["sides"]
    assert "No difference is shown" in page.text
    assert "**groups** are left out" not in page.set("by", "(condition)").text
    page.set("by", "group").set("against", "(several)")
    assert "Choose two groups or more" in page.set("groups", []).text
    assert "“queen” is used differently" in page.press("Two sides").text


def test_groups_of_a_column_that_has_none_are_not_dropped_in_silence(visit):
    page = visit("compare", view="corpora", corpus="village", by="day", groups="1,2", **QUICK)
    assert "**groups** are left out" in page.text


def test_the_unit_is_found_and_can_be_changed(letters):
    assert letters.app.selectbox(key="unit").options[0] == "author (found by itself)"
    assert "The unit is the author: 8 in" in letters.text
    assert "with the same author hang together" in letters.text
    assert "The unit is the document: 16 in" in letters.set("unit", "document").text
    assert "Left alone, it would be the author" in letters.text
    assert "one unit cannot show" in letters.set("unit", "group").text
    assert letters.set("unit", "").charts


def test_named_words_are_corrected_for_each_other_and_need_no_new_run(
    letters, offered, w2v, monkeypatch
):
    monkeypatch.setattr(run, "compare", lambda *_: pytest.fail("It ran again."))
    page = letters.set("word", "queen; stall*; old king; cow, zebra")
    assert page.link["word"] == "queen"
    (found,) = run_recipe(w2v, report := offered[-1]())
    listed = table(page, "named")
    assert listed["word"].tolist() == [each["word"] for each in found["named"]]
    assert listed["p"].tolist() == pytest.approx([each["p"] for each in found["named"]], rel=0.01)
    assert listed["p"].min() == pytest.approx(4 * listed["p alone"].min(), rel=0.01)
    assert "corrected for these 4 words only" in page.text
    assert set(listed["differs"]) == {"yes", "not shown"}
    assert f"leans to: {', '.join(found['named'][0]['leaning'][0])}" in page.text
    assert f"Not in the text: {quoted('zebra')}" in page.press("cow, zebra").text
    page.follow("Explore").follow("Compare")
    assert len(table(page, "named")) == 4
    assert b"Named words" in report.html()
    assert any("Holm" in block.value for block in page.app.code)


def test_a_misspelled_word_gets_suggestions_and_the_rest_are_tested(letters):
    page = letters.set("word", "qeen; king; ki?g; ,")
    assert "Did you mean queen" in page.text
    assert "a star stands for any letters" in page.text
    assert "“king”" in page.text
    assert "All words." in page.text
    assert table(page.press("Test queen"), "named")["word"].tolist() == ["queen", "king"]


def test_a_word_picked_from_the_scan_does_not_pass_for_a_named_one(letters, clicks, offered):
    page = clicks(
        letters.set("word", "king").set("show", "scan"), "differ", {"word": "barn"}, "word"
    )
    assert (page.link["word"], page.app.text_input(key="word").value) == ("barn", "king")
    (q,) = table(page, "differ").query("word == 'barn'")["q"]
    assert f"It is used differently (q = {q:.2g})" in page.text
    assert "not chosen beforehand" in page.text
    assert "barn" not in offered[-1]().recipe.commands[0]
    assert "“queen”, from the scan" in clicks(page, "scan", {"customdata": "queen"}).text

    page.follow("Explore").follow("Compare")
    assert page.app.text_input(key="word").value == "king"
    assert "“queen”, from the scan" in page.text
    assert "“queen” is used differently" not in page.text
    assert "“barn” is used differently" in page.set("word", "barn").text


def test_a_dot_and_the_menu_show_the_same_sentence(letters, clicks):
    def html(page):
        return [each.proto.body for each in page.app.get("html")]

    first, by_menu = html(letters.set("word", "queen")), html(letters.set("named_use", "8"))
    assert first != by_menu
    assert html(clicks(letters, "named-uses", {"customdata": 0})) == first
    assert html(clicks(letters, "named-uses", {"customdata": 7})) == by_menu


def test_only_settings_that_are_used_are_shown(visit):
    page = visit("compare", view="corpora", corpus="village", model="fasttext", epochs=1, dim=8)
    drawn = {getattr(node, "key", None) for node in page.app.sidebar}
    assert {"epochs", "test_count"} <= drawn
    assert run.SPELLING
    assert not drawn & run.SPELLING


@pytest.mark.parametrize(
    ("cut", "sides"), [({"period_count": 3}, 3), ({"breaks": "5,9,15"}, 4), ({"cut": "along"}, 2)]
)
def test_a_word_over_periods(visit, offered, w2v, cut, sides):
    page = visit("compare", view="periods", corpus="village", word="he", **QUICK, **cut).finish()
    (found,) = run_recipe(w2v, offered[-1]())
    assert counts(page)["side"].tolist() == found["sides"]
    assert len(found["sides"]) == sides
    assert f"Effect {found['named'][0]['effect']:.3f}" in page.text
    assert ("Distance from the start" in page.charts[0].proto.spec) == (sides > 2)


def test_breaks_are_chosen_from_a_menu(visit):
    page = visit("compare", view="periods", corpus="village", **QUICK).set("cut", "breaks").finish()
    assert "in 1–10" in page.text
    assert "in 6–20" in page.set("breaks", ["6"]).text
    assert "Choose at least one day" in page.set("breaks", []).text
    page.app.query_params["breaks"] = "99"
    assert "a period has no document" in page.run().text
    assert "no column of years" in visit("compare", view="periods", corpus="toy").text


def test_too_little_text_is_said_plainly(visit):
    page = visit("compare", view="corpora", corpus="village", split="day<3", word="father", **QUICK)
    assert "There is too little text to tell" in page.set("unit", "document").text
    assert counts(page)["tested"].tolist() == ["no", "yes"]
    assert "No use of “*” has another word" in page.set("word", "*").text
    assert "too little text to compare" in page.set("test_count", 5000).text


def test_explores_report_and_its_commands(visit, offered, w2v):
    page = visit("explore", view="trust", corpus="village", word="King", runs=3, **QUICK).finish()
    report = offered[-1]()
    _, near, stable = run_recipe(w2v, report)
    neighbors, stability = (
        next(block for block in section.blocks if isinstance(block, Table)).columns
        for section in report.sections[:2]
    )
    assert neighbors["neighbor"] == [word for word, _ in near["neighbors"]]
    assert neighbors["cosine"] == [round(cosine, 3) for _, cosine in near["neighbors"]]
    assert stability["mean"] == [round(each["mean"], 3) for each in stable["neighbors"]]
    assert "In the text" in report.html().decode()
    assert "stable" in page.text
