"""A server that restarts knows nothing, so the browser must say what was lost."""

from playwright.sync_api import expect


def test_after_a_restart_an_open_tab_and_a_returning_visitor_are_told_what_is_gone(host, new_tab):
    stays, returns = new_tab(), new_tab()
    texts = {returns: "one two three", stays: "red green blue"}
    for tab, words in texts.items():
        tab.open("/corpus?view=text&add=paste").control("pasted").fill(words)
        tab.control("pasted").press("Control+Enter")
        tab.drawn().press("Use this text").main.get_by_text("Every page now uses it").wait_for()
    returns.page.goto("about:blank")

    host.restart()
    returns.open("/corpus?view=text")
    stays.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    stays.page.get_by_role("link", name="See its tokens").click()
    for tab, words in texts.items():
        notice = tab.page.get_by_test_id("stAlert").filter(has_text="the server restarted")
        expect(notice).to_contain_text(words)
        expect(notice.get_by_role("listitem")).to_have_count(1)
    expect(returns.press("Dismiss").page.get_by_text("the server restarted")).to_have_count(0)
    returns.page.reload()
    assert "restarted" not in returns.drawn().page.inner_text("body")
