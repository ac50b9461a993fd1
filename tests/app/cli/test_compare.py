"""`w2v compare`, and the report that it writes."""

import html
import re
import shlex
from pathlib import Path

import pytest

from w2v_app.sources import village

QUICK = ("--model", "svd", "--dim", 16)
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


@pytest.mark.parametrize("sides", [[], ["--split", "year<1900"]])
def test_the_reports_command_gives_the_reports_numbers(w2v, folders, sides):
    printed = w2v(
        "compare",
        "old",
        "new",
        *sides,
        *QUICK,
        "--tokens",
        "spaces",
        "--seed",
        3,
        "--report",
        "r.html",
    ).out
    report = Path("r.html").read_text("utf-8")
    (command,) = commands_in(report)
    again = w2v.json(*command)
    assert {move["word"] for move in again["changed"][:2]} == {"queen", HOSTILE}
    assert f"{len(again['changed'])} of {again['tested']} words changed" in printed
    assert len(rows_in(report, "tested words</summary>")) == again["tested"]
    listed = [(row[0], float(row[1])) for row in rows_in(report, "The words that changed most")]
    assert listed == [(move["word"], round(move["score"], 2)) for move in again["changed"]]
    assert dict(rows_in(report, "<caption>Settings"))["Seed"] == "3"

    body = report.partition("<body>")[2]
    assert "<b>" not in body
    assert body.count("<script") == body.count("</script>") > 0
    assert not re.search(r"(src|href)=", body)


def test_periods(w2v, folders):
    ask = ("compare", "old", "new", "--periods", "year", "--period-count", 2, "--word", "Queen")
    stages = w2v.json(*ask, *QUICK, "--tokens", "spaces", "--report", "r.html")["stages"]
    assert [stage["period"] for stage in stages] == ["1890–1899", "1900–1909"]
    assert stages[1]["move"]["changed"]
    (command,) = commands_in(Path("r.html").read_text("utf-8"))
    assert f"{stages[1]['move']['score']:.2f}" in w2v(*command).out


def test_copies_are_counted_and_every_word_is_described(w2v, folders):
    for path in list(Path("old").iterdir()):
        Path("old", f"reprint-{path.name}").write_text(path.read_text())
    ask = ("compare", "old", "new", "--word", "king", "--word", "queen", *QUICK)
    found = w2v.json(*ask, "--report", "r.html")
    assert found["copies"] == {"documents": 10, "sentences": 0}
    assert [each["word"] for each in found["named"]] == ["king", "queen"]
    assert (found["word"], found["stages"]) == ("king", found["named"][0]["stages"])
    report = Path("r.html").read_text("utf-8")
    assert "Found 10 copied documents" in report
    again = w2v(*commands_in(report)[0])
    assert "Found 10 copied documents" in again.err
    assert re.findall(r"^(\w+): (?:Changed|Within)", again.out, re.M) == ["king", "queen"]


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
    w2v("train", "village", "-o", "a.w2v", *QUICK)
    w2v("train", "village", "-o", "b.txt", "--model", "svd", "--dim", 24)
    assert w2v.json("compare", "a.w2v", "a.w2v")["overlap"] == 1
    found = w2v.json("compare", "a.w2v", "b.txt", "--vectors", "--report", "r.html")
    assert 0.5 < found["overlap"] < 1
    report = Path("r.html").read_text("utf-8")
    assert f"share {found['overlap']:.0%} of" in report
    assert w2v.json(*commands_in(report)[0]) == found


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("village", "Name two corpora"),
        ("village toy --against day=1", "--against needs --split"),
        ("village --split day<9 --against day<12", "no document meets together"),
        ("village --periods day", "--word"),
        ("village --periods size --word king", "Choose one of: day"),
        ("village --split day<9 --word kingg", "king"),
        ("village --split day<9 --random-splits 1", "--random-splits must be"),
        ("village --split day<9 --report notes.txt", ".html"),
        ("village --split day<9 --force", "--force needs --report"),
        ("a.w2v b.w2v --dim 3", "--dim is for text"),
    ],
)
def test_refusals(w2v, arguments, message):
    assert message in w2v.refuses("compare", *arguments.split())
