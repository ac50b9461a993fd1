from collections import Counter

import pytest

from w2v_app.sources.corpora import settings_for
from w2v_app.sources.questions import (
    RELATIONS,
    built_in_questions,
    load_questions,
    own_set,
    question_sets,
)
from w2v_core import read_questions
from w2v_core.errors import InputError
from w2v_core.io.documents.read import read_text
from w2v_core.models.train import train


def test_a_thousand_different_questions_in_ten_relations():
    asked = built_in_questions()
    assert len({question[1:] for question in asked}) == len(asked) == 1000
    assert list(Counter(question.section for question in asked).values()) == [100] * 10


def test_every_pair_is_the_answer_equally_often():
    assert set(Counter((each.section, each.d) for each in built_in_questions()).values()) == {5}


@pytest.mark.parametrize("relation", RELATIONS)
def test_a_relation_has_plain_words_and_repeats_none(relation):
    words = [word for pair in RELATIONS[relation] for word in pair]
    assert len(set(words)) == len(words)
    assert all(word.isalpha() and word.islower() for word in words)


def test_our_set_is_not_a_copy_of_googles(datapath):
    theirs = read_questions(datapath("questions-words.txt"))
    assert len(theirs) == 19_544
    folded = {tuple(map(str.lower, question[1:])) for question in theirs}
    assert sum(question[1:] in folded for question in built_in_questions()) < 0.05 * 1000


def test_before_a_download_there_is_only_the_built_in_set(w2v, monkeypatch):
    monkeypatch.setattr("w2v_app.sources.questions.find_spec", lambda name: None)
    assert list(question_sets()) == ["built-in"]
    with pytest.raises(InputError, match="w2v download google"):
        load_questions.__wrapped__("google")


def test_a_text_that_is_merely_named_toy_does_not_get_its_questions():
    corpus = read_text("one two three", name="toy")
    assert own_set(train(corpus, settings_for(corpus, epochs=1))) is None
