"""The library's documentation is whole and true: docstrings, reference, gensim page, notebook."""

import inspect
import json
import re

import pytest

import w2v_core
from scripts import reference
from w2v_core import gensim_names
from w2v_core.display import Result


def documented():
    """(name, docstring, function or None) for each public name, and each member of a class."""
    for name, each in reference.public_names().items():
        if inspect.isclass(each):
            yield name, each.__doc__, reference.constructor(each)
            for member, function in reference.members(each).items():
                yield f"{name}.{member}", function.__doc__, function
        else:
            yield name, each.__doc__, each


def test_every_public_name_has_a_docstring_that_names_its_parameters():
    lacking = {}
    for name, text, function in documented():
        in_columns = ", ".join(re.findall(r"(?m)^ *(\w+(?:, \w+)*)  +\S", text or "")).split(", ")
        named = {*in_columns, *re.findall(r"`(\w+)`", text or "")}
        wanted = {each.name for each in reference.parameters(function)} if function else set()
        if not text or wanted - named:
            lacking[name] = wanted - named
    assert lacking == {}


def test_the_reference_page_is_up_to_date():
    is_current = reference.PAGE.read_text("utf-8") == reference.page()
    assert is_current, "Run: python -m scripts.reference"


def test_the_page_for_gensims_users_says_what_the_errors_say(repository):
    page = (repository / "docs/from-gensim.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (`.*?) \| (`.*?) \|$", page)
    listed = {
        (name, ours.replace("`", "")) for names, ours in rows for name in re.findall(r"\w+", names)
    }
    tables = [*gensim_names.ATTRIBUTES.values(), *gensim_names.KEYWORDS.values()]
    assert listed == {each for table in tables for each in table.items()}


@pytest.mark.parametrize("package", ["w2v_core", "w2v_app"])
def test_a_package_is_marked_as_typed(repository, package):
    assert (repository / package / "py.typed").is_file()


def test_the_notebook_runs_and_each_cell_shows_something(repository):
    notebook = json.loads((repository / "docs/tour.ipynb").read_text("utf-8"))
    cells = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    names = {}
    assert len(cells) > 5
    for *lines, last in cells:
        exec("".join(lines), names)
        value = eval(last, names)
        assert "<td>" in value._repr_html_() if isinstance(value, Result) else value is not None
    assert names["w2v"] is w2v_core
