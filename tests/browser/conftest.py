"""The app in real Chromium. These tests are skipped where there is none."""

import pytest

browsing = pytest.importorskip("scripts.browser")


class Tab:
    """A browser tab. Each action waits for the page to be drawn, and fails on a traceback."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.main = page.get_by_test_id("stMain")
        self.sidebar = page.get_by_test_id("stSidebar")

    def drawn(self):
        browsing.wait_until_drawn(self.page)
        assert not self.page.get_by_test_id("stException").all_inner_texts()
        return self

    def open(self, path):
        self.page.goto(self.address + path)
        return self.drawn()

    def follow(self, label):
        self.page.get_by_role("link", name=label).first.click()
        return self.drawn()

    def button(self, label):
        named = self.page.get_by_text(label, exact=True)
        return self.page.locator("button:visible").filter(has=named).first

    def press(self, label):
        self.button(label).click()
        return self.drawn()

    def control(self, name):
        """The input of the control that has this name in the link."""
        return self.page.locator(f".st-key-{name}").locator("input, textarea").first

    def type(self, name, text):
        self.control(name).fill(str(text))
        self.control(name).press("Control+Enter" if "\n" in str(text) else "Enter")
        return self.drawn()

    def choose(self, name, label):
        self.control(name).click()
        self.page.get_by_role("option", name=label).click()
        return self.drawn()


@pytest.fixture(scope="module")
def address(browser):
    """A server that is cold for each module's first test."""
    with browsing.server() as started:
        yield started


@pytest.fixture
def new_tab(browser, address):
    """`new_tab()` is a new visitor; `new_tab(beside=tab)` is a second tab of the same one."""
    contexts = []

    def make(beside=None):
        if beside is None:
            size = {"width": 1360, "height": 1000}
            contexts.append(browser.new_context(viewport=size, reduced_motion="reduce"))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(60_000)
        return Tab(page, address)

    yield make
    for context in contexts:
        context.close()
