"""CITATION.cff says what pyproject.toml says."""

import re
import tomllib


def test_the_citation_is_of_this_version(repository):
    project = tomllib.loads((repository / "pyproject.toml").read_text("utf-8"))["project"]
    text = (repository / "CITATION.cff").read_text("utf-8")
    stated = dict(re.findall(r"^([\w-]+): (.+)$", text, re.MULTILINE))
    assert (stated["version"], stated["license"]) == (project["version"], project["license"])
    assert stated["cff-version"] == "1.2.0"
    assert {"message", "title"} <= set(stated)
    assert f"authors:\n  - name: {project['authors'][0]['name']}\n" in text
