"""Copies count once, and texts that are merely alike do not."""

import tracemalloc

import numpy as np
import pytest

import w2v_core as w2v
from benchmarks.planting import reprinted, swapped
from w2v_app.sources.corpora import load_built_in
from w2v_core.compare.sides import periods, split
from w2v_core.compare.units import sample_of
from w2v_core.io.documents.read import read_documents
from w2v_core.text import copies, ragged
from w2v_core.text.copies import Copies, distinct
from w2v_core.text.tokens import Reading

QUICK = w2v.SVD(dim=16, min_count=5, subsample=0.01)


def corpus_of(texts, **columns):
    return read_documents(list(texts), Reading(), name="x", columns=columns)


def rows(n, length, vocabulary=2000, seed=0):
    """Sentences of random words."""
    words = np.random.default_rng(seed).integers(vocabulary, size=(n, length))
    return [" ".join(f"w{word}" for word in row).capitalize() + "." for row in words]


def shuffled(texts):
    return np.random.default_rng(0).permutation(texts).tolist()


def sentences_of(corpus):
    return list(map(corpus.sentence, range(corpus.n_sentences)))


def misprinted(text, *places):
    return " ".join(f"x{n}" if n in places else word for n, word in enumerate(text.split()))


@pytest.mark.parametrize(("length", "vocabulary"), [(3, 2000), (8, 50), (12, 200), (90, 2000)])
def test_exact_copies_are_what_a_loop_finds(monkeypatch, length, vocabulary):
    monkeypatch.setattr(ragged, "BLOCK", 100)
    monkeypatch.setattr(copies, "PASSAGES_AT_ONCE", 7)
    texts = np.random.default_rng(1).choice(rows(60, length, vocabulary), 200).tolist()
    first = list(dict.fromkeys(texts))
    once, found = distinct(corpus_of(texts))
    assert (sentences_of(once), found) == (first, Copies(documents=200 - len(first)))
    once, found = distinct(corpus_of(["\n\n".join(texts)]))
    assert (sentences_of(once), found) == (first, Copies(sentences=200 - len(first)))


@pytest.mark.parametrize(
    ("length", "edit"),
    [
        (10, "RT @someone: {}".format),
        (12, lambda text: misprinted(text, 5)),
        (20, lambda text: text.replace(" ", " very ", 1)),
        (20, lambda text: " ".join(np.delete(text.split(), 9))),
        (80, lambda text: misprinted(text, *range(3, 80, 7))),
        (80, lambda text: " ".join(text.split()[10:70])),
    ],
    ids=["retweet", "changed word", "added word", "lost word", "poor scan", "excerpt"],
)
def test_a_near_copy_is_a_copy(length, edit):
    texts = rows(100, length)
    once, found = distinct(corpus_of(shuffled(texts + list(map(edit, texts)))))
    assert (once.n_documents, found) == (100, Copies(documents=100))


@pytest.mark.parametrize(
    "form",
    [
        "The {} was sent to {} on {} by {}.",
        "I bought this {} for my {} and it was {}, so I would recommend it to anyone.",
        "The weather in {} on {} will be {} with a chance of {} in the afternoon and light winds.",
    ],
)
@pytest.mark.parametrize("together", [1, 200])
def test_a_form_filled_in_differently_is_no_copy(form, together):
    texts = [form.format(*(f"{blank}{n}" for blank in "abcd")) for n in range(200)]
    corpus = corpus_of(" ".join(texts[n : n + together]) for n in range(0, 200, together))
    assert distinct(corpus) == (corpus, Copies())


def test_what_a_small_grammar_or_a_speaker_happens_to_repeat_is_kept():
    village = load_built_in("village")
    lines = sentences_of(village)
    assert len(set(lines)) < 0.7 * len(lines)
    for corpus in (village, corpus_of(lines), load_built_in("sotu").where("year>1980")):
        assert distinct(corpus) == (corpus, Copies())


def test_a_footer_counts_once_and_the_text_above_it_stays():
    texts, footer = rows(50, 10), " ".join(rows(5, 20, seed=1))
    once, found = distinct(corpus_of(f"{text} {footer}" for text in texts))
    assert sorted(sentences_of(once)) == sorted(texts + rows(5, 20, seed=1))
    assert found == Copies(sentences=49 * 5)


def test_a_small_footer_counts_once_if_it_owns_a_word():
    footer = "Click here to unsubscribe from this weekly list."
    texts = [f"{text} {footer}" for text in rows(20, 300)]
    assert distinct(corpus_of(texts))[1] == Copies(sentences=19)


def test_memory_grows_as_the_text_does():
    def peak(times):
        corpus = corpus_of(rows(1, 30)).select([0] * times)
        tracemalloc.start()
        assert distinct(corpus)[1] == Copies(documents=times - 1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(4000) < 4.5 * peak(1000)


def test_a_text_on_several_sides_counts_once_on_one_drawn_by_lot():
    texts = rows(100, 20)
    corpus = corpus_of(texts + texts * 3, year=[1] * 100 + [2] * 300)
    sample = sample_of(periods(corpus, "year", 2), None, 0)
    assert sorted(sentences_of(sample.corpus)) == sorted(texts)
    assert sample.copies == Copies(documents=300)
    assert 35 < sample.by_side()[0] < 65


@pytest.fixture(scope="module")
def sotu():
    return load_built_in("sotu")


@pytest.mark.parametrize("how", [{}, {"edited": True}, {"apart": True}], ids=str)
def test_reprinted_paragraphs_on_random_sides_are_no_change(sotu, how):
    found = w2v.compare(reprinted(sotu, 1, 250, **how), settings=QUICK)
    assert found.changed == []
    assert found.copies.documents == pytest.approx(1000, abs=20 if "edited" in how else 1)
    assert f"{found.copies.documents:,} copied documents" in found.notes[0]


def test_copies_neither_hide_a_change_nor_move_any_score():
    sides = swapped(split(load_built_in("village"), "day<11"), "queen", "barn")
    thrice = split(sides.corpus.select(np.repeat(range(20), 3)), "day<11")
    plain, copied = (w2v.compare(each, settings=QUICK) for each in (sides, thrice))
    assert {move.word for move in copied.changed[:2]} == {"queen", "barn"}
    assert copied.words == plain.words
    assert (plain.copies, copied.copies) == (Copies(), Copies(documents=40))


def test_a_refusal_says_that_copies_made_the_text_look_longer():
    corpus = corpus_of(rows(2, 20) * 50, side=[0, 1] * 50)
    with pytest.raises(w2v.InputError, match=r"too little text .* Found 98 copied documents"):
        w2v.compare(corpus, "side=0")
