"""`w2v associate` and `w2v grow`."""

import csv
import html
import re
import shlex
from pathlib import Path
from random import Random

import pytest

LISTS = ("--x", "king,prince,bull,stallion", "--y", "queen,princess,cow,mare,zebra")
LISTS += ("--a", "he,man,boy", "--b", "she,woman,girl")


def rows(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def trained(w2v):
    w2v("train", "village", "-o", "v.w2v", "--model", "svd")
    return "v.w2v"


def test_the_text_adds_an_interval_to_its_vectors_effect(w2v, trained):
    alone = w2v.json("associate", trained, *LISTS)
    assert (alone["low"], alone["high"], alone["missing"]) == (None, None, ["zebra"])
    assert alone["effect"] > 1
    assert alone["p"] == pytest.approx(1 / 70)
    found = w2v.json("associate", "village", *LISTS, "--runs", 3, "--by", "day", "--csv", "t.csv")
    assert found["low"] <= found["effect"] <= found["high"]
    assert found["effect"] == pytest.approx(alone["effect"])
    assert "3 bootstrap resamples" in found["methods"][0]
    assert "resamples" not in alone["methods"][0]
    assert [row["word"] for row in rows("t.csv")] == [each["word"] for each in found["words"]]
    assert float(rows("t-test.csv")[0]["low"]) == found["low"]
    assert float(rows("t-groups.csv")[0]["p"]) == found["by_group"]["p"]


def test_places_by_period_with_pairs_from_a_file(w2v):
    Path("pairs.csv").write_text("he;she\r\nman;woman\r\nboy - girl\r\n", "utf-8")
    asked = ("associate", "village", "--words", "cow,bull", "--axis", "pairs.csv", "--runs", 0)
    found = w2v.json(*asked, "--breaks", 10, "--csv", "p.csv")
    assert found["pairs"] == [["he", "she"], ["man", "woman"], ["boy", "girl"]]
    assert found["words"][0]["place"] > found["words"][1]["place"]
    assert len(rows("p-groups.csv")) == 4
    assert "no p can be below 0.25" in w2v(*asked).out


@pytest.mark.parametrize(
    "asked",
    [
        ("village", *LISTS[:-1], "b.txt", "--runs", 0, "--breaks", 10, "--seed", 2, "--dim", 8),
        ("v.vec", "--words", "<i>,new york", "--axis", "pairs.txt"),
    ],
)
def test_the_reports_command_gives_its_numbers_without_the_lists_files(w2v, asked):
    Path("b.txt").write_text("she\n")
    Path("pairs.txt").write_text("he,she\nman,woman\n")
    Path("v.vec").write_text("5 2\nhe 1 0\nshe 0 1\nman 2 1\nwoman 1 3\n<i> 1 4\n")
    found = w2v.json("associate", *asked, "--report", "r.html")
    body = Path("r.html").read_text("utf-8").partition("<body>")[2]
    assert "<i>" not in body
    for said in (found["verdict"], *found["methods"], *found["notes"]):
        assert f"<p>{said}</p>" in html.unescape(body)
    Path("b.txt").unlink()
    Path("pairs.txt").unlink()
    (command,) = re.findall(r'<pre class="command">w2v (.*?)</pre>', body)
    assert w2v.json(*shlex.split(html.unescape(command))) == found


def test_methods_and_notes_own_up_to_too_few_units(w2v):
    random, words = Random(0), ["he", "she", "man", "woman", "king", "queen", "cow", "bull"]
    texts = [" ".join(random.choices(words, k=60)) for _ in range(8)]
    lines = [f"{text},{'abcd'[n % 4]},{'xy'[n % 2]}" for n, text in enumerate(texts)]
    Path("t.csv").write_text("\n".join(["text,document,side", *lines]))
    asked = ("--words", "cow", "--axis", "he/she", "--min-count", 1, "--dim", 2, "--runs", 3)
    found = w2v.json("associate", "t.csv", *asked, "--by", "side")
    assert found["resampled"] == "4 groups of documents with the same document column"
    assert "rough guide" in found["notes"][-1]
    assert "too little text to compare the groups" in found["methods"][0]


def test_a_grown_list_is_read_back(w2v, trained):
    first, second = w2v.json("grow", trained, "--words", "king", "-o", "x.txt")["suggestions"][:2]
    more = ("--words", "x.txt", "--words", "prince", "--reject", second["word"], "-o", "x.txt")
    grown = w2v.json("grow", trained, *more)
    assert second["word"] not in [each["word"] for each in grown["suggestions"]]
    assert first["cosine"] >= second["cosine"]
    found = w2v.json("associate", trained, "--x", "x.txt", *LISTS[2:])
    assert [each["word"] for each in found["words"] if each["list"] == "x"] == grown["words"]


def test_refusals(w2v, trained):
    for arguments, message in (
        ((trained, *LISTS[:6]), "Give all of --x"),
        ((trained, *LISTS, "--by", "day"), "--by needs the text"),
        ((trained, "--x", "lost.txt", *LISTS[2:]), "There is no file lost.txt"),
        (("village", "--x", "he", *LISTS[2:]), "x and a both have"),
        (("village", *LISTS, "--runs", 1), "3 runs or more"),
        (("village", *LISTS, "--unit", "author"), "author"),
    ):
        assert message in w2v.refuses("associate", *arguments)


@pytest.mark.parametrize(
    ("name", "header"), [("v.txt", "4 2\n"), ("v.txt", ""), ("v.csv", "word,d1,d2\n")]
)
def test_a_small_file_of_vectors_is_not_taken_for_text(w2v, name, header):
    lines = "cat 1 0.1\nowl 0.2 1\nfur 1 0\nwing 0 1\n"
    Path(name).write_text(header + (lines.replace(" ", ",") if "csv" in name else lines))
    found = w2v.json("associate", name, "--x", "cat", "--y", "owl", "--a", "fur", "--b", "wing")
    assert (found["effect"], found["p"], found["low"]) == (pytest.approx(2**0.5), 0.5, None)
