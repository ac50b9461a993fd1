"""What looks wrong in a text is found, its remedy gives the right tokens, and clean text passes."""

import random

import pytest

import w2v_core as w2v
from w2v_app import named_corpus
from w2v_core.io.documents.read import read_documents
from w2v_core.text import lines
from w2v_core.text.corpus import pooled
from w2v_core.text.tokens import Reading

NOUNS = "ferry gull harbor net tide uncle rope oar mast quay buoy crab".split()  # noqa: SIM905
DRAW = random.Random(1)
SAID = [" ".join(["the", *DRAW.sample(NOUNS, 4)]) for _ in range(120)]
TOKENS = [line.split() for line in SAID]


def sentences(corpus):
    return [corpus.sentence_tokens(n) for n in range(corpus.n_sentences)]


def kinds(corpus):
    return [each.kind for each in w2v.preview(corpus).warnings]


def mended(text, *expected, **reading):
    first = w2v.read_text(text, **reading)
    assert kinds(first) == list(expected)
    again = w2v.read_text(text, **reading | w2v.preview(first).changes)
    assert kinds(again) == []
    return sentences(again)


@pytest.mark.parametrize("tokens", ["words", "spaces"])
@pytest.mark.parametrize(
    ("head", "kind"),
    [
        ("3/14/24, 9:{n:02}\u202fPM - Person {who}: ", "dates"),
        ("\u200e[14.03.24, 21:{n:02}:05] +1 555 010-{who}: ", "dates"),
        ("2024-03-14T21:{n:02}:05.123Z\t", "dates"),
        ("\x1b[32mMar  4 21:{n:02}:05\x1b[0m ", "dates"),
        ("[21:{n:02}] <{who}> ", "dates"),
        ("3/14/24\t 9:{n:02}  PM - Person  {who}: ", "dates"),
        ("14 March 2024: ", "dates"),
        ("{n}\t", "line-numbers"),
        ("1:{n} ", "line-numbers"),
        ("Dr. {who}: ", "names"),
    ],
)
def test_what_starts_every_line(head, kind, tokens):
    heads = (head.format(n=n % 60, who="AB"[n % 2]) for n in range(len(SAID)))
    text = "\r\n".join(map(str.__add__, heads, SAID))
    assert mended(text, kind, tokens=tokens) == TOKENS


def test_a_chat_with_placeholders_and_messages_of_two_lines():
    said = ["see you at 9:30", "note: bring\nthe nets", *["<Media omitted>"] * 3]
    text = "".join(f"1/2/24, 9:1{n} - Al: {each}\n" for n, each in enumerate(said))
    right = [["see", "you", "at", "9", "30"], ["note", "bring"], ["the", "nets"]]
    assert mended(text, "dates", "repeated-lines") == right


def test_a_running_head_with_its_page_number():
    pages = [[f"Harbor Report, page {n}", *SAID[4 * n : 4 * n + 4]] for n in range(30)]
    assert mended("\n\f".join(map("\n".join, pages)), "repeated-lines") == TOKENS


def test_a_signature_under_every_document():
    texts = ["\n".join([*SAID[20 * n : 20 * n + 20], "Sent from my phone"]) for n in range(6)]
    changes = w2v.preview(read_documents(texts)).changes
    assert sentences(read_documents(texts, Reading(**changes))) == TOKENS


@pytest.mark.parametrize(
    ("text", "kind", "right"),
    [
        ("101,205,317\n422\n7,8", "commas", [["101", "205", "317"], ["422"], ["7", "8"]]),
        ("Whole milk,jam,rolls/buns\n" * 3, "commas", [["whole_milk", "jam", "rolls/buns"]] * 3),
        ("1, 2, 3, 4\n" * 3, "numbers", [["1", "2", "3", "4"]] * 3),
        ('"1";"2";"3";"4"\n' * 3, "numbers", [["1", "2", "3", "4"]] * 3),
        ("1 2 3 4\n" * 3, "numbers", [["1", "2", "3", "4"]] * 3),
        ("Rope 1,200 3.5 and 2nd 17. " * 6, "numbers", [["rope", "and", "2nd"]] * 6),
    ],
)
def test_numbers_and_lists(text, kind, right):
    assert mended(text, kind) == right


def test_chinese_among_other_text():
    text = "\n".join(SAID[:40] + [f"我们喜欢学习中文。{line}" for line in SAID[40:50]])
    assert any("学习" in sentence for sentence in mended(text, "characters"))


@pytest.mark.parametrize(
    "text",
    [
        "It cost 1,200 pounds in 1850.",
        "1914 was a hard year.\n1915 was worse.\n1916 was the worst.",
        "May 4 was wet.\nMarch 12 was dry.\nJune 1 was hot.",
        "Note: he left.\nShe said: no.\nReason: none.",
        "milk,jam,eggs\njam,tea,eggs\ntea,milk,jam",
        "The king rules.\nThe queen rules too.\n" * 100,
        "".join(f"O {line}\nAnd the wind blows over the sea.\n\n" for line in SAID[:40]),
        "".join(f"{a}\n{b}\n[Chorus]\nrow the boat home\n\n" for a, b in [SAID[:2], SAID[2:4]] * 3),
        "".join(f"HAMLET.\n{line}.\n\n" for line in SAID),
        "我们走吧,天黑了,回家\n你好,朋友,再见\n下雨了,快走,别等",
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_clean_text_raises_nothing(text):
    assert kinds(w2v.read_text(text)) == []


@pytest.mark.parametrize("name", ["toy", "glitters", "village"])
def test_nor_does_a_built_in_corpus(name):
    assert kinds(named_corpus(name)) == []


def test_nor_do_ids_that_were_given_as_tokens():
    assert kinds(w2v.read_corpus([[1, 2, 3, 4]] * 9)) == []


def test_only_the_chosen_documents_are_judged():
    log = "\n".join(f"9:15 {line}" for line in SAID[:9])
    both = read_documents(["\n".join(SAID), log], columns={"kind": ["prose", "log"]})
    prose, dated = both.where("kind=prose"), both.where("kind=log")
    assert (kinds(prose), kinds(dated), kinds(pooled(dated, dated))) == ([], ["dates"], ["dates"])


def test_a_remedy_keeps_what_is_skipped_already():
    text = "\n".join(f"Al: {line}" for line in SAID)
    assert w2v.preview(w2v.read_text(text, skip="numbers")).changes == {"skip": "names,numbers"}


def test_examples_and_commonest_words():
    seen = w2v.preview(w2v.read_text("The King rules. " + "A b " * 20))
    assert seen.examples == (
        ("The King rules.", ["the", "king", "rules"], False),
        (" ".join(["A b"] * 7), ["a", "b"] * 7, True),
    )
    assert seen.commonest[:3] == (("a", 20), ("b", 20), ("king", 1))


@pytest.mark.parametrize("size", [1, 7, 50])
def test_chunks_may_be_cut_anywhere(size, monkeypatch):
    reading = Reading(tokens="commas", skip="dates", skip_lines=("the end",))
    text = "9:10 rye bread,jam\r\nThe End\r" + "whole milk;tea," * 9 + "\n9:11 tea"
    whole = "".join(lines.edited([text], reading))
    monkeypatch.setattr(lines, "CHUNK", 30)
    chunks = [text[at : at + size] for at in range(0, len(text), size)]
    assert "".join(lines.edited(chunks, reading)) == whole
    assert reading.split(whole.replace("\n", ","))[:3] == ["rye_bread", "jam", "whole_milk"]


def test_a_saved_model_keeps_the_remedy(tmp_path):
    text = "9:10 whole milk,jam\n9:11 jam,tea\nthe end"
    how = {"skip": "dates", "skip_lines": ["the end"]}
    w2v.train(w2v.read_text(text, tokens="commas", **how), dim=2, epochs=1).save(tmp_path / "m.w2v")
    model = w2v.load_model(tmp_path / "m.w2v")
    assert model.source.require(w2v.read_text(text, tokens="commas")).n_tokens == 4
    assert "Whole Milk" in model.vectors
    assert (model.vectors.embed("9:12 whole milk") == model.vectors.embed([["whole_milk"]])).all()


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"skip": "times"}, "dates, line-numbers"),
        ({"skip_lines": "a line"}, "a list"),
        ({"skip_lines": [" "]}, "empty"),
        ({"skip": "numbers"}, "Skip less"),
    ],
)
def test_refusals(how, cause):
    with pytest.raises(w2v.InputError, match=cause):
        w2v.read_text("1 2 3", **how)
