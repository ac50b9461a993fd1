import re

import pytest

from w2v_app.sources.corpora import load_built_in
from w2v_app.sources.vectors import available_vectors

FILE = b"""6 3
well-known 1 1 0
known 1 0 0
well-made 0 1 1
made 0 0 1
*star* 1 -1 1
Paris -1 0 1
"""


def upload(page, name, data):
    page.app.file_uploader[0].set_value((name, data, "text/plain"))
    return page.run()


def answers(page):
    return page.app.dataframe[0].value.set_index("word")


@pytest.fixture
def opened(visit):
    return upload(visit("analogies", vectors="open"), "mine.txt", FILE)


def test_the_toy_answers_queen_with_its_checks(visit):
    page = visit("analogies")
    assert "king − man + woman ≈ queen" in page.text
    assert "**Right**, out of 5 candidates" in page.text
    table = answers(page)
    assert list(table["rank"]) == list(range(1, 9))
    assert table.cosine["queen"] >= 0.995
    assert set(table.index[table.note == "input"]) == {"king", "man", "woman"}
    first, second = table.cosine[table.note != "input"][:2]
    assert f"by {first - second:.3f}" in page.text
    assert "nearest neighbor of king is **he**" in page.text
    assert len(page.charts) == 1


def test_the_toys_menu_is_the_lessons_and_goes_into_the_link(visit):
    page = visit("analogies")
    lessons = {"king − man + woman": "queen", "king − he + she": "queen", "man − he + she": "woman"}
    assert page.app.selectbox(key="menu").options == list(lessons)
    for expression, answer in reversed(lessons.items()):
        assert f"{expression} ≈ {answer}" in page.set("menu", expression).text
        assert page.link["sum"] == expression


def test_before_training_the_answer_is_chance(visit):
    page = visit("analogies", sum="king - man + woman", when="before")
    assert "**Wrong**" in page.text
    assert "1 chance in 5" in page.text
    assert "The same sum gives **queen**" in page.text


@pytest.mark.parametrize("typed", ["KING-man+Woman", " king − man + woman = ? "])
def test_a_sum_is_read_as_the_corpus_was(visit, typed):
    page = visit("analogies").set("sum", typed)
    assert "king − man + woman ≈ queen" in page.text
    assert page.app.selectbox(key="menu").value == "king − man + woman"


def test_a_misspelling_is_explained_and_mended_in_one_click(visit):
    page = visit("analogies", sum="king - man + womman")
    assert "“womman” is not in the vocabulary: it was never seen" in page.text
    assert "≈ queen" in page.press("Use woman").text


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({"sum": "king - king"}, "cancel out"),
        ({"sum": "king +"}, "ends with a sign"),
        ({"sum": "king"}, "king ≈ he"),
        ({"sum": "king - man + woman = king"}, "**king** is an input"),
        ({"sum": "he + he + she + king + queen + man + woman + rules + works"}, "none is left"),
        ({"sum": "he + she + king + queen + man + woman + rules"}, "no other candidate"),
        ({"sum": "king - man + woman", "min_count": 2, "window": 2}, "too rare"),
        ({"method": "mul"}, "≈ queen"),
        ({"when": "never", "method": "guess"}, "≈ queen"),
        ({"model": "svd", "view": "seeds"}, "no random start"),
        ({"model": "glove", "when": "before"}, "1 chance in 5"),
        ({"model": "fasttext", "epochs": 5, "sum": "kings - man + woman"}, "kings − man + woman ≈"),
        ({"dim": 1}, "≈"),
        ({"dim": 5}, "projection from 5 dimensions"),
        ({"model": "svd", "when": "before"}, "no record of a random start"),
    ],
)
def test_unusual_requests(visit, link, said):
    assert said in visit("analogies", **link).text


@pytest.mark.parametrize("corpus", ["glitters", "village"])
def test_every_corpus_gets_a_menu_of_its_own_words(visit, corpus):
    page = visit("analogies", corpus=corpus, epochs=2)
    sums = page.app.selectbox(key="menu").options
    assert {word for each in sums for word in each.split()[::2]} <= set(load_built_in(corpus).words)
    assert f"{sums[0]} ≈" in page.text


def test_an_expected_word_far_down_is_shown_at_its_true_rank(visit):
    fan = "".join(f"w{step} 9.5 {step}.0\n" for step in range(30)).encode()
    page = upload(visit("analogies", vectors="open"), "fan.txt", fan).set("sum", "w0 = w24")
    assert list(answers(page)["rank"]) == [*range(1, 12), 25]
    assert "the expected **w24** is at rank 25" in page.text


def test_a_wrong_answer_names_a_word_that_is_too_rare_to_learn(visit):
    page = visit("analogies", corpus="village", where="day<2", epochs=1, sum="the - coop = the")
    assert re.search(r"The text has \*\*coop\*\* only \d\d? times", page.text)


def test_an_opened_file_with_hyphenated_words(opened):
    opened.set("sum", "well-known - known + made")
    assert "well-known − known + made ≈ well-made" in opened.text
    assert "Before training" not in opened.text
    assert "only in another case" in opened.set("sum", "paris + made").text
    assert "ready-made" in opened.set("view", "seeds").text


def test_reference_vectors_are_one_click_away(visit):
    if "reference" not in available_vectors():
        pytest.skip("The reference vectors have not been built.")
    page = visit("analogies").press("Ask real vectors, trained on Wikipedia")
    assert "king − man + woman ≈ queen" in page.text
    assert "questions do not cover" not in page.set("view", "score").text


def test_a_hundred_seeds_are_one_job_shared_by_all(visit):
    page = visit("analogies", view="seeds", epochs=25).press("Train 100 times").finish()
    before, after = map(int, re.findall(r"training:\*\* (\d+) of 100", page.text))
    assert 10 <= before <= 30
    assert after > 60
    assert f"{after} of 100 seeds get it right: queen" in page.text
    assert list(page.app.dataframe[0].value.iloc[0])[1:] == [before, after]
    other = visit("analogies", view="seeds", epochs=25, seed=3, sum="he + rules")
    assert "of 100 seeds agree on king" in other.text


def test_the_toy_is_scored_on_its_own_questions_and_not_on_others(visit):
    page = visit("analogies", view="score")
    assert "3 of 3 right" in page.text
    titles = [metric.label for metric in page.app.metric]
    assert titles == ["Add (3CosAdd)", "Multiply (3CosMul)", "Inputs allowed", "Nearest neighbor"]
    page.set("questions", "built-in")
    assert "Model-written" in page.text
    assert "do not cover these vectors' words" in page.text
    assert not page.app.metric


def test_a_visitors_own_questions_with_their_failures(visit):
    page = visit("analogies", view="score", questions="own")
    assert "four words" in page.text
    lines = ": *sound*\nMan King Woman Queen\n: unsound\nman king woman works\nhe she it they\noops"
    upload(page, "mine.txt", lines.encode("utf-16"))
    assert "1 of 2 right" in page.text
    assert "coverage 66.7%" in page.text
    assert "Left out line 6" in page.text
    relations, failures = (table.value for table in page.app.dataframe)
    assert relations[["coverage", "3CosAdd"]].values.tolist() == [[1, 1], [0.5, 0]]
    assert failures.values.tolist() == [["woman", "man", "king", "works", "queen", "unsound"]]
    assert "None, of 1 asked" in page.set("relation", "1").text

    upload(page, "prose.txt", b"no questions here")
    assert "None of its lines holds four words" in page.text
    assert "1 of 2 right" in page.text
