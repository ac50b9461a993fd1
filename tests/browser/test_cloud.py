"""The app in a sandboxed frame under a path prefix, as Community Cloud serves it."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from scripts.cloud import cloud
from scripts.firefox import CONTROL, ENTER, firefox, firefox_path, wait_for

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


@pytest.mark.skipif(not firefox_path(), reason="no Firefox on PATH")
def test_in_firefox_an_upload_is_trained_on_played_linked_to_kept_and_saved(outer, mill, tmp_path):
    with firefox(tmp_path) as tab:
        tab.open(outer + START)
        tab.upload(mill)
        tab.click("button", "Use these files")
        tab.find("p", "Read 10 words from mill.txt")
        tab.click(".st-key-navigation a", "Training")
        tab.click(".st-key-epochs input")
        tab.press(CONTROL + "a", "8", ENTER)
        tab.click("button", "The whole run")
        tab.click(".player input")  # in its middle
        wait_for(lambda: "hold=4" in tab.url, "the paused epoch in the address")
        tab.drawn()

        tab.click("button", "Copy link without your file")
        tab.find("[role=status]", "Link copied")
        tab.call(EMPTY_THE_BOX)
        tab.press(CONTROL + "v")
        path, values = parts(tab.call("() => document.activeElement.value"))
        assert (path, values["epochs"], values["hold"]) == (f"{outer}/training", "8", "4")

        tab.open(tab.url)
        tab.find(".player", "epoch 4")
        tab.find(".textpoint text", "miller")
        tab.click("button", "Download vectors")
        tab.click("button", "GloVe text (.txt)")
        saved = wait_for(lambda: set(tmp_path.glob("*.txt")) - {mill}, "the download").pop()
        lines = wait_for(saved.read_text, "its text").splitlines()
        assert {line.split()[0] for line in lines} == WORDS
