"""Every view of This vs real that has no test file of its own."""

import json
import re

import numpy as np
import pytest

from w2v_app.views.real.all_models import train_each
from w2v_app.views.real.senses import EXAMPLES, find_cues, in_context, senses
from w2v_core import SVD, SkipGram, Vectors, read_corpus
from w2v_core.errors import Stop
from w2v_core.io.documents.read import read_text
from w2v_core.models.train import MODELS

SUCCESSORS = [{"view": name, "model": name} for name in ("glove", "fasttext", "svd")]
VIEWS = [("training", link) for link in [*SUCCESSORS, {"view": "bridge"}]]
VIEWS += [("real", {"view": view}) for view in ("ladder", "question", "models", "senses")]
SMALL = {"min_count": 1, "subsample": 0}


def traces(page, place=0):
    return json.loads(page.charts[place].proto.spec)["data"]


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


def test_the_same_question_goes_on_past_vectors_that_lack_a_word(visit):
    page = visit("real", view="question", corpus="village", epochs=3)
    assert traces(page)[0]["customdata"][0] == "queen"
    asked = len(page.charts)
    assert len(page.set("sum", "prince").charts) == asked - 1
    assert "“prince” is not in the vocabulary" in page.text
    assert "**apple**" in page.set("example", "apple").text


def test_all_the_models_stand_side_by_side(visit):
    page = visit("real", view="models")
    titles = [kind.title for kind in MODELS.values()]
    neighbors, scores = (each.value for each in page.app.dataframe)
    assert scores["model"].tolist() == neighbors.columns.tolist() == titles
    assert set(scores["questions asked"]) == {"3 of 3"}
    assert "do not cover" in page.set("questions", "built-in").text
    assert page.set("word", "kingg").app.dataframe[0].value.columns.tolist() == ["fastText"]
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
    assert "no word here" in page.set("sentence_1", "the bank").text


def test_another_word_gets_cues_and_sentences_of_its_own(visit):
    page = visit("real", view="senses", cue_1="loan", sentence_1="a bank loan", sentence_2="a bank")

    def boxes():
        names = ("cue_1", "cue_2", "sentence_1", "sentence_2")
        return [page.app.text_input(key=name).value for name in names]

    page.set("cue_2", "shore")
    assert boxes() == ["loan", "shore", "a bank loan", "bank shore"]
    page.set("term", "rock")
    assert boxes() == [*EXAMPLES["rock"], *EXAMPLES["rock"].values()]


def test_a_word_made_of_two_senses_is_taken_apart_again():
    rows = {
        "bank": [3, 2, 0, 0],
        "money": [1, 0, 0, 0],
        "loan": [1, 0, 0.5, 0],
        "cash": [1, 0, 0, 0.6],
        "river": [0, 1, 0, 0],
        "shore": [0, 1, -0.5, 0],
    }
    vectors = Vectors(list(rows), list(rows.values()))
    assert find_cues(vectors, "bank") == ("money", "river")
    found = senses(vectors, "bank", "money", "river")
    assert found.to_cues == pytest.approx(np.array([3, 2]) / 13**0.5)
    assert found.bridges
    assert found.sides == (["loan", "cash"], ["shore"])
    assert found.nearest == (["money", "loan", "cash"], ["river", "shore"])
    assert not senses(vectors, "river", "money", "loan").bridges
    for cue, near in (("river", "shore"), ("money", "loan")):
        moved, attention = in_context(vectors, "bank", ["the", cue, "bank", "cash"], {"cash"})
        assert attention == [(cue, 1)]
        assert vectors.nearest(moved, 1, without=["bank", cue])[0][0] == near


def test_one_models_refusal_does_not_end_the_lineup_but_stop_does():
    corpus = read_corpus(["a b c", "b c d"])
    lineup = [SVD(dim=9, **SMALL), SkipGram(dim=9, **SMALL)]
    (trained,), refusals = train_each(corpus, lineup)
    assert (trained.settings, len(trained.vectors)) == (lineup[1], 4)
    assert "cannot give 9 dimensions" in refusals[SVD.title]

    def stop(_):
        raise Stop

    with pytest.raises(Stop):
        train_each(corpus, lineup[1:], stop)
