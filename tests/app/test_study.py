"""docs/study.md runs on the real addresses, and what it says of its results is so."""

import csv
import re
import shlex
from pathlib import Path

import pytest

NUMBER = re.compile(r"\d+(?:\.\d+)?")


def test_the_study_gives_its_paragraph(w2v, repository):
    page, names = (repository / "docs" / "study.md").read_text("utf-8"), {}
    for language, code in re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", page):
        if language == "python":
            exec(code, names)
        elif language == "console":
            printed = w2v(*shlex.split(code.removeprefix("$ w2v"))).out
        else:
            assert Path("addresses/metadata.csv").read_text("utf-8").startswith(code)

    written, computed = " ".join(re.findall(r"(?m)^> (.*)", page)), " ".join(names["results"])
    assert NUMBER.sub("#", written) == NUMBER.sub("#", computed), computed
    numbers = [list(map(float, NUMBER.findall(each))) for each in (written, computed)]
    # The count of words that differ is the one number that slightly different vectors can move far.
    assert numbers[0][:-1] == pytest.approx(numbers[1][:-1], abs=0.011), computed
    assert numbers[0][-1] == pytest.approx(numbers[1][-1], rel=0.1), computed

    tests = security, peace, _ = names["tests"]
    assert printed.endswith(names["methods"] + "\n")
    with open("study-named.csv", encoding="utf-8-sig") as file:
        saved = [(float(row["effect"]), float(row["p"])) for row in csv.DictReader(file)]
    assert saved == [(test.effect, test.p) for test in tests]
    assert all(Path(name).exists() for name in re.findall(r"(?m)^\| `(study\S+)`", page))

    assert names["found"].throughout
    assert all(test.low <= test.typical for test in tests)
    assert "stability" in security.leaning[0]
    assert "medicare" in security.leaning[1]
    assert peace.high < peace.typical
