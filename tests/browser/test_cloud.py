"""The app in a sandboxed frame under a path prefix, as Community Cloud serves it."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from scripts.cloud import cloud

TEXT = "The miller grinds the wheat. The baker bakes the bread.\n"
WORDS = {"the", "miller", "grinds", "wheat", "baker", "bakes", "bread"}
START = "/corpus?view=text&add=files"
EMPTY_THE_BOX = """() => {
  Object.assign(document.querySelector(".copy-link input"), { readOnly: false, value: "" }).focus();
}"""


@pytest.fixture
def outer(address):
    with cloud(address) as started:
        yield started


@pytest.fixture
def mill(tmp_path):
    (file := tmp_path / "mill.txt").write_text(TEXT)
    return file


def parts(link):
    return link.partition("?")[0], dict(parse_qsl(urlsplit(link).query))


def test_in_chromium_an_upload_is_linked_to_kept_and_saved(outer, new_tab, mill):
    window = new_tab()
    window.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    window.page.goto(outer + START)
    tab = window.framed()
    tab.main.locator("input[type=file]").first.set_input_files(mill)
    tab.press("Use these files").follow("See its tokens").press("Copy link without your file")
    expect(tab.main.get_by_role("status").filter(has_text="Link copied")).to_be_visible()
    path, values = parts(window.page.evaluate("navigator.clipboard.readText()"))
    assert (path, values["view"], values["corpus.title"]) == (
        f"{outer}/corpus",
        "tokens",
        mill.name,
    )

    window.page.reload()
    tab = window.framed().view("Word counts")
    expect(tab.sidebar).to_contain_text("10 words")
    with window.page.expect_download() as saved:
        tab.button("CSV").click()
    assert all(word in saved.value.path().read_text("utf-8") for word in WORDS)
    with window.page.expect_download() as saved:
        tab.main.locator(".modebar-btn").first.click()
    assert "miller" in saved.value.path().read_text("utf-8")
