"""Every result of the library has a short repr, a table in Jupyter, a DataFrame, and its chart."""

import inspect
import pickle
import random
import typing

import numpy as np
import pytest
from selectolax.lexbor import LexborHTMLParser

import w2v_core as w2v
from w2v_app import chart
from w2v_core.display import MOST_ROWS, Result
from w2v_core.files.streams import Upload
from w2v_core.options import Options

MARKUP = "<b>$x$"
WORDS = [MARKUP, *(first + second for first in "bcdfg" for second in ("at", "og", "un", "ip"))]
# What only passes from one step of the library to the next, and a stored file's path.
PARTS = {"Bags", "Term", "Example", "Evidence", "Path"}
UNCHARTED = {"Concordance", "Cooccurrence", "EvaluationSet", "Moment", "Resamples", "Search"}
UNCHARTED |= {"Preview", "Side", "SkipGram"}


@pytest.fixture(scope="module")
def results():
    draw = random.Random(0)
    a, b = (w2v.read_corpus([draw.choices(WORDS, k=12) for _ in range(300)]) for _ in "ab")
    svd = w2v.SVD(dim=4, min_count=1, subsample=0)
    tiny = w2v.read_corpus(["one two three"])
    model, learned = w2v.train(a, svd), w2v.train(tiny, dim=2, epochs=30)
    vectors, counts = model.vectors, w2v.cooccurrence(a)
    questions = w2v.read_questions(Upload("q", f": <b>\n{MARKUP} bat cat dog".encode()))
    pairs = w2v.read_pairs(Upload("p", f"bat {MARKUP} 1\ncat dog 2\nbun dip 4".encode()))
    compared, agreed = w2v.compare(a, b, svd), w2v.compare_models(vectors, vectors, 3)
    runs, stream = w2v.resample(a, model, 3), w2v.make_stream(a, svd)
    return [
        *(a, model, learned, learned.history, learned.settings, vectors, counts, questions),
        *(compared, compared.sides[0], compared.test("bat"), compared.test("bat")[0]),
        *(compared.follow("bat"), agreed, agreed.map("bat"), runs, runs.stability(MARKUP)),
        *(stream, stream.vocabulary, w2v.decompose(counts.matrix, 3)),
        vectors.neighbors("bat", 20),
        w2v.Replay(tiny, learned).moment(0, 0),
        w2v.associate(vectors, WORDS[:3], WORDS[3:6], WORDS[6:9], WORDS[9:12]),
        w2v.concordance(a, "bat"),
        w2v.explain(a, model, "bat", "cat"),
        w2v.grow_list(vectors, ["bat"]),
        w2v.lengths_by_count(vectors),
        w2v.neighborhood(vectors, "bat"),
        w2v.place_on_axis(vectors, WORDS[:3], [("cat", "dog")]),
        w2v.preview(a),
        w2v.score_analogies(vectors, questions),
        w2v.score_every_way(vectors, questions, 100),
        w2v.score_pairs(vectors, pairs),
        w2v.search_sentences(a, model, "bat"),
        w2v.solve_analogy(vectors, "bat - cat + dog"),
        w2v.word_axis(vectors, [(MARKUP, "dog")]),
        w2v.word_map(vectors, WORDS),
    ]


def returned_types():
    """Our types that public functions return, then those that their methods return, and so on."""
    found, waiting = set(), [getattr(w2v, name) for name in w2v.__all__]
    while waiting:
        each = waiting.pop()
        if inspect.isclass(each):
            methods = () if issubclass(each, Options) else inspect.getmembers(each)
            waiting += [
                method
                for name, method in methods
                if name[0] != "_" and inspect.isfunction(method) and "w2v" in method.__module__
            ]
            continue
        hints = [typing.get_type_hints(each).get("return")]
        for hint in hints:
            kind = typing.get_origin(hint) or hint
            if inspect.isclass(kind) and kind.__module__.startswith("w2v"):
                waiting += [kind] * (kind not in found and kind.__name__ not in PARTS)
                found.add(kind)
            else:
                hints += typing.get_args(hint)
    return {kind for kind in found if kind.__name__ not in PARTS}


def test_every_returned_type_is_a_result_and_is_tried_here(results):
    kinds = returned_types()
    assert len(kinds) > 25
    assert {kind for kind in kinds if not issubclass(kind, Result)} == set()
    assert {kind for kind in kinds if not any(isinstance(one, kind) for one in results)} == set()


def test_a_result_is_short_and_its_table_is_the_start_of_its_frame(results):
    for result in results:
        assert len(repr(result)) < (1000 if isinstance(result, list | Options) else 120)
        assert " object at " not in repr(result)
        frame, page = result.to_frame(), LexborHTMLParser(result._repr_html_())
        assert len(page.css("tbody tr")) == min(len(frame), MOST_ROWS) > 0, result
        assert ("to_frame() has them all" in page.text()) == (len(frame) > MOST_ROWS)
        assert set(frame.columns) <= {cell.text() for cell in page.css("th")}
        assert not page.css("b")


def test_a_ranking_is_still_a_list():
    vectors = w2v.Vectors(range(1000), np.random.default_rng(0).normal(size=(1000, 30)))
    near = vectors.neighbors(1, 500)
    assert near == list(near) == pickle.loads(pickle.dumps(near))
    assert (str(near), repr(near)[-5:]) == (str(list(near)), "more]")
    assert list(near.to_frame().itertuples(index=False, name=None)) == near
    assert near[:3].to_frame().equals(near.to_frame()[:3])
    assert "1,000 rows × 31 columns" in vectors._repr_html_()


def test_results_are_charted_with_users_words_as_text(results):
    for result in results:
        if type(result).__name__ in UNCHARTED or result is results[1]:  # SVD has no loss
            with pytest.raises(w2v.InputError, match="to_frame"):
                chart(result)
        else:
            figure = chart(result)
            assert figure.data
            said = [figure.layout.yaxis.ticktext, *(trace.text for trace in figure.data)]
            assert MARKUP not in str(said)
    for wrong in ([], None, [("king", 1.0)]):
        with pytest.raises(w2v.InputError):
            chart(wrong)


def test_a_bare_map_names_its_words_and_loads_no_streamlit(python):
    script = """
import sys, w2v_app, w2v_core
vectors = w2v_core.Vectors("abcd", [[1, 0, 0], [1, 0.001, 0], [0, 1, 0], [0, 0, 1]])
[dots] = w2v_app.chart(vectors).data
print(*dots.text, dots.textposition[0] != dots.textposition[1], "streamlit" in sys.modules)
"""
    assert python("-c", script).communicate() == ("a b c d True False\n", "")


def test_a_wrong_argument_is_named(results):
    corpus, model, *_ = results
    for call, said in [
        (lambda: w2v.word_map(model, WORDS), "model.vectors"),
        (lambda: w2v.concordance(corpus="a text", word="a"), "read_corpus"),
        (lambda: w2v.explain(corpus, model.vectors, "bat", "cat"), "must be a Model"),
        (lambda: w2v.score_analogies(model.vectors, "questions.txt"), "read_questions"),
        (lambda: w2v.score_pairs(model.vectors, [("bat", "cat", np.nan)]), "and a score"),
        (lambda: chart(results[-1], "absent"), "not on this chart"),
    ]:
        with pytest.raises(w2v.InputError, match=said):
            call()
    assert w2v.score_analogies(model.vectors, [WORDS[:4]]).asked == 1
