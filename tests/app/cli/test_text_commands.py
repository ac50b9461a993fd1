"""`w2v vocab`, and the text flags that it shares with `w2v train`."""

import shlex
from pathlib import Path

import pytest

NOUNS = [["king", 1], ["man", 1], ["queen", 1], ["woman", 1]]


def words(w2v, *arguments):
    return dict(w2v.json("vocab", *arguments)["words"])


def test_vocab_of_the_toy(w2v):
    twice = [["he", 2], ["rules", 2], ["she", 2], ["works", 2]]
    expected = {"tokens": 12, "sentences": 4, "documents": 1, "words": twice + NOUNS}
    assert w2v.json("vocab", "toy").items() >= (expected | {"warnings": []}).items()
    assert w2v.json("vocab", "toy", "--min-count", 2)["words"] == twice


def test_results_and_notes_go_separate_ways(w2v):
    ran = w2v("vocab", "toy", "-n", 2)
    assert ran.out == "he     2\nrules  2\n"
    assert "12 tokens" in ran.err
    assert "--min-count 1" in ran.err


def test_a_built_in_keeps_its_own_reading_unless_told(w2v):
    assert "All's" in words(w2v, "glitters")
    assert "all's" in words(w2v, "glitters", "--no-keep-case")
    assert words(w2v, "toy", "--tokens", "chars")["q"] == 1


def test_flags_may_stand_between_files(w2v):
    Path("texts").mkdir()
    Path("texts/1850.txt").write_text("old words")
    Path("1950.txt").write_text("new words")
    assert words(w2v, "texts", "--keep-case", "1950.txt") == {"words": 2, "new": 1, "old": 1}
    assert words(w2v, "texts", "1950.txt", "--where", "year<1900") == {"old": 1, "words": 1}


def test_where_on_a_built_in(w2v):
    assert w2v.json("vocab", "village", "--where", "day<=3")["documents"] == 3


def test_a_file_with_a_built_in_name_is_read_and_said_to_be(w2v):
    Path("toy").write_text("my own")
    ran = w2v("vocab", "toy")
    assert ran.out.split() == ["my", "1", "own", "1"]
    assert "not the built-in" in ran.err


@pytest.mark.parametrize(
    ("arguments", "left_out"),
    [
        ("toy --stop-words", "he she"),
        ("--stop-words toy", "he she"),
        ("--stop-words --min-count 1 toy", "he she"),
        ("toy --stop-words English", "he she"),
        ("toy --stop-words King,man", "king man"),
        ("toy --stop-words stops.txt", "rules works"),
        ("--stop-words stops.txt toy", "rules works"),
        ("toy --stop-words english --stop-words stops.txt", "he she rules works"),
        ("toy --stop-word king --stop-word english", "king"),
    ],
)
def test_stop_words(w2v, arguments, left_out):
    Path("stops.txt").write_text("Rules\nworks\n")
    assert words(w2v, "toy").keys() - words(w2v, *arguments.split()) == set(left_out.split())


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("a.txt", "new"),
        ("a.txt --phrases", "new_york"),
        ("--phrases a.txt", "new_york"),
        ("--phrases .", "new_york"),
        ("a.txt --phrases 0", "new"),
        ("--phrases 2 a.txt", "new_york_city"),
        ("a.txt --phrases --phrase-threshold 1000", "new"),
    ],
)
def test_phrases(w2v, arguments, phrase):
    Path("a.txt").write_text("".join(f"a{n} b{n} new york city c{n} d{n} e{n}\n" for n in range(9)))
    threshold = () if "threshold" in arguments else ("--phrase-threshold", 1)
    found = words(w2v, *threshold, *arguments.split())
    assert [word for word in found if word.startswith("new")] == [phrase]


def test_variants(w2v):
    Path("variants.csv").write_text("variant;standard\nqueen;king\n")
    found = words(w2v, "toy", "--variants", "variants.csv", "--variant", "woman man")
    assert (found["king"], found["man"], len(found)) == (2, 2, 6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Name a corpus"),
        ("stou", "no file or folder stou"),
        ("toy village", "Name it alone"),
        ("toy --column text", "--column is for files"),
        ("toy --min-count 9", "Lower the min count"),
        ("toy --min-count 0", "--min-count must be a whole number from 1"),
        ("toy --tokens lines", "words, spaces, chars"),
        ("toy --phrases 9", "--phrases must be"),
        ("toy --stop-words missing.txt", "no stop list missing.txt"),
        ("toy --variants missing.txt", "missing.txt"),
        ("toy --where color=red", "color"),
        ("toy --mincount 1", "--min-count"),
        ("empty.txt", "empty.txt"),
        ("empty.txt --encoding klingon", "klingon"),
    ],
)
def test_mistakes(w2v, arguments, cause):
    Path("empty.txt").touch()
    assert cause in w2v.refuses("vocab", *arguments.split())


def test_a_stop_list_says_how_it_was_read_and_its_encoding_can_be_named(w2v, repository):
    stops = repository / "tests/files/misread/stop-list-1252.txt"
    Path("a.txt").write_text("Où être à la mer", "utf-8")
    ran = w2v("vocab", "a.txt", "--stop-words", stops)
    assert "Read stop-list-1252.txt as windows-125" in ran.err
    assert "--list-encoding" in ran.err
    assert "Stop words that the text lacks: " in ran.err
    assert words(w2v, "a.txt", "--stop-words", stops, "--list-encoding", "cp1252") == {"mer": 1}


def test_vocab_names_what_was_left_out(w2v, repository):
    ran = w2v("vocab", repository / "tests/files/misread/described.json")
    assert "Left out what lies outside the table: “description”." in ran.err


def test_the_language_is_stated_and_recorded_with_its_stop_list(w2v):
    Path("port.txt").write_text("Les chevaux boivent l'eau, et il n'aime pas l'état.", "utf-8")
    flags = ["port.txt", "--min-count", 1, "--lemmas"]
    ran = w2v("vocab", *flags, "--stop-words")
    assert "Detected the language: French." in ran.err
    assert "--stop-words french" in ran.err
    assert "--language fr --lemmas" in ran.err
    kept = {"cheval", "boire", "eau", "aimer", "état"}
    assert words(w2v, *flags, "--stop-words").keys() == kept
    assert words(w2v, *flags, "--stop-words", "french", "--language", "fr-CA").keys() == kept
    assert "l'eau" in words(w2v, "port.txt", "--min-count", 1, "--language", "none")


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (
            "".join(
                f"1/2/24, 9:1{n} - Al: {t}\n" for n, t in enumerate(["go", "<No picture>"] * 3)
            ),
            {"go": 3},
        ),
        ("101,205\n205,317\n", {"205": 2, "101": 1, "317": 1}),
    ],
    ids=["chat", "baskets"],
)
def test_the_flags_that_a_warning_names_mend_it(w2v, text, right):
    Path("a.txt").write_text(text)
    warnings = w2v.json("vocab", "a.txt")["warnings"]
    for command in (["vocab"], ["train", "-o", "a.w2v", "--epochs", 1]):
        said = w2v.run(*command, "a.txt").err
        assert all(each["message"] in said and each["flags"] in said for each in warnings)
    flags = [flag for each in warnings for flag in shlex.split(each["flags"])]
    mended = w2v.json("vocab", "a.txt", *flags)
    assert (dict(mended["words"]), mended["warnings"]) == (right, [])
