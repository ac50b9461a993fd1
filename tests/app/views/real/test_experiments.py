"""The experiments of This vs real, and the successors' views on the Training page."""

import json
import re
from dataclasses import asdict

import pytest

from w2v_app.sources import ladder
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.sources.questions import load_questions
from w2v_core import SkipGram, train
from w2v_core.evaluate.scoring import score_analogies
from w2v_core.io.documents.read import read_text
from w2v_core.models.train import MODELS

SUCCESSORS = [{"view": name, "model": name} for name in ("glove", "fasttext", "svd")]
VIEWS = [("training", link) for link in [*SUCCESSORS, {"view": "bridge"}]]
VIEWS += [("real", {"view": view}) for view in ("ladder", "question", "models", "senses")]


def traces(page, place=0):
    return json.loads(page.charts[place].proto.spec)["data"]


def click(page, key):
    page.app.button(key=key).click()
    return page.run()


@pytest.mark.parametrize(("name", "link"), VIEWS, ids=[link["view"] for _, link in VIEWS])
def test_every_view_opens_on_a_chart_and_keeps_a_visitors_words_as_text(visit, name, link):
    page = visit(name, **link)
    assert page.charts
    assert not page.app.error
    own = page.workspace.add_corpus(read_text("*a* <b> $c$\n<b> *a* d", tokens="spaces"))
    page.app.query_params = link | {"corpus": own, "epochs": "2", "dim": "2", "sum": "*a*"}
    assert page.run().charts
    assert not page.app.error
    assert not any("*a*" in each.value for each in page.app.markdown)


def test_the_recording_is_of_the_ladder_as_it_stands():
    rungs = ladder.load_recording().rungs
    assert {name: rung.settings for name, rung in rungs.items()} == {
        name: ladder.recipe(name) for name in ladder.RUNGS
    }
    toy, *lower, top = rungs.values()
    assert SkipGram(**toy.settings) == settings_for(load_built_in("toy"))
    assert SkipGram(**top.settings) == SkipGram(seed=top.settings["seed"])
    assert {(rung.tokens, rung.asked) for rung in lower} == {(lower[0].tokens, top.asked)}
    assert top.tokens > lower[0].tokens


def test_the_script_records_what_training_gives(repository, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(repository)
    from scripts.record_ladder import record

    monkeypatch.setattr(ladder, "RUNGS", {n: ladder.RUNGS[n] for n in ("toy", "corpus", "text")})
    village, questions = load_built_in("village"), load_questions("village")
    recording = record(village, 900, questions, ["king", "paris"], "The village")
    _, part, whole = recording.rungs.values()
    assert 900 <= part.tokens < 910
    assert 0 < part.asked == whole.asked < recording.total  # the part lacks some of the words
    vectors = train(village, SkipGram(**whole.settings)).vectors
    assert whole.neighbors == {"king": [word for word, _ in vectors.neighbors("king", 6)]}
    assert whole.right <= score_analogies(vectors, questions.questions).right
    (tmp_path / "ladder.json").write_text(json.dumps(asdict(recording)))
    assert ladder.load_recording(tmp_path / "ladder.json") == recording


def test_the_ladder_shows_the_recording_and_names_every_change(visit):
    page, rungs = visit("real"), ladder.load_recording().rungs
    assert traces(page)[0]["x"] == [rung.accuracy for rung in rungs.values()][1:]
    assert "epochs 80 → 5, min count 1 → 5" in page.text
    assert ", ".join(rungs["text"].neighbors["music"]) in page.set("follow", "music").text


def test_a_rung_puts_its_settings_in_the_sidebar_and_is_tried(visit):
    page = click(visit("real", model="glove", x_max=3), "rung-tables").finish()
    assert (page.link["corpus"], page.link["tied"]) == ("village", "0")
    assert not {"model", "x_max", "min_count"} & page.link.keys()
    sidebar = {name: page.app.number_input(key=name).value for name in ("dim", "window", "epochs")}
    assert sidebar == {"dim": 100, "window": 1, "epochs": 5}
    assert page.text.count("village questions right") == 1
    assert click(page, "rung-window").finish().text.count("village questions right") == 2
    assert "but for your dimensions 9" in page.set("dim", 9).text


def test_a_rung_keeps_the_chosen_corpus(visit):
    page = click(visit("real", corpus="glitters"), "rung-rate")
    assert page.link["corpus"] == "glitters"
    assert "do not cover its words" in page.text


def test_the_same_question_goes_on_past_vectors_that_lack_a_word(visit):
    page = visit("real", view="question", corpus="village", epochs=3)
    assert traces(page)[0]["customdata"][0] == "queen"
    asked = len(page.charts)
    assert len(page.set("sum", "prince").charts) == asked - 1
    assert "“prince” is not in the vocabulary" in page.text


def test_all_the_models_stand_side_by_side(visit):
    page = visit("real", view="models")
    titles = [kind.title for kind in MODELS.values()]
    scores, neighbors = (each.value for each in page.app.dataframe)
    assert scores["model"].tolist() == neighbors.columns.tolist() == titles
    assert set(scores["questions asked"]) == {"3 of 3"}
    assert "do not cover" in page.set("questions", "built-in").text
    assert page.set("word", "kingg").app.dataframe[1].value.columns.tolist() == ["fastText"]
    assert "PPMI-SVD** is left out" in page.set("dim", 9).text
    assert "Why logarithms" in page.follow("GloVe").text


def test_bank_stands_between_its_senses_and_a_sentence_moves_it(visit):
    page = visit("real", view="senses", corpus="village", epochs=1000)
    page.press("See bank in the reference vectors")
    assert "one vector serves both" in page.text
    assert re.search(r"CC BY-SA.*analogies:\*\* \d\d\.\d% right", page.text, re.DOTALL)
    to_money, to_river, _ = traces(page)
    assert to_money["x"][1] > to_money["x"][0]
    assert to_river["y"][1] > to_river["y"][0]
    assert "No word here" in page.set("sentence_1", "the bank").text


def test_fasttext_takes_a_misspelling_apart(visit):
    page = visit("training", view="fasttext", model="fasttext", spelling="Queenn")
    assert "**10 of its 18** n-grams" in page.text
    assert traces(page, 1)[0]["customdata"][0] == "queen"
    assert "Its own row gives" in page.set("spelling", "queen").text
    assert "Nor has fastText" in page.set("spelling", "xyzzy").text
    assert "1 to 40 letters" in page.set("spelling", "x" * 41).text


def test_svds_buttons_set_the_sidebar_and_change_the_charts(visit):
    page = visit("training", view="svd", model="svd")
    assert "keeps **16** of the 16" in page.text
    page.press("k = 5").press("p = 0")
    assert page.app.number_input(key="shift").value == 5
    assert "keeps **16**" not in page.text


def test_the_bridge_offers_room_and_the_fit_improves(visit):
    page = visit("training", view="bridge")
    cramped = float(page.app.metric[1].value)
    assert float(page.press("Two tables, 8 dimensions").app.metric[1].value) < cramped
