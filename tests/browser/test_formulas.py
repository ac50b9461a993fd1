"""Whichever way a table leaves the page, a spreadsheet runs none of its words."""

import csv
import io
import re

import pytest

WORDS = ["=1+1", "@SUM(A1)", "+A1", "-A1", "a;=2+2", "plain"]


def assert_inert(text, delimiter=","):
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert any("@SUM(A1)" in cell for cell in cells)
    assert [cell for cell in cells if re.match(r"\s*[-=+@](?![\d.e-]+%?$)", cell)] == []


@pytest.fixture
def tab(new_tab):
    """Explore, with the words as neighbors in a table."""
    tab = new_tab()
    tab.page.add_init_script("delete window.showSaveFilePicker")  # so that saving is a download
    data = "".join(f"{word} {n} 1\n" for n, word in enumerate(WORDS)).encode()
    file = {"name": "words.txt", "mimeType": "text/plain", "buffer": data}
    tab.open("/explore?vectors=open").main.locator("input[type=file]").set_input_files(file)
    tab.main.get_by_text("Nearest to plain").wait_for()
    return tab.drawn()


def saved_by(tab, button):
    with tab.page.expect_download() as saved:
        button.press("Enter")
    return saved.value.path().read_text("utf-8-sig")


def test_neither_csv_has_a_live_formula_and_a_click_gives_the_word(tab):
    grid = tab.main.get_by_test_id("stDataFrame").first
    assert_inert(saved_by(tab, tab.button("CSV")))
    grids_own = saved_by(tab, tab.main.get_by_role("button", name="Download as CSV").first)
    assert_inert(grids_own)
    assert_inert(grids_own.replace(",", ";"), ";")  # as a German Excel splits it

    nearest = grid.get_by_test_id("glide-cell-0-0").text_content()
    assert nearest.replace("\u2060", "") == "a;=2+2"
    grid.click(position={"x": 30, "y": 50})
    tab.main.get_by_text("Nearest to a;=2+2").wait_for()
    assert tab.drawn().control("search").input_value() == "a;=2+2"
