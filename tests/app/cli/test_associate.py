"""`w2v associate` and `w2v grow`."""

import csv
from pathlib import Path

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
