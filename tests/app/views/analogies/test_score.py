import json

import numpy as np

from w2v_app.views.analogies.score import query_of, relation_scores
from w2v_core.evaluate.scoring import Question, score_every_way
from w2v_core.vectors import Vectors

SQUARE = Vectors(["king", "man", "woman", "<b>queen"], [[0, 3], [-2, 0], [0, -1], [5, 0]])


def vectors_of(words, dim=5, **more):
    words = words.split()
    return Vectors(words, np.random.default_rng(0).normal(size=(len(words), dim)), **more)


def test_the_toy_is_scored_on_its_own_questions_and_not_on_others(visit):
    page = visit("analogies", view="score")
    assert "3 of 3 right" in page.text
    chart = json.loads(page.charts[0].proto.spec)
    assert (chart["data"][0]["customdata"][0], chart["data"][0]["x"][0]) == (0, 1)
    titles = chart["layout"]["yaxis"]["ticktext"]
    assert titles == ["Add (3CosAdd)", "Multiply (3CosMul)", "Inputs allowed", "Nearest neighbor"]
    page.set("questions", "built-in")
    assert "Model-written" in page.text
    assert "do not cover these vectors' words" in page.text
    assert not page.charts


def test_a_visitors_own_questions_with_their_failures(visit):
    page = visit("analogies", view="score", questions="own")
    assert "four words" in page.text
    lines = ": *sound*\nMan King Woman Queen\n: unsound\nman king woman works\nhe she it they\noops"
    page.upload("mine.txt", lines.encode("utf-16"))
    assert "1 of 2 right" in page.text
    assert "coverage 66.7%" in page.text
    assert "Left out line 6" in page.text
    relations, failures = (table.value for table in page.app.dataframe)
    assert relations[["coverage", "3CosAdd"]].values.tolist() == [[1, 1], [0.5, 0]]
    assert failures.values.tolist() == [["woman", "man", "king", "works", "queen", "unsound"]]
    assert "None, of 1 asked" in page.set("relation", "1").text

    page.upload("prose.txt", b"no questions here")
    assert "None of its lines holds four words" in page.text
    assert "1 of 2 right" in page.text


def test_a_question_is_respelled_in_the_vocabularys_case():
    vectors = vectors_of("athens greece Oslo NORWAY")
    query = query_of(vectors, Question("capitals", "Athens", "Greece", "oslo", "Norway"))
    assert (query.expression, query.expected) == ("Oslo − athens + greece", "NORWAY")


def test_a_relation_that_is_not_covered_gets_no_accuracy():
    questions = [
        Question("<i>absent", "a", "b", "c", "d"),
        Question("royal", "man", "woman", "king", "<b>queen"),
        Question("royal", "man", "woman", "king", "empress"),
    ]
    figure = relation_scores(score_every_way(SQUARE, questions, 4))
    usual, *_, untold, coverage = figure.data
    assert (usual.name, usual.x, usual.y) == ("3CosAdd", (1,), (1,))
    assert untold.y == (0,)
    assert coverage.x == (0, 0.5)
    assert figure.layout.yaxis.ticktext == ("&lt;i&gt;absent", "royal")
