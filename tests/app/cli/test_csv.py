"""--csv: the same numbers as --json, and only an earlier table is replaced unasked."""

import codecs
import csv
from pathlib import Path

import pandas as pd
import pytest

from w2v_app.cli.csv_files import CsvFiles

VECTORS = "4 2\nking 1.0 0.5\nqueen 0.9 0.25\nman -1.0 0.5\n=cmd 0.3 0.7\n"
QUICK = ("village", "--model", "svd", "--dim", 8, "--runs", 2)


@pytest.fixture(autouse=True)
def _source(w2v):
    Path("v.vec").write_text(VECTORS)


def saved(name="t.csv"):
    assert Path(name).read_bytes().startswith(codecs.BOM_UTF8)
    with open(name, encoding="utf-8-sig", newline="") as text:
        header, *rows = csv.reader(text, quoting=csv.QUOTE_NONNUMERIC)
    truth = {"True": True, "False": False}
    return pd.DataFrame([[truth.get(cell, cell) for cell in row] for row in rows], columns=header)


def test_vocab_saves_every_word_however_few_are_printed(w2v):
    ran = w2v("vocab", "village", "-n", 2, "--csv", "t.csv")
    every = w2v.json("vocab", "village")["words"]
    assert len(ran.out.splitlines()) == 2
    assert saved().values.tolist() == every
    assert f"Wrote t.csv: {len(every)} rows." in ran.err


@pytest.mark.parametrize(
    ("command", "asked", "key"),
    [("neighbors", "king", "neighbors"), ("analogy", "-man+king", "answers")],
)
def test_a_ranking_is_unrounded_and_guarded(w2v, command, asked, key):
    for _ in range(2):
        printed = w2v.json(command, "v.vec", asked, "--csv", "t.csv")[key]
    assert "=cmd" in dict(printed)
    assert saved().values.tolist() == [[word.replace("=", "'="), x] for word, x in printed]


def test_evaluate_saves_each_score(w2v):
    Path("q.txt").write_text(": royal\nman king king queen\n")
    Path("p.csv").write_text("king,queen,9\nking,man,2\nqueen,man,3\n")
    asked = ("evaluate", "v.vec", "--analogies", "q.txt", "--pairs", "p.csv")
    for _ in range(2):
        result = w2v.json(*asked, "--csv", "t.csv")
    accuracy, pairs = result["analogies"]["accuracy"], result["pairs"]
    assert saved().values.tolist() == [
        ["analogies", "", "accuracy", accuracy, 1, 1],
        ["analogies", "royal", "accuracy", accuracy, 1, 1],
        ["pairs", "", "spearman", pairs["spearman"], 3, 3],
        ["pairs", "", "pearson", pairs["pearson"], 3, 3],
    ]
    assert "also an input" in w2v.refuses(*asked, "--csv", "p.csv", "--force")


def test_stability_saves_every_word_with_the_unit_given(w2v):
    asked = ("stability", *QUICK, "--word", "king", "--word", "cow", "--unit", "block")
    for _ in range(2):
        result = w2v.json(*asked, "--csv", "t.csv")
    assert result["unit"] == "block"
    assert saved().to_dict("records") == [
        {"of": each["word"], "listed": key == "neighbors", **one}
        for each in result["named"]
        for key in ("neighbors", "others")
        for one in each[key]
    ]


@pytest.mark.parametrize(
    "theirs",
    [
        b"word,count\nmine,3\n",
        codecs.BOM_UTF8 + b"word,count\r\nmine,3\r\n",
        codecs.BOM_UTF8 + b'"word","count","my note"\r\n"mine",3,"keep"\r\n',
        codecs.BOM_UTF8 + b'"word","count"\r\n"mine",3,"keep"\r\n',
        codecs.BOM_UTF8 + b'"word","cosine"\r\n"mine",0.3\r\n',
        codecs.BOM_UTF8 + b"\xff\x00",
    ],
)
def test_another_file_needs_force_and_is_refused_before_the_work(w2v, theirs):
    Path("t.csv").write_bytes(theirs)
    ran = w2v.run("vocab", "toy", "--csv", "t.csv")
    assert ran.err.startswith("Error: t.csv would be lost")
    assert Path("t.csv").read_bytes() == theirs
    w2v("vocab", "toy", "--csv", "t.csv", "--force")
    assert len(saved()) == 8


def test_an_input_and_another_ending_are_refused(w2v):
    Path("t.csv").write_text("text\nthe king rules\n")
    w2v("convert", "v.vec", "v.csv")
    assert "also an input" in w2v.refuses("vocab", "t.csv", "--csv", "t.csv", "--force")
    assert "also an input" in w2v.refuses("neighbors", "v.csv", "king", "--csv=v.csv", "--force")
    assert "End the name in .csv" in w2v.refuses("vocab", "toy", "--csv", "t.xlsx")


def test_further_tables_go_beside_the_main_one(capsys):
    for side in ("old", "new"):
        files = CsvFiles(Path("t.csv"), ["word", ...], {"lines": ["text"]})
        files.save({"word": ["a"], side: [1]}, {"lines": {"text": []}})
    assert (list(saved()), list(saved("t-lines.csv"))) == (["word", "new"], ["text"])
    assert "Wrote t-lines.csv: 0 rows." in capsys.readouterr().err
