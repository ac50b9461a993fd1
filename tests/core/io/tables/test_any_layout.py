"""However a table is laid out, it gives the clean file's corpus or a refusal, and never another."""

import csv
import io
import json
import random

import openpyxl
import pandas as pd
import pytest

from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_corpus, read_documents

SENTENCE = "the ferry leaves before dawn and gulls follow it home while rain keeps our nets wet"
WORDS = SENTENCE.split()
HEADER_LIKE = ["text", "comment", "Review", "body", "id", "year", "message"]
TITLES = ["Harbor survey", "Text", "A few lines about a harbor town.", "Export, spring 2024"]
WIDE_TITLES = [["Exported", "2024-05-01"], ["Source", "Town archive"], ["Rows", 40]]
QUESTIONS = ["What did you see there?", "Please describe your journey to work", "Your answer"]
OTHER_COLUMNS = {
    "id": lambda rng, row: row + 1,
    "year": lambda rng, row: rng.randint(1800, 2000),
    "date": lambda rng, row: f"2024-03-{rng.randint(10, 28)}",
    "user": lambda rng, row: f"user{rng.randint(1, 99)}",
    "kind": lambda rng, row: rng.choice(["post", "post", *HEADER_LIKE]),
    "author": lambda rng, row: "".join(rng.choices("abcdefg", k=6)).title(),
    "score": lambda rng, row: rng.choice([None, 0.5, 2.25, 7.5]),
}


def table(rng):
    """The name of the text column, and the columns."""
    rows, stop = rng.choice([3, 6, 12, 30]), rng.choice(["", "."])
    texts = [" ".join(rng.choices(WORDS, k=rng.randint(5, 12))) + stop for _ in range(rows)]
    for row in rng.sample(range(rows), rows // 6):
        texts[row] = rng.choice([*HEADER_LIKE, "rain, wind; sun", 'he said "go home" to us'])
    columns = [
        (name, [OTHER_COLUMNS[name](rng, row) for row in range(rows)])
        for name in rng.sample(list(OTHER_COLUMNS), rng.randint(0, 4))
    ]
    name = rng.choice(["text", "Comment", "message", "Q2"])
    if not columns:  # There, a document that is the header's very word repeats the header.
        texts = [text + "s" * (text == name) for text in texts]
    columns.insert(rng.randint(0, len(columns)), (name, texts))
    return name, dict(columns)


def grid(rng, name, columns):
    rows = [list(columns)]
    # Only a column of figures can tell a second header row from a document.
    if {"id", "year", "date"} & set(columns) and rng.random() < 0.3:
        rows.append([rng.choice(QUESTIONS) if key == name else f"Your {key}" for key in columns])
        if rng.random() < 0.5:
            rows.append([json.dumps({"field": key}) for key in columns])
    for row in zip(*columns.values(), strict=True):
        rows += [list(row)] + [[None] * len(row)] * (rng.random() < 0.05)
    # In one column, the same goes for a title, unless the header has a usual name.
    if len(columns) > 1 or name in ("text", "Comment"):
        titles = [[title] for title in TITLES if title != "Text" or len(columns) > 1]
        titles += WIDE_TITLES * (len(columns) > 1)
        rows[:0] = rng.sample(titles, rng.choice([0, 0, 1, 2])) + [[]] * rng.randint(0, 1)
    return rows


def as_csv(rng, name, columns):
    separator, quoting = rng.choice(",;\t|"), rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(out := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows(grid(rng, name, columns))
    return Upload("a.csv", out.getvalue().encode())


def as_xlsx(rng, name, columns):
    book = openpyxl.Workbook()
    book.active.append([rng.choice(TITLES[2:])])
    sheet = book.create_sheet("data")
    for row in grid(rng, name, columns):
        sheet.append(row)
    book.save(out := io.BytesIO())
    return Upload("a.xlsx", out.getvalue())


def as_json(rng, name, columns):
    layout = rng.choice(["records", "columns", "index", "split", "lists", "lines"])
    frame = pd.DataFrame(columns)
    if layout == "lines":
        return Upload("a.jsonl", frame.to_json(orient="records", lines=True).encode())
    value = columns if layout == "lists" else json.loads(frame.to_json(orient=layout))
    if layout == "split":
        del value["index"]
    if layout == "records" and rng.random() < 0.5:
        for record in value:
            first, *rest = record[name].split()
            record[name] = [{"type": "bold", "text": first}, *rest] if rest else first
            record["likes"] = [{"by": "Ann"}] * rng.randint(0, 2)
    beside = {"title": rng.choice(TITLES), "count": 6, "owner": {"name": "Ann Lee"}}
    for key in rng.sample(["data", "export", "messages"], rng.randint(0, 2)):
        value = dict(rng.sample(list(beside.items()), rng.randint(0, 3))) | {key: value}
    return Upload("a.json", json.dumps(value, indent=rng.choice([None, 1])).encode())


@pytest.mark.parametrize(("save", "cases"), [(as_csv, 150), (as_json, 60), (as_xlsx, 20)])
def test_the_clean_result_or_a_refusal(save, cases):
    refused = 0
    for seed in range(cases):
        rng = random.Random(seed)
        name, columns = table(rng)
        upload = save(rng, name, columns)
        clean = read_documents(columns.pop(name), columns=columns)
        try:
            corpus = read_corpus(upload, column=rng.choice([None, name]))
        except InputError:
            refused += 1
        else:
            assert corpus.fingerprint == clean.fingerprint, (seed, upload.data[:500])
    assert refused < 0.2 * cases
