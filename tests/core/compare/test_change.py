"""Differences in use: planted ones are found, and noise is not. The benchmark has many seeds."""

from dataclasses import replace

import numpy as np
import pytest

import w2v_core as w2v
from benchmarks.planting import dealt, dealt_by, in_blocks, swapped, thinned
from w2v_app.sources import village
from w2v_app.sources.corpora import load_built_in
from w2v_core.compare.keyness import keywords
from w2v_core.compare.sides import split
from w2v_core.compare.units import sample_of
from w2v_core.io.documents.read import read_documents, read_text
from w2v_core.text.stop_words import english_stop_words
from w2v_core.text.tokens import Reading

QUICK = w2v.SVD(dim=16, min_count=2, subsample=0.01)
COARSE = w2v.Control(random_splits=200)


@pytest.fixture(scope="module")
def recent():
    return in_blocks(load_built_in("sotu").where("year>=2002"))


@pytest.fixture(scope="module")
def centuries():
    return w2v.compare(load_built_in("sotu"), "year<1900", control=w2v.Control(test_count=150))


def test_welfare_goes_from_happiness_to_recipients(centuries):
    (welfare,) = centuries.test("Welfare")
    assert centuries.unit == "president"
    assert welfare.differs
    assert welfare.p < 0.01
    assert 0 < welfare.low < welfare.effect < welfare.high
    assert "happiness" in welfare.leaning[0]
    assert "recipients" in welfare.leaning[1]
    for side, stage in enumerate(welfare.stages):
        assert stage.uses == centuries.sides[side].count("welfare")
        assert {line.match.lower() for line in stage.sentences} == {"welfare"}
        assert {line.columns["year"] >= 1900 for line in stage.sentences} == {bool(side)}
    dots = welfare.map
    assert [line.columns["year"] >= 1900 for line in dots.lines] == list(dots.sides)


def test_sides_that_differ_throughout_say_so_and_lead_with_content_words(centuries):
    assert centuries.verdict.startswith("The sides differ throughout")
    assert not {each.word for each in centuries.changed[:100]} & set(english_stop_words())
    sides = {each.word: each.side for each in centuries.keywords}
    assert (sides["nuclear"], sides["spain"]) == (1, 0)


def test_a_pattern_a_phrase_and_a_list_are_corrected_together(centuries):
    found = centuries.test(
        "immigra*", "civil rights", "liberty, freedom, zzz", "nuclear", "nuclear"
    )
    pattern, phrase, listed, absent = found
    assert {"immigration", "immigrants"} <= pattern.forms.keys()
    assert phrase.stages[1].sentences[0].match.lower() == "civil rights"
    assert (set(listed.forms), listed.missing) == ({"liberty", "freedom"}, ("zzz",))
    assert min(each.p for each in found[:3]) == 3 * min(each.p_alone for each in found[:3])
    assert (absent.p, absent.effect, absent.differs) == (None, None, False)
    assert "too little text to tell" in absent.verdict
    with pytest.raises(w2v.InputError, match="welfare"):
        centuries.test("welfaer")


def test_a_swap_is_found_in_little_text(recent):
    found = w2v.compare(swapped(dealt(recent, 0), "tax", "war"))
    assert {each.word for each in found.changed} == {"tax", "war"}
    assert all(each.low > each.typical for each in found.test("tax", "war"))


def test_random_labels_give_nothing_and_one_small_p_in_twenty(recent):
    found = w2v.compare(dealt(recent, 1), control=COARSE)
    assert (found.changed, found.keywords) == ([], ())
    assert 0.02 < np.mean([each.p < 0.05 for each in found.words]) < 0.08
    some = found.words[::30]
    named = found.test(*(each.word for each in some))
    assert [each.p_alone for each in named] == pytest.approx([each.p for each in some], abs=0.12)


def test_presidents_dealt_at_random_differ_by_speech_but_not_by_default():
    sides = dealt_by(load_built_in("sotu").where("year>=1945"), "president", 0)
    by_default, by_speech = (
        w2v.compare(sides, None, replace(QUICK, min_count=20), w2v.Control(unit=u, test_count=200))
        for u in ("", "document")
    )
    assert by_default.changed == []
    assert len(by_speech.changed) > 10


def test_too_few_authors_are_not_tested_and_the_remedy_is_named():
    recent = load_built_in("sotu").where("year>=2002")
    found = w2v.compare(recent, "party=Democratic", QUICK)
    assert (found.unit, found.tested, found.test("tax")[0].p) == ("president", 0, None)
    assert "With document as the unit" in found.notes[-1]
    with pytest.raises(w2v.InputError, match="is one party"):
        w2v.compare(recent, "party=Democratic", QUICK, w2v.Control(unit="party"))


def test_a_word_that_only_became_rare_is_a_keyword_and_has_not_changed():
    sides = thinned(dealt(load_built_in("village"), 0), ["he", "old", "young", "she"], 20)
    found = w2v.compare(sides, settings=QUICK, control=w2v.Control(test_count=10))
    assert found.by_word["he"].counts[0] > 10 * found.by_word["he"].counts[1]
    assert not {"he", "old", "young", "she"} & {each.word for each in found.changed}
    assert {("he", 0), ("he2", 1)} <= {each[:2] for each in found.keywords}


def test_a_word_that_fills_one_document_is_no_keyword():
    texts = village.documents()
    texts[0] += "\n" + "\n".join(f"the dragon {word} dragon" for word in texts[1].split()[:200])
    found = w2v.compare(read_documents(texts, Reading(), columns={"n": range(20)}), "n<10", QUICK)
    assert found.sides[0].count("dragon") > 50
    assert found.keywords == ()
    (everything,) = found.test("*")  # which leaves no word to be context
    assert (everything.p, everything.map.lines) == (None, [])


@pytest.mark.parametrize("seed", [5, 14])
def test_nor_is_one_that_fills_a_block_of_the_smaller_side(recent, seed):
    """One guest is named ten times in one block of 346, which these seeds deal to a fifth."""
    sample = sample_of(dealt(recent, seed, 0.2), None, 0)
    assert sample.counts[0, sample.corpus.index["andrew"]] >= 10
    assert keywords(sample, sample.corpus.counts > 0, np.arange(2), np.random.default_rng(0)) == []


def test_a_keyword_is_found_among_thousands_of_unequal_units():
    texts = [f"a{n} b{n % 7} {'new' if n < 70 and n % 2 else 'old'}" for n in range(3000)]
    corpus = read_documents(texts, Reading(), columns={"n": range(3000)})
    sample = sample_of(split(corpus, "n<70"), None, 0)
    (found,) = keywords(sample, sample.corpus.counts > 0, np.arange(2), np.random.default_rng(0))
    assert found[:3] == ("new", 0, (35, 0))


def traded(text):
    return text.replace("queen", "@").replace("barn", "queen").replace("@", "barn")


def test_two_single_files_are_shuffled_by_block():
    a, b = ("\n".join(each) for each in (village.documents()[:10], village.documents()[10:]))
    found = w2v.compare(read_text(a, name="a"), read_text(traded(b), name="b"), QUICK)
    assert {each.word for each in found.changed[:2]} == {"queen", "barn"}
    assert (found.unit, "very texts" in found.notes[-1]) == ("block", True)
    assert w2v.compare(read_text(a), read_text(a), QUICK).changed == []


def test_a_word_is_followed_to_the_period_in_which_it_changed():
    texts = village.documents() + list(map(traded, village.documents(1)[:10]))
    corpus = read_documents(texts, Reading(), name="v", columns={"year": range(1900, 1930)})
    found = w2v.compare_periods(corpus, "year", 3, QUICK)
    first, second, third = found.follow("Queen")
    assert [first.period, third.period] == ["1900–1909", "1920–1929"]
    assert first.distance is None
    assert second.distance.low == 0 < third.distance.low
    assert {"meadow", "pasture"} & set(third.leaning[:4])
    assert w2v.compare(corpus, None, QUICK, by="year", breaks=[1910, 1920]).words == found.words
    drifting = w2v.compare(corpus, None, QUICK, along="year")
    assert [each.differs for each in drifting.test("queen", "cow")] == [True, False]


def test_a_phrase_is_joined_on_both_sides_or_on_neither():
    found = w2v.compare(
        load_built_in("village"), "day<11", replace(QUICK, phrases=1, phrase_threshold=1)
    )
    a, b = ({word for word in side.corpus.words[:100] if "_" in word} for side in found.sides)
    assert a & b & found.by_word.keys()
    assert found.changed == []


def test_fasttext_is_compared_without_spelling():
    corpus = load_built_in("village")
    shared = {"dim": 8, "epochs": 1, "learning_rate": 0.05, "subsample": 0.01, "noise_exponent": 1}
    spelled, plain = (
        w2v.compare(corpus, "day<11", kind(**shared)) for kind in (w2v.FastText, w2v.SkipGram)
    )
    assert spelled.words == plain.words
    assert spelled.sides[0].neighbors("prince") == plain.sides[0].neighbors("prince")
    assert "without its pieces of words" in spelled.notes[-1]


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("village", "day<100", "one side is empty"),
        ("village", "year<5", "no column"),
        ("toy", w2v.read_corpus(["a b", "b c", "c d", "d e"]), "too little text"),
        ("toy", w2v.read_corpus(["a b"]), "too little text"),
        ("glitters", w2v.read_corpus(["a b"]), "read in different ways"),
    ],
)
def test_refusals(first, second, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.compare(load_built_in(first), second)


def test_a_side_cites_its_documents_by_their_numbers_in_the_whole():
    _, later = w2v.compare(load_built_in("village"), "day<11", QUICK).sides
    assert later.corpus.document_name(0) == "village, document 11"


def test_stop_is_passed_on():
    def stop(fraction):
        raise w2v.Stop

    with pytest.raises(w2v.Stop):
        w2v.compare(load_built_in("village"), "day<11", QUICK, on_progress=stop)
