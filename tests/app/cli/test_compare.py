"""`w2v compare`, and the report that it writes."""

import csv
import html
import re
import shlex
from pathlib import Path

import pytest

import w2v_core
from w2v_app.recipes import Text, for_texts
from w2v_app.sources import village
from w2v_core.compare import change
from w2v_core.text.tokens import Reading

QUICK = ("--dim", 16)
HOSTILE = "</script><b>x&amp;"


def swap(text, a="queen", b="barn"):
    return text.replace(a, "@").replace(b, a).replace("@", b)


@pytest.fixture
def folders(w2v):
    for day, text in enumerate(village.documents()):
        (folder := Path("old" if day < 10 else "new")).mkdir(exist_ok=True)
        text = (swap(text) if day >= 10 else text).replace(".", "").replace("barn", HOSTILE)
        (folder / f"{1890 + day}.txt").write_text(text)


def commands_in(report):
    lines = re.findall(r'<pre class="command">(.*?)</pre>', report, re.DOTALL)
    return [shlex.split(html.unescape(line))[1:] for line in lines]


def rows_in(report, caption):
    table = report.partition(caption)[2].partition("</table>")[0]
    cells = [re.findall(r"<td[^>]*>(.*?)</td>", row) for row in table.split("<tr>")]
    return [list(map(html.unescape, row)) for row in cells if row]


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def letters(w2v):
    """Two letters by each of ten writers. In the north, queen and barn have traded places."""
    Path("letters").mkdir()
    rows = [("file", "year", "writer", "region")]
    for day, text in enumerate(village.documents()):
        region = "north" if day >= 10 else "south, east" if day < 8 else "west"
        Path("letters", f"{day}.txt").write_text(swap(text) if day >= 10 else text)
        rows.append((f"{day}.txt", 1890 + day, f"writer {day // 2}", region))
    with open("letters/metadata.csv", "w", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.mark.parametrize("sides", [[], ["--split", "year<1900"]])
def test_the_reports_command_gives_the_reports_numbers(w2v, folders, sides):
    ask = ("compare", "old", "new", *sides, *QUICK, "--tokens", "spaces", "--seed", 3)
    printed = w2v(*ask, "--word", HOSTILE, "--word", "kin*", "--report", "r.html", "--methods").out
    report = Path("r.html").read_text("utf-8")
    (command,) = commands_in(report)
    again = w2v.json(*command)
    assert {each["word"] for each in again["changed"][:2]} == {"queen", HOSTILE}
    assert printed.startswith(again["named"][0]["verdict"])
    assert again["verdict"] in printed
    assert printed.endswith(again["methods"] + "\n")
    assert again["methods"].partition("\n")[0] in html.unescape(report)
    assert len(rows_in(report, "scanned words</summary>")) == again["tested"]
    listed = [(row[0], float(row[1])) for row in rows_in(report, "The top of the list")]
    assert listed == [(each["word"], round(each["score"], 3)) for each in again["changed"][:30]]
    hostile, _ = rows_in(report, "<h2>Named words")
    assert hostile[:3] == [HOSTILE, "yes", f"{again['named'][0]['effect']:.3f}"]
    assert hostile[6] == "< 0.001"
    assert dict(rows_in(report, "<caption>Settings"))["Seed"] == "3"

    body = report.partition("<body>")[2]
    assert "<b>" not in body
    assert body.count("<script") == body.count("</script>") > 0
    assert not re.search(r"(src|href)=", body)


def test_named_words_are_those_of_python(w2v, letters):
    words = ["Queen", "king,unicorn", "the barn"]
    named = [part for word in words for part in ("--word", word)]
    found = w2v.json("compare", "letters", "--breaks", 1900, *named)
    comparison = w2v_core.compare(w2v_core.read_corpus("letters"), by="year", breaks=[1900])
    keys = ("word", "p", "differs", "effect", "low", "high", "leaning", "p_alone", "forms")
    for shown, test in zip(found["named"], comparison.test(*words), strict=True):
        assert [shown[key] for key in keys] == [getattr(test, key) for key in keys]
    queen, king, _ = found["named"]
    assert queen["differs"]
    assert queen["low"] > king["high"]
    assert king["missing"] == ["unicorn"]
    assert (found["word"], found["stages"]) == ("Queen", queen["stages"])
    twice = comparison.test("Queen", "queen ", "KIN*", "kin*", "king,queen", "Queen, King")
    assert [test.word for test in twice] == ["Queen", "KIN*", "king,queen"]
    assert found["unit"] == "writer"
    assert [each["units"] for each in found["sizes"]] == [5, 5]


def test_the_methods_paragraph_follows_the_run(w2v, letters):
    ask = ("compare", "letters", *QUICK, "--word", "queen")
    usual = w2v.json(*ask, "--breaks", 1900)
    other = w2v.json(
        *ask, "--word", "king", "--along", "year", "--unit", "document", "--epochs", 2, "--seed", 7
    )
    for found in (usual, other):
        paragraph, references = found["methods"].split("\n\n")
        for name, size in zip(found["sides"], found["sizes"], strict=True):
            assert f"{name} ({size['tokens']:,} words in {size['documents']} doc" in paragraph
        assert f"the {found['tested']} words" in paragraph
        cited = set(re.findall(r"\(([A-Z]\w+)[^();]*, (\d{4})\)", paragraph))
        assert cited == set(re.findall(r"(?m)^(\w+), .*?\((\d{4})\)", references))
        assert len(cited) > 9
    for words in ("skip-gram", "2 epochs", "seed 7", "was the document", "drift with", "Holm"):
        assert words in other["methods"]
        assert words not in usual["methods"]
    assert "PPMI-SVD" in usual["methods"]


@pytest.mark.parametrize(
    ("division", "sides"),
    [
        ("--periods year --period-count 2", ["1890–1899", "1900–1909"]),
        ("--periods year --breaks 1896,1900", ["1890–1895", "1896–1899", "1900–1909"]),
        ("--by year --breaks 1900", ["1890–1899", "1900–1909"]),
        ("--by year", ["1890–1899", "1900–1909"]),
        ("--by region", ["region=north", "region=south, east", "region=west"]),
        (
            """--by region --groups '"south, east", north'""",
            ["region=south, east", "region=north"],
        ),
    ],
)
def test_each_way_to_divide_is_repeated_by_its_report(w2v, letters, division, sides):
    found = w2v.json("compare", "letters", *shlex.split(division), *QUICK, "--report", "r.html")
    assert found["sides"] == sides
    assert found["named"] == []
    assert w2v.json(*commands_in(Path("r.html").read_text("utf-8"))[0]) == found


def test_a_recipe_names_groups_that_hold_commas(w2v, letters):
    flags = {"by": "region", "groups": ["south, east", "north"]}
    settings, control = w2v_core.SVD(dim=16), w2v_core.Control(unit="document")
    (line,) = for_texts([Text(("letters",), Reading())], flags, settings, control).commands
    found = w2v.json(*shlex.split(line)[1:])
    assert (found["sides"], found["unit"]) == (["region=south, east", "region=north"], "document")


def test_too_few_units_give_no_numbers(w2v, letters):
    ask = ("compare", "letters", "--by", "region", "--groups", "north,west", "--unit", "document")
    found = w2v.json(*ask, *QUICK, "--word", "queen", "--report", "r.html", "--csv", "t.csv")
    (queen,) = found["named"]
    assert [queen[key] for key in ("p", "effect", "low", "high")] == [None] * 4
    assert (queen["differs"], found["tested"]) == (False, 0)
    assert w2v(*ask, *QUICK).out.startswith("There is too little text")


def test_csv_saves_every_table(w2v, letters):
    ask = ("compare", "letters", "--breaks", 1900, "--unit", "document", *QUICK, "--csv", "t.csv")
    found = w2v.json(*ask, "--word", "queen", "--word", "king")
    scanned = rows_of("t.csv")
    assert len(scanned) == found["tested"] > len(found["changed"]) > 0
    listed = [(row["word"], float(row["q"])) for row in scanned if row["differs"] == "yes"]
    assert listed == [(each["word"], each["q"]) for each in found["changed"]]
    assert [float(row["p"]) for row in rows_of("t-named.csv")] == [n["p"] for n in found["named"]]
    stages = [stage for each in found["named"] for stage in each["stages"]]
    assert [int(row["uses"]) for row in rows_of("t-stages.csv")] == [s["uses"] for s in stages]
    quoted = [line["text"] for stage in stages for line in stage["sentences"]]
    assert [row["sentence"] for row in rows_of("t-sentences.csv")] == quoted
    assert len(rows_of("t-keywords.csv")) == len(found["keywords"])
    assert [row["side"] for row in rows_of("t-sides.csv")] == found["sides"]
    w2v(*ask)
    assert rows_of("t-named.csv") == []


def test_a_missing_word_is_refused_before_the_training(w2v, letters, monkeypatch):
    monkeypatch.setattr(change, "train_whole", None)
    Path("letters/9.txt").write_text("The unicorn sleeps.")
    ask = ("compare", "letters", "--split", "year<1895", "--against", "year>1900", "--word")
    assert "Did you mean king" in w2v.refuses(*ask, "kingg")
    assert "No document on these sides" in w2v.refuses(*ask, "unicorn")
    for word in ("zz*", "queen queen", "yeti,troll"):
        assert word in w2v.refuses(*ask, word)


def test_copies_are_counted(w2v, folders):
    for path in list(Path("old").iterdir()):
        Path("old", f"reprint-{path.name}").write_text(path.read_text())
    found = w2v.json("compare", "old", "new", *QUICK, "--report", "r.html")
    assert found["copies"] == {"documents": 10, "sentences": 0}
    assert "leave out 10 copied documents" in found["methods"]
    assert "Found 10 copied documents" in Path("r.html").read_text("utf-8")


def test_a_report_replaces_only_an_earlier_report(w2v):
    w2v("train", "toy", "-o", "a.w2v", "--model", "svd")
    (page := Path("index.html")).write_text("<h1>My site</h1>")
    ask = ("compare", "a.w2v", "a.w2v", "--report", page)
    assert "--force" in w2v.refuses(*ask)
    assert page.read_text() == "<h1>My site</h1>"
    w2v(*ask, "--force", "--word", "king")
    assert "--force" not in commands_in(page.read_text("utf-8"))[0]
    w2v(*ask, "--word", "queen", "--word", "man")
    assert re.findall("<h2[^>]*>“(.*?)”", page.read_text("utf-8")) == ["queen", "man"]


def test_each_side_takes_its_own_filter(w2v):
    found = w2v.json(
        "compare", "village", "village", "--where-a", "day<9", "--where-b", "day>12", *QUICK
    )
    assert found["sides"] == ["village (day<9)", "village (day>12)"]
    assert found["changed"] == []


def test_two_models_of_different_dimensions(w2v):
    w2v("train", "village", "-o", "a.w2v", "--model", "svd", *QUICK)
    w2v("train", "village", "-o", "b.txt", "--model", "svd", "--dim", 24)
    assert w2v.json("compare", "a.w2v", "a.w2v")["overlap"] == 1
    found = w2v.json(
        "compare", "a.w2v", "b.txt", "--vectors", "--report", "r.html", "--csv", "t.csv"
    )
    assert 0.5 < found["overlap"] < 1
    report = Path("r.html").read_text("utf-8")
    assert f"share {found['overlap']:.0%} of" in report
    assert w2v.json(*commands_in(report)[0]) == found
    assert [row["word"] for row in rows_of("t.csv")] == [each["word"] for each in found["words"]]
    assert re.search(
        "in 16 dimensions. The corpus.* PPMI-SVD .* in 24 dimensions. Of", found["methods"]
    )
    assert found["methods"].partition("\n")[0] in html.unescape(report)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("village", "Name two corpora"),
        ("village toy --against day=1", "--against needs --split"),
        ("village --split day<9 --against day<12", "no document meets together"),
        ("village --periods day --by day", "--periods cannot go with --by"),
        ("village --groups 1,2", "--groups needs --by"),
        ("village --along day --breaks 5", "--along cannot go with --breaks"),
        ("village --breaks 5,500", "a period has no document"),
        ("village --breaks=", "--breaks is empty"),
        ("toy --breaks 5", "has none"),
        ("village --split day<9 --unit author", "The unit cannot be"),
        ("village --split day<9 --model svd --epochs 3", "has no --epochs"),
        ("village --split day<9 --csv t.txt", ".csv"),
        ("village --periods size --word king", "Choose one of: day"),
        ("village --split day<9 --random-splits 1", "--random-splits must be"),
        ("village --split day<9 --report notes.txt", ".html"),
        ("village --split day<9 --force", "--force needs --report"),
        ("a.w2v b.w2v --dim 3", "--dim is for text"),
    ],
)
def test_refusals(w2v, arguments, message):
    assert message in w2v.refuses("compare", *arguments.split())
