"""Files as people really have them, from the command line to the right result."""

import csv
import tracemalloc
from pathlib import Path

import pytest

TEXT = Path(__file__).parents[1] / "files" / "text"
VECTORS = Path(__file__).parents[1] / "files" / "vectors"
MARKUP = ["<b>bold</b>", "=SUM(A1)", "**stars**", "$x$", "null", "nan", "2020"]
AS_WRITTEN = ("--tokens", "spaces", "--keep-case")


def vocab(w2v, name, *flags):
    return w2v.json("vocab", TEXT / name, "--min-count", 1, *flags)


def test_clean_text(w2v):
    found = vocab(w2v, "clean.txt")
    assert (found["tokens"], found["sentences"], len(found["words"])) == (24, 3, 17)
    assert dict(found["words"]).items() >= {"the": 5, "café": 2, "doesn't": 1}.items()


@pytest.mark.parametrize(
    "arguments",
    [
        "windows-1252.txt",
        "windows-1252.txt --encoding cp1252",
        "notepad-utf16.txt",
        "bom-curly-apostrophe.txt",
        "decomposed-accents.txt",
        "hard-wrapped.txt",
        "rows.jsonl",
        "semicolons-title.csv",
        "semicolons-title.csv --column text",
    ],
)
def test_the_same_text_saved_another_way(w2v, arguments):
    found, clean = vocab(w2v, *arguments.split()), vocab(w2v, "clean.txt")
    may_differ = ("documents", "files", "notes", "examples")  # The last are quoted as written.
    assert found | {key: clean[key] for key in may_differ} == clean


def test_chinese_is_a_token_a_character(w2v):
    found = vocab(w2v, "chinese.txt")
    assert (found["tokens"], found["sentences"]) == (12, 2)
    assert {len(word) for word, _ in found["words"]} == {1}


def test_markup_stays_text(w2v):
    source = TEXT / "markup-words.txt"
    assert w2v("vocab", source, *AS_WRITTEN).out.split()[::2] == sorted(MARKUP)
    w2v("train", source, "-o", "m.w2v", "--epochs", 2, *AS_WRITTEN)
    for word in MARKUP:
        assert set(w2v("neighbors", "m.w2v", word).out.split()[::3]) == set(MARKUP) - {word}
    assert "Did you mean <b>bold</b>" in w2v.refuses("neighbors", "m.w2v", "<b>bald</b>")

    assert "=SUM(A1)" in w2v("convert", "m.w2v", "m.csv").err
    with open("m.csv", encoding="utf-8-sig", newline="") as file:
        words = [row[0] for row in csv.reader(file)][1:]
    assert "'=SUM(A1)" in words
    assert sorted(word.removeprefix("'") for word in words) == sorted(MARKUP)


def test_punctuation_alone_is_refused(w2v):
    assert "no words" in w2v.refuses("vocab", TEXT / "only-punctuation.txt", "--min-count", 1)


@pytest.mark.parametrize(
    ("name", "words", "has_note"),
    [
        ("clean.txt", 3, False),
        ("no-header.txt", 3, False),
        ("trailing-space-crlf.vec", 3, False),
        ("with-newlines.bin", 3, False),
        ("without-newlines.bin.gz", 3, False),
        ("cut-utf8.bin", 4, True),
        ("duplicate-word.txt", 3, True),
        ("word-with-space.txt", 4, None),
        ("header-omits-unk.txt", 4, None),
        ("zero-vector.txt", 4, None),
    ],
)
def test_vector_files(w2v, name, words, has_note):
    facts = w2v.json("info", VECTORS / name)
    assert (facts["words"], facts["dim"], facts["settings"]) == (words, 3, None)
    assert has_note in (None, bool(facts["notes"]))
    near = dict(w2v.json("neighbors", VECTORS / name, "king")["neighbors"])
    assert next(iter(near)) == "queen"
    assert near["queen"] == pytest.approx(0.9944, abs=5e-5)
    assert near["café"] == 0


def test_a_word_with_a_space(w2v):
    near = w2v.json("neighbors", VECTORS / "word-with-space.txt", "king")["neighbors"]
    assert "new york" in dict(near)


def test_a_zero_vector_has_no_neighbors(w2v):
    assert "no direction" in w2v.refuses("neighbors", VECTORS / "zero-vector.txt", "pad")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("short-row.txt", "line 3"), ("not-a-number.txt", "line 3"), ("cut-off.bin", "2 of 3")],
)
def test_damaged_vector_files(w2v, name, cause):
    assert cause in w2v.refuses("info", VECTORS / name)
    assert cause in w2v.refuses("neighbors", VECTORS / name, "king")


def test_a_huge_header_allocates_nothing(w2v):
    w2v("info", VECTORS / "clean.txt")  # so that imports are not counted
    tracemalloc.start()
    try:
        message = w2v.refuses("info", VECTORS / "huge-header.bin")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "huge-header.bin" in message
    assert peak < 20e6


@pytest.mark.parametrize("corpus", ["toy", "village"])
def test_divergence_names_the_rate_and_saves_nothing(w2v, corpus):
    message = w2v.refuses("train", corpus, "-o", "m.w2v", "--learning-rate", 100, "--epochs", 5)
    assert "learning rate of 100" in message
    assert not list(Path().iterdir())


def test_an_unknown_word_says_why(w2v):
    Path("text.txt").write_text("the King rules well\n" * 5 + "queen rules\n" * 3)
    flags = ["--min-count", 5, "--keep-case", "--stop-word", "the", "--epochs", 2]
    w2v("train", "text.txt", "-o", "m.w2v", *flags)
    assert "3 of the 5" in w2v.refuses("neighbors", "m.w2v", "queen")
    assert "another case" in w2v.refuses("neighbors", "m.w2v", "king")
    assert "stop word" in w2v.refuses("neighbors", "m.w2v", "the")
    message = w2v.refuses("neighbors", "m.w2v", "rulez")
    assert "never seen" in message
    assert "Did you mean rules" in message


def test_projector_metadata_has_a_header_only_with_two_columns(w2v):
    w2v("convert", VECTORS / "clean.txt", "one.tsv")
    assert Path("one.metadata.tsv").read_text("utf-8") == "king\nqueen\ncafé\n"
    w2v("train", "toy", "-o", "m.w2v", "--epochs", 1)
    w2v("convert", "m.w2v", "two", "--format", "projector")
    assert Path("two/metadata.tsv").read_text().startswith("word\tcount\nhe\t2\n")
