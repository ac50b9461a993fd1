"""Text as it was meant, and clean text as it was."""

import random

import pytest

from w2v_core import concordance, read_corpus, read_text
from w2v_core.text import mending
from w2v_core.text.mending import Mender


def tokens(text, **reading):
    corpus = read_text(text, **reading)
    return " ".join(corpus.words[each] for each in corpus.ids)


def misread(text):
    """UTF-8 as a browser shows it in Windows-1252."""
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in text.encode())


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("tar<br>nets<BR />gulls", "tar nets gulls"),
        ('<p class="a b">a <a href="/x?y=1" download>f<b>err</b>y</a></p>', "a ferry"),
        ("<td>tar</td><td>nets</td><!-- a > b --><style>p { top: 0 }</style>", "tar nets"),
        ("caf&eacute; &amp; it&#39;s&nbsp;it&#x2019;s it&amp;#39;s", "café it's it's it's"),
        ("see https://t.co/aB0?x=1&y=2, (www.a.org/b) pic.twitter.com/x9 me@a.org now", "see now"),
        ("see:HTTP://localhost/x 见https://a.cn/b，好", "see 见 好"),
        ("lookhttps://t.co/x fine.pic.twitter.com/x9 daypic.twitter.com/y", "look fine day"),
        ("https://a.org,then [b](https://a.org/b)and www.a.org...so", "then b and so"),
        ("https://u:p@a.org:80/Tar_(ship)/b?c[0]=d#e www.a.org?q=tar file", "file"),
        (
            '<time datetime="9">Noon</time><title>Tar</title><o:p></o:p> at <time>',
            "noon tar at time",
        ),
        ("go😀😀 ❤️ ❤ 👍🏽 👩‍🔬 🇫🇷🇩🇪 © #1 ↔", "go 😀 😀 ❤ ❤ 👍🏽 👩‍🔬 🇫🇷 🇩🇪 1"),
        ("The light-\n\fhouse, the light-\fhouse, the light-\n\n\f\nhouse.", "the lighthouse " * 3),
        ("A well-\nknown ex-\nample of self-\nish men.", "a well-known example of selfish men"),
        ("The pre-\nand postwar thous-\nand.", "the pre and postwar thousand"),
    ],
)
def test_what_was_meant(text, meant):
    assert tokens(text) == meant.strip()


@pytest.mark.parametrize(
    "clean", ["le thé à la menthe", "it’s “so” 😀", "coś się, Eğer şey", "книга и стол", "女王统治"]
)
def test_twice_encoded_characters(clean):
    clean = f"café {clean}"
    for spoiled in (misread(clean), clean.encode().decode("latin-1"), misread(misread(clean))):
        assert Mender().mended(spoiled) == clean


def test_a_misread_word_among_clean_ones():
    assert Mender().mended(f"a “IRMÃ” e o {misread('café')}") == "a “IRMÃ” e o café"


@pytest.mark.parametrize(
    "text",
    [
        "if a < b and c > d, or a<b and c>d, I <3 you",
        "AT&T; R&D; fish & chips; ?a=1&copy=2 &notaname;",
        "<unk> <s> List<String> <your name> <START>",
        "NÃO, A IRMÃ E O IRMÃO. Ã is a letter",
        "“AMANHÃ” MAÇÃ… É…",
        "«\xa0l’été\xa0» „Spaß“ Spaß… CAFÉ» voilà…” PÂTE",
        "and/or 3.5/4 U.S./U.K. node.js/deno ASP.NET/Java awww.so @ann",
    ],
)
def test_clean_text_is_not_changed(text):
    assert Mender().mended(text) == text
    assert tokens(text, language="none") == tokens(text, rules=1)
    assert read_text(text).mended == {}


@pytest.mark.parametrize("how", ["spaces", "given"])
def test_splitting_at_spaces_touches_nothing(how):
    text = "L'eau <br> &amp; cafÃ© https://a.org/b light-\n\fhouse 国王统治"
    assert tokens(text, tokens=how, keep_case=True, language="fr").split() == text.split()


def test_sentences_are_quoted_readably_and_repairs_are_counted():
    corpus = read_text("<p>Tar &amp; <b>cafÃ©</b> at https://a.org/b</p><p>More tar</p>")
    [line] = concordance(corpus, "caf&eacute;").lines
    assert (line.before, line.match, line.after) == ("Tar & ", "café", " at https://a.org/b")
    assert sorted(corpus.mended.values()) == [1, 1, 1, 6]
    assert "Left out HTML tags: 6." in corpus.notes


def test_a_tag_does_not_divide_a_given_sentence():
    assert read_corpus(["tar<br>nets", "gulls"]).sentence_tokens(0) == ["tar", "nets"]


def test_chunks_may_be_cut_anywhere(monkeypatch):
    monkeypatch.setattr(mending, "_LONGEST", 60)
    parts = ['<a href="x y">', "</a>", " &amp; ", " cafÃ© ", "<script>a < b </script>", " a < b "]
    parts += ["<!-- <b> x -->", "tar ", "<br\n/>"]
    choose = random.Random(0)
    for size in range(1, 40):
        text = "".join(choose.choices(parts, k=200))
        chunks = (text[at : at + size] for at in range(0, len(text), size))
        assert "".join(Mender().chunks(chunks)) == Mender().mended(text)


@pytest.mark.parametrize(
    ("text", "word", "before"),
    [
        ("It was there—the ferry.", "the", "It was there—"),
        ("学生在学校学。" * 4, "学", "学生在学校"),
    ],
)
def test_a_word_is_not_marked_inside_another(text, word, before):
    line = concordance(read_text(text), word).lines[0]
    assert (line.before, line.match) == (before, word)
