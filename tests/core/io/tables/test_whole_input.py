"""Each row, record and column is used or named as left out, and two readings are refused."""

import datetime
import io
import json
import re
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from w2v_app.jobs.uploads import reading_text
from w2v_app.sources.origins import Origin
from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_corpus
from w2v_core.io.tables.table import ColumnNeeded

MISREAD = Path(__file__).parents[3] / "files" / "misread"
LINES = ["the ferry leaves before dawn", "gulls follow the ferry home", "the harbor smells of tar"]
A, B, C = LINES


def read(name, content, **options):
    text = content if isinstance(content, str) else json.dumps(content)
    return read_corpus(Upload(name, text.encode()), **options)


def sentences(corpus):
    return [corpus.sentence(number) for number in range(corpus.n_sentences)]


def counts(corpus):
    return dict(zip(corpus.words, corpus.counts.tolist(), strict=True))


def workbook(rows, **edits):
    """Each edit is a part's name, a pattern in it, and what replaces that."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            pattern, replacement = edits.get(Path(name).stem, ("$^", ""))
            new.writestr(name, re.sub(pattern, replacement, old.read(name).decode()))
    return Upload("a.xlsx", out.getvalue())


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize(
    ("name", "column", "documents", "tokens", "left_out"),
    [
        ("row-like-a-header.csv", "message", 30, 150, ""),
        ("described.json", "text", 6, 30, "“description”"),
        ("chat-with-title.json", "text", 6, 30, "“name”, “type”, “id”"),
        ("chat-with-spans.json", "text", 3, 24, "“messages.text.type”"),
        ("pandas-default.json", "text", 6, 30, ""),
        ("three-header-rows.csv", "Q2", 6, 30, "“Start Date, Response Type"),
        ("line-breaks.xlsx", "text", 3, 30, ""),
    ],
)
def test_exports(name, column, documents, tokens, left_out, named):
    corpus = read_corpus(MISREAD / name, column=column if named else None)
    assert (corpus.n_documents, corpus.n_tokens) == (documents, tokens)
    assert [left_out in note for note in corpus.notes if "Left out" in note] == [True] * bool(
        left_out
    )


def test_the_words_and_columns_of_exports():
    assert counts(read_corpus(MISREAD / "chat-with-spans.json"))["ferry"] == 3
    assert counts(read_corpus(MISREAD / "line-breaks.xlsx"))["dawn"] == 1
    assert read_corpus(MISREAD / "three-header-rows.csv", where="Q1>=23").n_documents == 3


def test_mac_roman_and_latin_2_are_detected():
    found = counts(read_corpus(MISREAD / "mac-roman.txt"))
    assert (found["café"], found["sœur"]) == (40, 40)
    polish = "Książę mieszka w dużym mieście i często śpiewa piękną pieśń."
    assert read_corpus(Upload("a.txt", polish.encode("iso-8859-2"))).sentence(0) == polish
    english = "The committee voted to raise the duty on iron by 2 ½ cents a pound."
    assert read_corpus(Upload("a.txt", english.encode("cp1252"))).sentence(0) == english


def test_a_quotation_mark_that_may_swallow_rows_is_refused():
    with pytest.raises(InputError, match=r"line 2, has a quotation mark.*rows.*one cell"):
        read_corpus(MISREAD / "stray-quotes.tsv")


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table", "values"])
def test_every_layout_that_pandas_writes(orient):
    frame = pd.DataFrame({"year": [1901, 1902, 1903], "said": LINES})
    corpus = read("a.json", frame.to_json(orient=orient))
    assert sentences(corpus) == LINES
    assert corpus.columns["column 1" if orient == "values" else "year"] == (1901, 1902, 1903)


@pytest.mark.parametrize(
    ("content", "readings"),
    [
        (f"Ann,{A}\nBob,{B}\nCy,{C}\n", {"column 2": LINES, A: [B, C]}),
        (f"who,said\nAnn,Yes\nBob,{B}\nCy,{C}\n", {"said": ["Yes", B, C], "Yes": [B, C]}),
        (
            f"What did you see?\n{B}\n{C}",
            {"What did you see?": [B, C], "column 1": ["What did you see?", B, C]},
        ),
        (f"{A}\ncomment\n{B}\n", {"comment": [B], "column 1": [A, "comment", B]}),
    ],
)
def test_a_doubtful_header_is_refused_and_either_reading_can_be_chosen(content, readings):
    with pytest.raises(ColumnNeeded, match="may or may not be the header") as raised:
        read("a.csv", content)
    assert raised.value.choices == tuple(readings)
    for column, expected in readings.items():
        assert sentences(read("a.csv", content, column=column)) == expected


def test_a_doubtful_separator_is_refused_and_can_be_stated():
    content = f"a,b;text\n1,2;{A}\n3,4;{B}\n"
    with pytest.raises(InputError, match="sep=; or sep=,"):
        read("a.csv", content)
    assert sentences(read("a.csv", "sep=;\n" + content)) == [A, B]


def test_posts_and_their_replies_are_two_readings():
    posts = [{"id": 7, "text": A, "replies": [{"text": B}, {"text": C}]}]
    with pytest.raises(ColumnNeeded, match=r"\.text, replies\.text"):
        read("a.json", posts)
    replies = read("a.json", posts, column="replies.text")
    assert (sentences(replies), replies.columns["parent.id"]) == ([B, C], (7, 7))
    outer = read("a.json", posts, column=".text")
    assert sentences(outer) == [A]
    assert "Left out what lies outside the table: “replies.text”." in outer.notes


def test_lists_with_the_same_columns_are_all_read():
    corpus = read("a.json", {"train": [{"text": A}, {"text": B}], "test": [{"text": C}]})
    assert corpus.columns == {"part": ("train", "train", "test")}


def test_a_list_of_texts_is_a_table_unless_it_is_one_file_of_many():
    article = json.dumps({"year": 1901, "paragraphs": LINES}).encode()
    assert read_corpus(Upload("a.json", article)).n_documents == 3
    both = read_corpus([Upload("a.json", article), Upload("b.json", article)])
    assert both.columns["year"] == (1901, 1901)


def test_a_key_that_is_given_twice_keeps_both_values():
    corpus = read("a.jsonl", f'{{"text": "{A}", "tag": "x", "tag": "y"}}')
    assert corpus.columns == {"tag": ("x",), "tag 3": ("y",)}


CELLS = [
    ["id", "day", "moment", "share", "kept", "note", "text"],
    [1, datetime.date(1861, 4, 12), datetime.datetime(2024, 3, 1, 10, 30), 0.25, True, "#N/A", A],
    [2, datetime.date(1961, 4, 12), datetime.datetime(2024, 3, 2), 2.0, False, None, B],
]


def test_the_cells_of_a_workbook():
    assert read_corpus(workbook(CELLS)).columns == {
        "id": (1, 2),
        "day": ("1861-04-12", "1961-04-12"),
        "moment": ("2024-03-01 10:30:00", "2024-03-02"),
        "share": (0.25, 2),
        "kept": ("True", "False"),
        "note": ("#N/A", None),
    }


@pytest.mark.parametrize(
    ("upload", "fingerprint"),
    [
        (workbook(CELLS), "16b2d47eba724ac0e1d7fda3d2c30c99"),
        (
            Upload("a.csv", f"Speeches\n\nid;Said;who\n1;{A};Ann\n2;{B};\n".encode()),
            "c9c05c7670d73ec21efdcd831c6d4693",
        ),
        (Upload("a.tsv", f"pos\t{A}\npos\t{B}\n".encode()), "d5551d936d662f25b892a7a0789bbc1d"),
        (
            Upload("a.json", b'{"n": 1, "rows": [{"text": "a b", "by": {"id": 1}, "to": [2]}]}'),
            "5ae7df9f053fb8d3b7fb375149d78cba",
        ),
        (
            [Upload("x/1850 a.txt", A.encode()), Upload("y/b.csv", f"n,text\n1,{B}".encode())],
            "a671da3edfca6bc55fbceba58426c0b4",
        ),
    ],
    ids=range(5),
)
def test_a_clean_file_keeps_the_fingerprint_that_saved_models_hold(upload, fingerprint):
    assert read_corpus(upload).fingerprint == fingerprint


def peak_of(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def lines(records):
    return Upload("a.jsonl", "\n".join(map(json.dumps, records)).encode())


def ragged(records):
    return lines({"text": "a b", "year": 1900, "votes": {f"user{n}": 1}} for n in range(records))


def test_ragged_records_take_memory_in_proportion():
    def peak(records):
        corpus, peak = peak_of(lambda: read_corpus(ragged(records), encoding="utf-8"))
        assert (corpus.n_documents, list(corpus.columns)) == (records, ["year"])
        assert f"“votes.user2” and {records - 3:,} more" in corpus.notes[-1]
        return peak

    # A cell for each record in each column would add 80,000 bytes a record.
    assert peak(10_000) - peak(200) < 1000 * 10_000


def test_a_few_rare_columns_are_kept():
    corpus = read_corpus(lines([{"text": A, "rare": 1}] + [{"text": B}] * 300))
    assert corpus.columns == {"rare": (1,) + (None,) * 300}


SWELLING = {
    "one string in many rows": lambda: Upload(
        "a.xlsx", (MISREAD / "one-string-many-rows.xlsx").read_bytes()
    ),
    "one far cell": lambda: workbook([[A], [B]], sheet1=('r="A2"', 'r="ZZ90000"')),
    "one sheet listed many times": lambda: workbook(
        [["word " * 6000]] * 10,
        workbook=(
            "<sheet [^>]*>",
            lambda tag: "".join(tag[0].replace("Sheet", str(n)) for n in range(500)),
        ),
    ),
    "one long key over many": lambda: lines(
        [{"text": A, "k" * 200_000: dict.fromkeys(range(2000), 1)}] * 2
    ),
    "one parent of many": lambda: lines([{"id": "k" * 200_000, "posts": [{"text": A}] * 2000}] * 2),
}


@pytest.mark.parametrize("name", SWELLING)
def test_what_swells_is_refused_within_the_memory_that_was_reserved(name):
    task = reading_text(Origin(files=(SWELLING[name](),)), spare=100_000_000)

    def refuse():
        with pytest.raises(InputError, match="past the limit"):
            task.run(float)

    _, peak = peak_of(refuse)
    assert peak < task.memory


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match=r"too deeply|not JSON"):
        read(
            "a.json",
            '{"text": ' + "[" * 700 + "]" * 700 + ', "a": ' + '{"a": ' * 2000 + "1" + "}" * 2001,
        )
