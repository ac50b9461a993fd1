"""Sentences and contexts, against plain loops over the text."""

from collections import Counter

import numpy as np
import pytest

import w2v_core as w2v
from w2v_app.sources.village import FEATURES
from w2v_core.counts.cooccurrence import count_matrix
from w2v_core.counts.weighting import ppmi
from w2v_core.explore.contexts import contexts
from w2v_core.explore.sentence_search import index_sentences
from w2v_core.io.documents.read import read_documents
from w2v_core.text.tokens import Reading


def tokens_of(corpus):
    return [corpus.sentence_tokens(number) for number in range(corpus.n_sentences)]


@pytest.mark.parametrize("near", [None, "castle", "the", "king", "nowhere"])
def test_a_concordance_finds_what_a_loop_finds(village, near):
    def holds(tokens):
        places = [i for i, word in enumerate(tokens) if word == "king"]
        around = [tokens[j] for i in places for j in range(len(tokens)) if 0 < abs(i - j) <= 3]
        return near in around if near else bool(places)

    wanted = [number for number, tokens in enumerate(tokens_of(village)) if holds(tokens)]
    found = w2v.concordance(village, "KING", near=near, window=3, limit=10_000)
    assert [line.sentence for line in found.lines] == wanted
    few = w2v.concordance(village, "king", near=near, window=3, limit=2)
    assert (few.total, [line.sentence for line in few.lines]) == (
        len(wanted),
        wanted[:1] + wanted[-1:],
    )


@pytest.mark.parametrize(
    ("text", "word", "cut"),
    [
        (
            "A kingdom for “the KING!” he said.",
            "king",
            ("A kingdom for “the ", "KING", "!” he said."),
        ),
        ("We love New York, truly.", "new york", ("We love ", "New York", ", truly.")),
        ("It isn’t so.", "isn't", ("It ", "isn’t", " so.")),
        ("我们是朋友。", "是", ("我们", "是", "朋友。")),
        ("Call my_name now.", "my_name", ("Call ", "my_name", " now.")),
    ],
)
def test_a_line_is_the_sentence_as_written_with_its_document(text, word, cut):
    columns = {"name": ("first", "second"), "year": (1790, 1901)}
    corpus = read_documents(["Nothing new. York is far.", text], Reading(), columns=columns)
    [line] = w2v.concordance(corpus, word).lines
    assert (line.before, line.match, line.after) == cut
    assert (line.document, line.columns) == ("second", {"name": "second", "year": 1901})


MIGRANTS = ["Immigrants came.", "No “immigration” law.", "They emigrate.", "A new immigrant."]


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("Immigra*", ["Immigrants", "immigration", "immigrant"]),
        ("*migra*e", ["emigrate"]),
        ("new immigra*", ["new immigrant"]),
        ("migra*", []),
    ],
)
def test_a_star_stands_for_any_letters(pattern, matches):
    found = w2v.concordance(read_documents(MIGRANTS, Reading()), pattern)
    assert [line.match for line in found.lines] == matches


def test_a_word_with_a_star_is_itself_and_other_patterns_are_refused():
    corpus = read_documents(["f*ck it", "flock it"], Reading(tokens="spaces"))
    assert [line.match for line in w2v.concordance(corpus, "f*ck").lines] == ["f*ck"]
    for pattern in ("flo?k", "flo%", "flock|it"):
        with pytest.raises(w2v.InputError, match="a star stands for any letters"):
            w2v.concordance(corpus, pattern)


def test_a_pattern_is_searched_for_but_has_no_vector(village, model):
    found, spelled = (
        w2v.search_sentences(village, model, query) for query in ("prin*", "prince princess")
    )
    assert [hit.line.text for hit in found.by_meaning] == [h.line.text for h in spelled.by_meaning]
    with pytest.raises(w2v.InputError, match=r"is a pattern.*princess"):
        model.vectors.neighbors("prince*")


def test_shared_contexts_add_up_to_the_cosine_of_the_whole_matrix(village, model):
    text = contexts(village, model)
    stream, index = text.stream, model.vectors.index
    counts = count_matrix(stream.ids, stream.sentence_starts, len(index), np.ones(5))
    profiles = ppmi(counts).toarray() * np.log1p(counts.toarray())
    a, b = (row / np.linalg.norm(row) for row in profiles[[index["king"], index["queen"]]])
    found = text.explain("king", "queen", n=1000)
    assert found.profile_cosine == pytest.approx(a @ b)
    terms = {word: a[row] * b[row] / (a @ b) for word, row in index.items() if a[row] * b[row]}
    assert {each.word: each.share for each in found.shared} == pytest.approx(terms)
    assert [each.word for each in found.shared] == sorted(terms, key=terms.get, reverse=True)
    assert sum(each.share for each in found.only_a + found.only_b) == pytest.approx(1)
    assert found.shared[0].with_a == counts[index["king"], index[found.shared[0].word]]


def test_the_reasons_are_those_of_the_grammar(village, model):
    found = w2v.explain(village, model, "king", "queen", n=3)
    assert {FEATURES[each.word].get("kind") for each in found.shared} == {"royal"}
    assert {each.word for each in found.only_a} == {"he", "his", "himself"}
    assert {each.word for each in found.only_b} == {"she", "her", "herself"}


@pytest.mark.parametrize("ask", [w2v.explain, lambda c, m, a, _: w2v.search_sentences(c, m, a)])
def test_evidence_comes_only_from_the_models_own_corpus(village, model, ask):
    with pytest.raises(w2v.InputError, match="not trained on"):
        ask(village.select(range(19)), model, "king", "queen")


def test_search_by_meaning_ranks_by_the_cosine_of_weighted_averages(village, model):
    sentences, vectors = tokens_of(village), model.vectors
    counts = Counter(word for tokens in sentences for word in tokens)
    weight = {word: 1e-3 / (1e-3 + n / village.n_tokens) for word, n in counts.items()}
    unit = {word: vectors.direction(word) for word in counts}
    center = np.average(list(unit.values()), 0, [weight[word] * counts[word] for word in unit])

    def average(tokens):
        total = sum(weight[word] * (unit[word] - center) for word in tokens)
        return total / np.linalg.norm(total)

    query = average(["young", "queen", "queen"])
    best = sorted(average(tokens) @ query for tokens in set(map(tuple, sentences)))[::-1]
    found = w2v.search_sentences(village, model, "Young queen, queen? Zebra!", n=8)
    assert [hit.score for hit in found.by_meaning] == pytest.approx(best[:8], abs=1e-5)
    assert found.unknown == ["zebra"]
    assert found.n_keyword == sum(bool({"young", "queen"} & {*tokens}) for tokens in sentences)
    assert {hit.line.match for hit in found.by_keyword} == {"queen"}  # the rarer word


def test_meaning_finds_sentences_that_keywords_miss(village, model):
    hits = w2v.search_sentences(village, model, "gallops", n=100).by_meaning
    missed = [village.sentence_tokens(hit.line.sentence) for hit in hits if not hit.line.match]
    assert missed
    assert all({"trots", "neighs", "stable", "paddock", "track"} & {*each} for each in missed)


def test_phrases_and_words_without_vectors_in_a_query():
    lines = ["we love New York", "New York is big", "a new idea", "old town is small", "one yak"]
    corpus = w2v.read_corpus(lines[:4] * 6 + lines[4:])
    settings = w2v.SVD(dim=3, min_count=2, subsample=0, phrases=1, phrase_threshold=0.3)
    model = w2v.train(corpus, settings)
    phrase = next(word for word in model.vectors if "_" in word and model.vectors[word].any())
    index = index_sentences(corpus, model)
    assert index.search(phrase.replace("_", " ")).unknown == []
    rare = index.search("yak")
    assert (rare.by_meaning, [hit.line.text for hit in rare.by_keyword]) == ([], ["one yak"])
    with pytest.raises(w2v.InputError, match="no words"):
        index.search("?!")
