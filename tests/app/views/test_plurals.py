"""No view says "1 sentences": each is drawn with as many of its numbers at 1 as it allows."""

import re

import pytest

from w2v_app.session.link import PAGES
from w2v_app.sources.origins import Origin
from w2v_app.widgets.views import views_of

ONES = ("dim", "window", "epochs", "negatives", "rank", "neighbors", "k", "b_dim", "b_epochs")
NOUNS = """word token sentence document number dimension pair epoch time row column cell layer step
    negative neighbor context question run seed vector phrase point letter candidate input stop"""
PLURAL = re.compile(
    rf"(?<![\d.,/−-])\b1 (?:different |other |nearest |random )?(?:{'|'.join(NOUNS.split())})s\b"
)


def faults(text):
    return PLURAL.findall(text.replace("*", ""))


def test_the_search_tells_a_plural_from_a_verb():
    assert faults("3 words in **1** sentences, 1 of 1 numbers") == ["1 sentences", "1 numbers"]
    assert not faults("Rank 1 keeps 0.1 points of 21 words in 1 pass, and 1 is 1 word")


@pytest.mark.parametrize("page", list(PAGES)[1:])
def test_one_of_anything_is_singular(visit, page):
    tab = visit(page, corpus="toy", epochs=1)
    text = tab.workspace.add_corpus(Origin(text="he king rules she queen man woman").read())
    for name, view in views_of(page).items():
        model = {"model": view.models[0]} if view.models else {}
        link = dict.fromkeys(ONES, "1") | model | {"view": name, "corpus": text}
        tab.app.query_params = link | {"vectors": "trained"}
        assert not faults(tab.run().text), name
