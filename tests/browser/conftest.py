"""The app in real Chromium. These tests are skipped where there is none."""

from contextlib import ExitStack
from urllib.parse import urlsplit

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

    def framed(self):
        """The app inside a page of the stand-in for Community Cloud."""
        return Tab(self.page.wait_for_selector("iframe").content_frame(), self.address).drawn()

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


class Host(ExitStack):
    """The one server of a process's tests. A test that needs a cold one leaves it to the next."""

    address = ""

    def restart(self):
        self.close()
        self.address = self.enter_context(browsing.server(urlsplit(self.address).port or 0))
        return self.address


@pytest.fixture(scope="session")
def host():
    with Host() as made:
        yield made


@pytest.fixture
def address(host):
    return host.address or host.restart()


@pytest.fixture
def cold_address(host):
    """A server that has served no page."""
    return host.restart()


@pytest.fixture(scope="session")
def keepers(browser):
    """An idle tab in each browser profile so far. It keeps Streamlit's and plotly's scripts loaded
    and compiled for the next test, which saves half of a page's first load."""
    kept = []
    yield kept
    for keeper in kept:
        keeper.context.close()


@pytest.fixture
def new_tab(browser, keepers, host):
    """`new_tab()` is a new visitor; `new_tab(beside=tab)` is a second tab of the same one."""
    used = []

    def make(beside=None):
        address = host.address or host.restart()
        if beside:
            return Tab(beside.page.context.new_page(), address)
        if len(used) == len(keepers):
            size = {"width": 1360, "height": 1000}
            profile = browsing.new_visitor(browser, viewport=size, reduced_motion="reduce")
            keepers.append(profile.new_page())
            keepers[-1].goto(f"{address}/_stcore/health")
        used.append(keepers[len(used)])
        return Tab(used[-1].context.new_page(), address)

    yield make
    for keeper in used:
        for page in keeper.context.pages[1:]:
            page.close()
        keeper.evaluate("localStorage.clear()")
        keeper.context.clear_cookies()
        keeper.context.clear_permissions()
        keeper.context.set_offline(False)
