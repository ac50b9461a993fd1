"""The app in real Chromium. These tests are skipped where there is none."""

import pytest

browsing = pytest.importorskip("scripts.browser")
pytest.importorskip("playwright.sync_api").expect.set_options(timeout=120_000)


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

    def view(self, title):
        """Go to one of the page's views, be it a tab or under More."""
        if self.page.locator(".st-key-view").get_by_text(title, exact=True).count():
            return self.press(title)
        self.page.locator(".st-key-more-views button:visible").click()
        self.page.get_by_role("menuitem", name=title).click()
        return self.drawn()

    def click_on(self, mark, aside=0):
        """Click a part of a chart, or `aside` pixels below and to the right of it."""
        box = mark.bounding_box()
        x, y = box["x"] + box["width"] / 2 + aside, box["y"] + box["height"] / 2 + aside
        self.page.mouse.move(x, y)
        self.drawn().page.mouse.click(x, y)  # plotly takes the clicked point from the last hover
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


@pytest.fixture(scope="session")
def address(browser):
    """One server for a process's tests. A module that needs a cold one has its own."""
    with browsing.server() as started:
        yield started


@pytest.fixture
def new_tab(browser, address):
    """`new_tab()` is a new visitor; `new_tab(beside=tab)` is a second tab of the same one."""
    contexts = []

    def make(beside=None):
        if beside is None:
            size = {"width": 1360, "height": 1000}
            contexts.append(browsing.new_visitor(browser, viewport=size, reduced_motion="reduce"))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        return Tab(page, address)

    yield make
    for context in contexts:
        context.close()
