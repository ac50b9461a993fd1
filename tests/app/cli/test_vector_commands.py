"""`info`, `neighbors`, `analogy`, `convert`, `evaluate` and `download`."""

import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np
import pytest

from w2v_app.sources import downloads, questions
from w2v_core.io.vectors.load import load_vectors

VECTORS = """6 3
king 1 1 0
queen 1 0 1
man 0 1 0
woman 0 0 1
nurse -1 0.2 1
-ing -1 -1 0
"""


@pytest.fixture(autouse=True)
def _files(w2v):
    Path("v.txt").write_text(VECTORS)
    Path("questions.txt").write_text(
        ": family\nman king woman queen\nman king woman nurse\n: other\nman king cat dog\n"
    )
    Path("pairs.txt").write_text("king man 9\nking queen 5\nking woman 1\ncat dog 3\n")


def test_info(w2v):
    expected = {"words": 6, "dim": 3, "format": "word2vec", "notes": [], "settings": None}
    assert w2v.json("info", "v.txt").items() >= expected.items()
    assert w2v.json("info", "v.txt", "--first", 2)["words"] == 2
    w2v("train", "toy", "-o", "m.w2v", "--epochs", 2)
    assert w2v.json("info", "m.w2v")["settings"]["model"] == "skipgram"
    assert "toy, 12 tokens" in w2v("info", "m.w2v").out


def test_neighbors(w2v):
    assert w2v("neighbors", "v.txt", "king", "-n", 2).out == "man    0.7071\nqueen  0.5000\n"
    near = w2v.json("neighbors", "-n1", "--first", 2, "v.txt", "king")
    assert near == {"neighbors": [["queen", pytest.approx(0.5)]]}
    assert w2v.json("neighbors", "v.txt", "-ing")["neighbors"][-1] == ["king", pytest.approx(-1)]


@pytest.mark.parametrize(
    "typed",
    [
        ["king - man + woman"],
        ["king − man + woman"],
        ["king", "-", "man", "+", "woman"],
        ["king", "-man", "+woman"],
        ["-man + king + woman"],
        ["-man+king+woman"],
    ],
)
def test_analogy_however_it_is_typed(w2v, typed):
    [[word, score]] = w2v.json("analogy", "v.txt", *typed, "-n", 1)["answers"]
    target = np.array([0.5**0.5, 0.5**0.5 - 1, 1])
    assert word == "queen"
    assert score == pytest.approx(target @ [1, 0, 1] / np.linalg.norm(target) / 2**0.5)


def test_a_sum_may_start_like_a_flag(w2v):
    assert w2v("analogy", "v.txt", "-nurse + woman").out.startswith("queen")
    assert w2v("analogy", "v.txt", "--", "-nurse + woman").out.startswith("queen")
    assert "“he” is not in the vocabulary" in w2v.refuses("analogy", "v.txt", "-he + woman")


def test_analogy_by_3cosmul(w2v):
    found = w2v.json("analogy", "v.txt", "king - man + woman", "--method", "mul")
    expected = 0.75 * (1 + 0.5**0.5) / 2 / 0.5
    assert found["answers"][0] == ["queen", pytest.approx(expected, abs=1e-5)]


@pytest.mark.parametrize(
    ("arguments", "format"),
    [
        ("out.txt", "word2vec"),
        ("out.bin", "binary"),
        ("out.csv", "csv"),
        ("out.txt --format glove", "glove"),
        ("out --format binary", "binary"),
    ],
)
def test_convert(w2v, arguments, format):
    out = arguments.split()[0]
    w2v("convert", "v.txt", *arguments.split(), "--first", 5)
    w2v("convert", "v.txt", *arguments.split())
    assert w2v.json("info", out)["format"] == format
    assert load_vectors(out).words == load_vectors("v.txt").words
    np.testing.assert_array_equal(load_vectors(out).matrix, load_vectors("v.txt").matrix)


def test_a_word_that_the_format_cannot_hold(w2v):
    Path("spaced.txt").write_text(VECTORS.replace("nurse", "new york"))
    assert "--underscores" in w2v.refuses("convert", "spaced.txt", "out.bin")
    assert not Path("out.bin").exists()
    assert "new_york" in w2v("convert", "spaced.txt", "out.bin", "--underscores").err
    assert load_vectors("out.bin").words[4] == "new_york"


def test_evaluate(w2v):
    found = w2v.json("evaluate", "v.txt", "--analogies", "questions.txt", "--pairs", "pairs.txt")
    assert found["analogies"].items() >= {"accuracy": 0.5, "asked": 2, "total": 3}.items()
    assert found["analogies"]["sections"]["other"]["accuracy"] is None
    assert found["pairs"]["spearman"] == pytest.approx(1)
    assert (found["pairs"]["asked"], found["pairs"]["total"]) == (3, 4)
    assert list(w2v.json("evaluate", "v.txt", "--pairs", "pairs.txt")) == ["pairs"]
    table = w2v("evaluate", "v.txt", "--analogies", "questions.txt", "--top", 4).out
    assert table.splitlines()[1].split()[-4:] == ["100.0%", "1", "of", "3"]


def test_the_public_sets_are_downloaded_checked_and_credited(w2v, datapath, monkeypatch):
    class Repository(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return str(datapath(path.partition("/gensim/test/test_data/")[2]))

    monkeypatch.setattr(questions, "find_spec", lambda name: None)
    with HTTPServer(("127.0.0.1", 0), Repository) as server:
        monkeypatch.setattr(downloads, "GENSIM_FILES", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for _ in downloads.TEST_SETS:
            threading.Thread(target=server.handle_request, daemon=True).start()
        assert "Hill, Reichart" in w2v("download", "test-sets").err
    assert w2v("download").out.count("downloaded") == 3
    ran = w2v("evaluate", "v.txt", "--json")
    found = json.loads(ran.out)
    assert (found["analogies"]["total"], found["pairs"]["total"]) == (19544, 353)
    assert all(said in ran.err for said in ("says little", "Mikolov", "Finkelstein"))
    assert w2v.json("evaluate", "v.txt", "--pairs", "simlex999")["pairs"]["total"] == 999
    questions.load_questions.cache_clear()
    questions.load_pairs.cache_clear()


def test_an_installed_gensim_spares_the_download(w2v, gensim):
    found = w2v.json("evaluate", "v.txt")
    assert (found["analogies"]["total"], found["pairs"]["total"]) == (19544, 353)


def test_evaluate_before_any_download(w2v, monkeypatch):
    monkeypatch.setattr(questions, "find_spec", lambda name: None)
    questions.load_pairs.cache_clear()
    assert w2v.json("evaluate", "v.txt")["analogies"]["total"] == 1000
    assert "w2v download test-sets" in w2v("evaluate", "v.txt").err
    assert "download wordsim353" in w2v.refuses("evaluate", "v.txt", "--pairs", "wordsim353")


def test_download_lists_fetches_and_opens(w2v, monkeypatch):
    data = VECTORS.encode()
    Path("tiny").mkdir()
    Path("tiny/tiny.gz").write_bytes(data)
    entry = downloads.Pretrained("Tiny", 6, 3, len(data), hashlib.md5(data).hexdigest())
    monkeypatch.setitem(downloads.PRETRAINED, "tiny", entry)
    assert "glove-wiki-gigaword-50" in w2v("download").out
    assert "downloaded" not in w2v("download").out
    assert "w2v download glove" in w2v.refuses("info", "glove-wiki-gigaword-50")

    handler = partial(SimpleHTTPRequestHandler, directory=str(Path.cwd()))
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        monkeypatch.setattr(downloads, "RELEASES", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert Path(w2v("download", "tiny").out.strip()).read_bytes() == data
    assert "downloaded" in w2v("download").out
    assert w2v.json("info", "tiny")["words"] == 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("info missing.txt", "no file missing.txt"),
        ("info v.txt --first 0", "--first"),
        ("neighbors v.txt", "WORD"),
        ("neighbors v.txt king -n 0", "-n"),
        ("neighbors v.txt king -n", "-n"),
        ("neighbors v.txt king --jsn", "--json"),
        ("analogy v.txt king+", "ends with a sign"),
        ("convert v.txt v.txt", "also an input"),
        ("convert v.txt v.txt --format projector", "also an input"),
        ("convert v.txt questions.txt", "would be lost"),
        ("convert v.txt out.zip --format binary", "Use .gz"),
        ("convert v.txt out.txt.xz --format glove", "Use .gz"),
        ("convert v.txt out.w2v", "whole model"),
        ("convert v.txt out.xyz", "name a format"),
        ("convert v.txt missing/out.bin", "folder does not exist"),
        ("evaluate v.txt --analogies missing.txt", "no file or folder 'missing.txt'"),
        ("evaluate v.txt --pairs questions.txt", "two words and a score"),
        ("download glove", "glove-wiki-gigaword-50"),
        ("neighbours v.txt king", "neighbors"),
    ],
)
def test_mistakes(w2v, arguments, cause):
    assert cause in w2v.refuses(*arguments.split())
    assert Path("v.txt").read_text() == VECTORS


def test_compare_knows_vectors_under_any_ending(w2v):
    for name in ("a.txt", "b.bin.gz"):
        w2v("convert", "reference", name, "--first", 50)
    for pair in (("a.txt", "b.bin.gz"), ("reference", "a.txt")):
        found = w2v.json("compare", *pair)
        assert (found["shared"], found["overlap"]) == (50, 1)


def test_neighbors_have_counts_and_leave_out_rare_words(w2v):
    rows = (f"w{at},{3 if at in (1, 2) else 20},{1.5},{at / 100 + 0.005}" for at in range(300))
    Path("counted.csv").write_text("\n".join(["word,count,d1,d2", *rows]))
    asked = ("neighbors", "counted.csv", "w0", "-n", 3)
    ran = w2v(*asked)
    assert [line.split()[::2] for line in ran.out.splitlines()] == [
        [f"w{at}", "20"] for at in (3, 4, 5)
    ]
    assert "seen under 10 times: w1 (3), w2 (3). --rare" in ran.err
    found = w2v.json(*asked)
    assert list(dict(found["left_out"])) == ["w1", "w2"]
    assert found["counts"] == {"w1": 3, "w2": 3, "w3": 20, "w4": 20, "w5": 20}
    found = w2v.json(*asked, "--rare")
    assert (list(dict(found["neighbors"])), found["left_out"]) == (["w1", "w2", "w3"], [])
