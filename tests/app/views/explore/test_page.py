"""The Explore page, on the village and on opened vectors."""

import csv
import io
import json
import re

import numpy as np
import pytest

import w2v_core as w2v
from w2v_app import preload
from w2v_app.sources.corpora import load_built_in
from w2v_app.widgets import show

VIEWS = ("near", "why", "meaning", "map", "axes", "length", "trust")
VILLAGE = {"corpus": "village", "epochs": 5}


def quoted(page):
    return "".join(node.proto.body for node in page.app.get("html") if "<small" in node.proto.body)


def words_of(page):
    return page.app.dataframe[0].value["word"].tolist()


@pytest.fixture
def given(tmp_path, monkeypatch):
    """Start the app with some vectors, as `w2v app --vectors` does."""

    def start(save, name):
        save(tmp_path / name)
        monkeypatch.setenv(preload.VECTORS_VARIABLE, str(tmp_path / name))

    return start


@pytest.mark.parametrize("view", VIEWS)
def test_the_toy_gets_a_result_with_no_click(visit, view):
    page = visit("explore", view=view, corpus="toy").finish()
    assert not page.app.error
    assert page.charts or quoted(page)
    assert page.links["the village"][1]["corpus"] == "village"


def test_searching_moves_the_focus_only_to_real_words(visit):
    page = visit("explore", **VILLAGE).set("search", "Mare")
    assert "Nearest to mare" in page.text
    assert ">mare</mark>" in quoted(page)
    assert page.links["Training"][1]["word"] == "Mare"

    page.set("search", "prin")
    assert "“prin” is not in the vocabulary" in page.text
    assert "Nearest to mare" in page.text
    page.set("suggestions", "princess")
    assert (page.link["word"], page.app.text_input("search").value) == ("princess", "princess")


def test_a_link_to_an_unknown_word_says_so_and_still_draws(visit):
    page = visit("explore", word="**zebra**", **VILLAGE)
    assert "never seen in the text. Showing **king**" in page.text
    assert page.charts


def test_why_shows_contexts_and_their_sentences(visit):
    page = visit("explore", view="why", other="queen", **VILLAGE).set("beside", "castle")
    assert "king and queen: cosine" in page.text
    assert "he" in page.app.dataframe[1].value["context"].tolist()
    assert quoted(page).count("castle") == quoted(page).count("<mark") > 2


def test_maps_of_a_typed_list_and_of_common_words(visit):
    page = visit("explore", view="map", of="list", **VILLAGE)
    assert "at least 3 words" in page.text
    page.app.query_params["mapped"] = "cow,king;hen"
    assert sorted(words_of(page.run())) == ["cow", "hen", "king"]
    page.set("mapped", "King, queen\nzebra hen cow")
    assert sorted(words_of(page)) == ["cow", "hen", "king", "queen"]
    assert "for lack of a vector: zebra" in page.text
    page = visit(
        "explore", view="map", of="common", size=20, by="tsne", space=3, **VILLAGE
    ).finish()
    assert json.loads(page.charts[0].proto.spec)["data"][-1]["type"] == "scatter3d"
    assert len(words_of(page)) == 20
    assert "the" not in words_of(page)


def test_two_axes(visit):
    page = visit(
        "explore", view="axes", up="man/boy", placed="cow bull bullock", corpus="village"
    ).finish()
    places = page.app.dataframe[0].value.set_index("word")
    assert list(places) == ["he–she", "man–boy"]
    assert (places.loc["cow"] > places.loc["bull"])["he–she"]
    assert (places.loc["bullock"] > places.loc["bull"])["man–boy"]


def test_one_set_of_runs_checks_every_word_as_the_core_does(visit):
    page = visit("explore", view="trust", corpus="village", model="svd", dim=8, runs=3).finish()
    corpus = load_built_in("village")
    for word in ("king", "trots"):
        found = w2v.stability(corpus, word, w2v.recommended(corpus, "svd", dim=8), 3)
        assert found.verdict in page.set("search", word).text
        assert page.app.dataframe[0].value["mean"].tolist() == [n.mean for n in found.neighbors]


def test_the_unit_is_in_the_link_the_code_and_the_report(visit, tmp_path, monkeypatch):
    village, offered = load_built_in("village"), {}
    rows = (f'w{n // 150},"{village.sentence(n)}"\n' for n in range(1800))
    (path := tmp_path / "weeks.csv").write_text("week,text\n" + "".join(rows))
    monkeypatch.setenv(preload.CORPUS_VARIABLE, str(path))
    monkeypatch.setattr(show, "download", lambda _, name, make, **how: offered.update({name: make}))
    page = visit("explore", view="trust", word="king", model="svd", dim=8, runs=2, code=1).finish()
    assert "whether its documents hang together" in page.text
    toy = visit("explore", view="trust", corpus="toy", runs=2, code=1).finish()
    assert "bootstrap_units" in toy.text
    assert "design_effect" not in toy.text
    page.pick("unit", "All with the same week").finish()
    assert "whether its documents hang together" not in page.text
    assert page.link["unit"] == "week"
    assert "redrew the 12 groups of documents with the same week" in page.text
    assert re.search("unit=.week.", "".join(block.value for block in page.app.code))
    report = offered["king-report.html"]().decode()
    assert "--runs 2 --unit week" in report
    assert "retrained the model on 2 bootstrap resamples" in report


def test_slow_runs_wait_for_their_button_and_can_be_stopped(visit):
    page = visit("explore", view="trust", runs=200, **VILLAGE)
    assert not page.charts
    page.press("Retrain 200 times").press("Stop").finish()
    assert "Stopped at" in page.text
    assert not page.charts


@pytest.mark.parametrize("view", VIEWS)
def test_a_file_of_vectors_gets_all_that_needs_no_text(visit, given, view):
    words = ["<i>x</i>", "*y*", "1", *(f"w{number}" for number in range(40))]
    vectors = w2v.Vectors(words, np.random.default_rng(0).normal(size=(43, 5)))
    given(lambda path: w2v.save_vectors(vectors, path), "plain.txt")
    page = visit("explore", view=view, word="*y*")
    assert not page.app.error
    assert not quoted(page)
    assert bool(page.charts) == (view not in ("why", "meaning", "trust"))
    assert page.charts or "needs the text that made these vectors" in page.text


@pytest.mark.parametrize("documents", [20, 19])
def test_an_opened_model_quotes_only_the_very_text_that_made_it(visit, given, documents):
    corpus = load_built_in("village").select(range(documents))  # named "village" either way
    given(w2v.train(corpus, w2v.SVD(dim=5)).save, "village.w2v")
    assert bool(quoted(visit("explore"))) == (documents == 20)


def test_a_sentence_stays_text(visit, tmp_path, monkeypatch):
    (path := tmp_path / "a.txt").write_text("Cats <cheese src=x> chase mice.\nDogs chase cats.\n")
    monkeypatch.setenv(preload.CORPUS_VARIABLE, str(path))
    assert "&lt;cheese src=x&gt;" in quoted(visit("explore", word="chase").finish())


def test_the_csv_has_every_sentence_though_the_page_shows_a_few(visit, monkeypatch):
    offered = {}
    monkeypatch.setattr(
        show, "download", lambda label, name, make, **_: offered.update({name: (label, make)})
    )
    page = visit("explore", word="mare", **VILLAGE)
    corpus = load_built_in("village")
    written = map(corpus.sentence, range(corpus.n_sentences))
    wanted = [text for text in written if re.search(r"\bmare\b", text, re.IGNORECASE)]
    label, make = offered["sentences.csv"]
    rows = csv.DictReader(io.StringIO(make().decode("utf-8-sig")))
    assert [row["sentence"] for row in rows] == wanted
    assert label == f"CSV of all {len(wanted)}"
    assert quoted(page).count("<mark") == 6
    assert "mare-report.html" in offered
    assert page.links["Did its use change?"][1].items() >= {("view", "corpora"), ("word", "mare")}


def test_words_that_share_no_context_both_get_sentences(visit):
    page = visit("explore", view="why", corpus="toy", word="king", other="he")
    assert "share **no** context" in page.text
    assert "No such sentence" not in page.text
    assert page.charts


def test_nobody_is_asked_to_upload_wikipedia(visit):
    page = visit("explore", view="why", vectors="reference")
    assert "does not come with the app" in page.text
    assert "Add the text" not in page.links


def test_why_says_when_fasttext_gives_two_words_the_same_piece(visit):
    link = {"view": "why", "model": "fasttext", "epochs": 2, "word": "man", "other": "woman"}
    assert "from the piece “…man”" in visit("explore", **link).text


def test_rare_neighbors_are_named_and_can_be_brought_back(visit, given):
    rows = (f"w{at},{3 if at == 1 else 20},1.5,{at / 100 + 0.005}" for at in range(300))
    given(lambda path: path.write_text("\n".join(["word,count,d1,d2", *rows])), "counted.csv")
    page = visit("explore", word="w0").finish()
    assert words_of(page)[:2] == ["w2", "w3"]
    assert "too rare to trust" in page.text
    page.set("rare", True)
    assert words_of(page)[:2] == ["w1", "w2"]
    assert "too rare to trust" not in page.text
    assert "rare" in page.links["Training"][1]
