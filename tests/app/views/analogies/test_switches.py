"""The rule that is chosen on Analogies holds in every view, click and download."""

import re
from functools import cache

import numpy as np
import pytest

from w2v_app import named_questions
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.analogies.score import query_of
from w2v_app.widgets import downloads, words
from w2v_core import Vectors, solve_analogy, train
from w2v_core.evaluate.scoring import WAYS, Question, score_every_way

TOY = load_built_in("toy")
SEEDS = 12


@cache
def toy(**given):
    return train(TOY, settings_for(TOY, **given))


def by_hand(words, matrix, rule, a="man", b="woman", c="king"):
    """The answer to c − a + b."""
    unit = dict(zip(words, matrix / np.linalg.norm(matrix, axis=1, keepdims=True), strict=True))

    def score(word):
        to_a, to_b, to_c = (unit[word] @ unit[each] for each in (a, b, c))
        if rule == "mul":
            return (1 + to_b) * (1 + to_c) / (1 + to_a + 2e-6)
        return to_c if rule == "nearest" else to_c - to_a + to_b

    return max((word for word in unit if rule == "inputs" or word not in (a, b, c)), key=score)


def test_one_analogy_and_many_questions_agree_under_every_rule():
    random = np.random.default_rng(0)
    vectors = Vectors([f"w{n}" for n in range(30)], random.normal(size=(30, 4)))
    questions = [Question("", *random.choice(vectors.words, 4, replace=False)) for _ in range(25)]
    for rule, score in score_every_way(vectors, questions, 30).items():
        for (_, a, b, c, _), _, predicted, _ in score.outcomes:
            alone = solve_analogy(vectors, f"{c} - {a} + {b}", 3, *WAYS[rule][1:])
            expected = by_hand(vectors.words, vectors.matrix, rule, a, b, c)
            assert alone.answer == predicted == expected
            assert len({each.word for each in alone.ranking}) == len(alone.ranking)


def test_a_question_opens_in_the_spellings_that_it_was_scored_with():
    vectors = Vectors(["Rome", "Italy", "Paris", "France", "paris", "france"], np.eye(6))
    query = query_of(vectors, Question("", "rome", "italy", "paris", "france"))
    assert (query.expression, query.expected) == ("Paris − Rome + Italy", "France")


def test_seeds_are_counted_by_the_chosen_rule(visit):
    page, counts = visit("analogies", view="seeds", seeds=SEEDS, epochs=2, others=1).finish(), {}
    models = [toy(seed=seed, epochs=2) for seed in range(SEEDS)]
    for rule in WAYS:
        counts[rule] = [
            [by_hand(m.vectors.words, m.tables["frames"][at], rule) for m in models].count("queen")
            for at in (0, -1)
        ]
        page.set("method", rule)
        assert list(map(int, re.findall(r"training:\*\* (\d+) of", page.text))) == counts[rule]
        assert list(page.app.dataframe[0].value.iloc[0])[1:] == counts[rule]
    assert all(counts[rule] != counts["add"] for rule in WAYS.keys() - {"add"})


@pytest.mark.parametrize("rule", ["mul", "inputs", "nearest"])
def test_a_failure_opens_as_the_same_wrong_answer(visit, monkeypatch, rule):
    clicks = {}
    monkeypatch.setattr(
        words, "table", lambda rows, *how, **_: clicks.update(rows=rows, on=how[-1])
    )
    page = visit("analogies", view="score", vectors="reference", top=1500, method=rule).finish()
    row = {name: cells[0] for name, cells in clicks["rows"].items()}
    right, asked = map(int, re.search(r"(\d+) of (\d+) right", page.text).groups())
    assert len(clicks["rows"]["start"]) == asked - right
    assert page.app.metric[list(WAYS).index(rule)].value == f"{right / asked:.1%}"

    link = page.link | clicks["on"](row)
    page.app.query_params = {name: value for name, value in link.items() if value is not None}
    assert "**Wrong**" in page.run().text
    assert page.link["method"] == rule


def test_the_download_is_of_the_vectors_on_screen(visit, monkeypatch):
    offered = []
    monkeypatch.setattr(downloads, "vectors_menu", lambda *given: offered.append(given))
    visit("analogies", when="before").set("when", "after")
    (before, name), (after, _, model) = offered
    assert name == "toy before training"
    assert np.allclose(before.matrix, toy().tables["frames"][0])
    assert np.array_equal(after.matrix, toy().vectors.matrix)
    assert model.settings == toy().settings


def test_many_questions_are_put_to_the_vectors_before_training_too(visit):
    page = visit("analogies", when="before").set("view", "score")
    known, start = toy().vectors.words, toy().tables["frames"][0]
    questions = named_questions("toy")
    right = sum(by_hand(known, start, "add", a, b, c) == d for _, a, b, c, d in questions)
    assert right < 3
    assert f"{right} of 3 right, before training" in page.text
    assert "3 of 3 right." in page.set("when", "after").text


def test_two_of_three_is_rounded_before_the_table_cuts_it_off(visit):
    page = visit("analogies", view="score", questions="own")
    lines = b": s\nman king woman queen\nhe king she queen\nman king woman works\n"
    page.app.file_uploader[0].set_value(("mine.txt", lines, "text/plain"))
    assert page.run().app.dataframe[0].value["3CosAdd"].tolist() == [0.667]
