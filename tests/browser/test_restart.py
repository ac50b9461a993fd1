"""A server that restarts knows nothing, so the browser must say what was lost."""

from playwright.sync_api import expect

from scripts import browser as browsing
from scripts.check_app import free_port


def test_after_a_restart_an_open_tab_and_a_returning_visitor_are_told_what_is_gone(browser):
    port, pages = free_port(), []
    with browsing.server(port) as address:
        for words in ("red green blue", "one two three"):
            pages.append(page := browsing.new_visitor(browser).new_page())
            page.goto(f"{address}/corpus?view=text&add=paste")
            page.get_by_label("Your text", exact=True).fill(words)
            page.keyboard.press("Control+Enter")
            browsing.wait_until_drawn(page)
            page.get_by_role("button", name="Use this text").click()
            page.get_by_text("Every page now uses it").wait_for()
            browsing.wait_until_drawn(page)
        stays, returns = pages
        returns.goto("about:blank")
    with browsing.server(port):
        returns.goto(f"{address}/analogies")
        stays.wait_for_selector("[data-test-connection-state=CONNECTED]")
        stays.get_by_role("link", name="See its tokens").click()
        for page, words in ((returns, "one two three"), (stays, "red green blue")):
            notice = page.get_by_test_id("stAlert").filter(has_text="the server restarted")
            expect(notice).to_contain_text(words)
            expect(notice.get_by_role("listitem")).to_have_count(1)
        returns.get_by_role("button", name="Dismiss").click()
        expect(returns.get_by_text("the server restarted")).to_have_count(0)
        returns.reload()
        browsing.wait_until_drawn(returns)
        assert "restarted" not in returns.inner_text("body")
    for page in pages:
        page.context.close()
