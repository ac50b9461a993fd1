"""The Compare page, and the reports that pages offer."""

import json
import shlex

import pytest

from w2v_app.report.document import Table
from w2v_app.sources import village
from w2v_app.sources.origins import Origin
from w2v_app.widgets import downloads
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


def test_it_opens_on_two_seeds_and_calls_their_difference_noise(visit):
    page = visit("compare")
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


def test_a_split_of_one_kind_of_text_finds_nothing(visit, offered, w2v):
    page = visit("compare", view="corpora", corpus="village", where="day>2", word="king", **QUICK)
    (found,) = run_recipe(w2v, offered[-1]())
    assert f"None of {found['tested']} words changed" in page.text
    assert f"no finding. It moves {found['stages'][1]['move']['distance']:.2f}" in page.text
    assert "one side is empty" in page.set("split", "day<0").text


def test_two_pasted_texts(visit, offered, w2v, tmp_path):
    days, page = village.documents(), visit("compare", view="corpora", corpus="toy")
    assert "no documents with columns" in page.text
    later = "\n".join(days[10:]).replace("queen", "@").replace("barn", "queen").replace("@", "barn")
    texts = {"pasted.txt": "\n".join(days[:10]), "pasted-b.txt": later}
    first, _ = (page.workspace.add_corpus(Origin(text=text).read()) for text in texts.values())
    page.app.query_params.update(corpus=first, model="svd", dim="16")
    assert "Changed. It moves" in page.run().text
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    (found,) = run_recipe(w2v, offered[-1]())
    table = page.app.dataframe[0].value
    assert set(table["word"][:2]) == {"queen", "barn"}
    assert table["score"].tolist() == [round(move["score"], 2) for move in found["changed"]]


def test_a_tables_groups_are_offered_in_menus(visit, offered, w2v, tmp_path):
    ages = ["<30"] * 8 + ["30 and over"] * 7 + ["unknown"] * 5
    rows = [
        f"{number},{age},{' '.join(text.split())}"
        for number, (age, text) in enumerate(zip(ages, village.documents(), strict=True))
    ]
    data = "\n".join(["id,group,text", *rows, rows[0]]).encode()
    (tmp_path / "people.csv").write_bytes(data)
    page = visit("compare", view="corpora", corpus="toy")
    name = page.workspace.add_corpus(Origin(files=(Upload("people.csv", data),)).read())
    page.app.query_params.update(corpus=name, model="svd", dim="16")
    assert page.run().app.selectbox(key="by").value == "group"
    assert page.app.selectbox(key="split").options == ["<30 (9)", "30 and over (7)", "unknown (5)"]
    assert "Found 1 copied document," in page.text

    young, old = (page.app.selectbox(key=key).value for key in ("split", "against"))
    assert page.set("split", old).app.selectbox(key="against").value == young
    (found,) = run_recipe(w2v, offered[-1]())
    assert found["sides"] == [old, young]
    assert f"of {found['tested']} words changed" in page.text
    assert page.set("by", "(condition)").app.text_input(key="split").value == old
    assert "id<10" in page.set("against", "").set("split", "id<10").text


def test_a_word_over_periods(visit, offered, w2v):
    page = visit("compare", view="periods", corpus="village", period_count=3, word="he", **QUICK)
    assert "Within chance" in page.text
    (found,) = run_recipe(w2v, report := offered[-1]())
    assert page.app.dataframe[0].value["uses"].tolist() == [
        each["uses"] for each in found["stages"]
    ]
    assert b"Did its use change?" in report.html()
    assert "no column of years" in visit("compare", view="periods", corpus="toy").text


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


def test_a_period_that_could_not_be_tested_is_named_with_the_reason(visit, offered):
    link = {"corpus": "village", "word": "father", "test_count": 28, **QUICK}
    page = visit("compare", view="periods", **link).finish()
    table = page.app.dataframe[0].value
    rare = ", ".join(table["period"][table["verdict"] == "not tested"])
    said = f"could not be tested in {rare}: a test needs 28 uses"
    assert said in page.text
    assert said in offered[-1]().html().decode()
