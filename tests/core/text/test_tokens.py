import json
from dataclasses import asdict

import pytest

from w2v_core.errors import InputError
from w2v_core.io.documents.read import read_text
from w2v_core.text.tokens import Reading


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("“Isn’t it well-known,” (Yes.)", "isn't it well-known yes"),
        ("power--having won—and lost", "power having won and lost"),
        ("$1,000.50 in 1901, the U.S. said", "1,000.50 in 1901 the u.s. said"),
        ("_very_ New_York 'quoted'", "very new_york quoted"),
        ("हिन्दी भाषा।", "हिन्दी भाषा"),
        ("می\u200cخواهم ශ්\u200dරී", "می\u200cخواهم ශ්\u200dරී"),
        ("שָׁלוֹם צה״ל col·lecció 한국어 문장", "שָׁלוֹם צה״ל col·lecció 한국어 문장"),
        ("İstanbul ΟΔΟΣ Straße", "istanbul οδος straße"),
        ("ﬁrſt li\xadber\u2060ty ＷＩＤＥ cafe\u0301", "first liberty wide café"),
        ("国王とiPhone15です", "国 王 と iphone15 で す"),
        ("\x1b[32mgreen\x1b[0m", "green"),
        ("น้ำดี", "น้ ำ ดี"),
        ("a\xa0b\u3000c\u200bd", "a b c d"),
    ],
)
def test_words(text, tokens):
    assert read_text(text, language="none").sentence_tokens(0) == tokens.split()


def test_spaces_keep_everything_but_the_spaces():
    line = "<b>bold</b> =SUM(A1) **stars** $x$ null nan 2020"
    corpus = read_text(f"{line}\n" * 5, tokens="spaces", keep_case=True)
    assert corpus.words == tuple(sorted(line.split()))
    assert corpus.counts.tolist() == [5] * 7
    assert corpus.sentence(4) == line


def test_chars():
    assert read_text("Ab, e\u0301 1.", tokens="chars").sentence_tokens(0) == ["a", "b", "é", "1"]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (" King, ", "king"),
        ("Doesn’t", "doesn't"),
        ("new york", "new_york"),
        ("New_York", "new_york"),
        ("Colour_Bar", "color_bar"),
        ("国王", "国_王"),
        ("?!", "?!"),
    ],
)
def test_typed_words_are_read_as_the_corpus_was(typed, word):
    assert Reading(variants=("colour color",)).normalize(typed) == word


def test_variants_are_counted_together_but_quoted_as_written():
    corpus = read_text("Colour color coulour", variants={"colour": "color", "Coulour": "colour"})
    assert dict(zip(corpus.words, corpus.counts, strict=True)) == {"color": 3}
    assert corpus.sentence(0) == "Colour color coulour"
    assert Reading(**json.loads(json.dumps(asdict(corpus.reading)))) == corpus.reading


@pytest.mark.parametrize(
    ("variants", "cause"),
    [(("a b", "b a"), "circle"), (("a b", "a c"), "two standard"), (("a b c",), "two single")],
)
def test_faulty_variants(variants, cause):
    with pytest.raises(InputError, match=cause):
        Reading(variants=variants)


def test_an_overlong_word_is_left_out_with_a_note():
    corpus = read_text(f"a {'x' * 100} {'y' * 101} b")
    assert corpus.sentence_tokens(0) == ["a", "x" * 100, "b"]
    assert corpus.notes == ("Left out words longer than 100 characters: 1.",)
