"""A new view is one new file. This one is the example in docs/extending.md."""

import inspect
import re
import sys
import textwrap

import pytest

from w2v_app.views import explore
from w2v_app.widgets.views import views_of
from w2v_core import Vectors

VILLAGE = {"corpus": "village", "model": "svd", "dim": 8}


@pytest.fixture(autouse=True)
def new_file(repository, tmp_path, monkeypatch):
    """The example as mutual.py, in a folder that counts as part of views/explore/ for one test."""
    manual = (repository / "docs/extending.md").read_text("utf-8")
    source = re.search(r"^## A view$.*?^```python\n(.*?)^```$", manual, re.MULTILINE | re.DOTALL)[1]
    (tmp_path / "mutual.py").write_text(source, "utf-8")
    monkeypatch.setattr(explore, "__path__", [*explore.__path__, str(tmp_path)])
    views_of.cache_clear()
    yield
    views_of.cache_clear()
    sys.modules.pop(f"{explore.__name__}.mutual", None)
    vars(explore).pop("mutual", None)


def rows(page):
    (table,) = page.app.dataframe
    return list(table.value.itertuples(index=False, name=None))


def test_it_is_last_in_the_switcher_and_opens_from_there(visit):
    page = visit("explore")
    (switcher,) = [node for node in page.app.get("button_group") if node.key == "view"]
    assert switcher.options[0] == "Neighbors"
    assert page.app.menu_button("more-views").options[-1] == "Mutual neighbors"
    assert page.set("view", "mutual").link["view"] == "mutual"
    assert list(page.app.dataframe[0].value) == ["word", "mutual"]


def test_it_opens_by_link_and_its_control_is_in_the_link(visit):
    page = visit("explore", view="mutual", k=3, **VILLAGE)
    assert len(rows(page)) == 3
    assert len(rows(page.set("k", 5))) == 5
    assert page.link["k"] == "5"


@pytest.mark.parametrize("vectors", [VILLAGE, {"vectors": "reference"}], ids=["trained", "opened"])
def test_show_the_code_prints_what_is_on_the_page(visit, vectors):
    page = visit("explore", view="mutual", word="King", k=20, code=1, **vectors)
    source, lines, *_ = (block.value for block in page.app.code)
    assert source == textwrap.dedent(inspect.getsource(Vectors.neighbors)).strip()

    printed = []
    exec(lines, {"print": lambda *values: printed.append(values)})
    assert printed == rows(page)
    assert {mutual for _, mutual in printed} == {True, False}
