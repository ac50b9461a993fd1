"""Journeys through the app in Chromium. The first test meets a cold server."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect


def link_of(tab):
    return dict(parse_qsl(urlsplit(tab.page.url).query))


def shows_a_chart(tab):
    expect(tab.main.locator(".js-plotly-plot").first).to_be_visible()
    expect(tab.page.get_by_test_id("stAlertContentError")).to_have_count(0)


def test_five_pages_from_a_cold_deep_link_on_toy_then_sotu_then_toy(cold_address, new_tab):
    tab = new_tab().open("/training?view=epochs&seed=3")
    shows_a_chart(tab)
    expect(tab.control("seed")).to_have_value("3")
    tab.follow("Analogies")
    expect(tab.main).to_contain_text("queen")
    expect(tab.control("seed")).to_have_value("3")
    tab.follow("Corpus & pairs")
    shows_a_chart(tab)

    tab.choose("corpus", "State of the Union")
    expect(tab.page.get_by_test_id("stToast")).to_contain_text("with its recommended settings")
    assert link_of(tab) == {"corpus": "sotu"}
    shows_a_chart(tab)
    tab.follow("Co-occurrence & SVD")
    shows_a_chart(tab)
    tab.follow("Training")
    expect(tab.control("dim")).to_have_value("100")
    expect(tab.main).to_contain_text("Recorded")
    tab.type("epochs", 3).button("Train").click()
    expect(tab.button("Stop")).to_be_visible()
    tab.page.reload()
    expect(tab.drawn().button("Train")).to_have_count(0)
    expect(tab.button("Download vectors")).to_be_visible(timeout=600_000)  # nothing was pressed
    tab.drawn().type("word", "army")
    expect(tab.main.locator(".st-key-chart-neighbors")).to_contain_text(re.compile("navy|military"))
    for page in ("Analogies", "This vs real"):
        shows_a_chart(tab.follow(page))
        expect(tab.button("Train")).to_have_count(0)

    tab.choose("corpus", "Four sentences")
    assert link_of(tab) == {"corpus": "toy"}
    for page in ("Training", "Analogies"):
        shows_a_chart(tab.follow(page))
    expect(tab.control("dim")).to_have_value("2")
    expect(tab.main).to_contain_text("queen")


def test_back_undoes_a_setting_and_a_chart_saves_as_svg(new_tab):
    tab = new_tab().open("/").follow("Train 80 epochs").type("dim", 3).type("window", 2)
    assert link_of(tab) == {"view": "epochs", "dim": "3", "window": "2"}
    tab.page.go_back()
    expect(tab.control("window")).to_have_value("1")
    expect(tab.control("dim")).to_have_value("3")
    with tab.page.expect_download() as saved:
        tab.drawn().main.locator(".modebar-btn").first.click()
    assert saved.value.suggested_filename.endswith(".svg")
    assert ">queen<" in saved.value.path().read_text("utf-8")


# A slow line: the page's first run stays on screen until the browser's key has reached the server.
HOLD_THE_KEY = """
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (!new TextDecoder().decode(data).includes("inventory")) return send.call(this, data);
    WebSocket.prototype.send = send;
    window.release = () => send.call(this, data);
  };
"""


def test_own_text_and_its_run_survive_a_refresh_and_no_one_else_sees_them(new_tab):
    tab = new_tab().open("/corpus?view=text&add=paste")
    tab.control("pasted").fill(" ".join(f"zebra{n % 997}" for n in range(10_000)))
    tab.control("pasted").blur()
    own = link_of(tab.drawn().press("Use this text"))["corpus"]
    path = f"/training?corpus={own}&epochs=1000&dim=1000&window=20&subsample=0"
    tab.open(path).button("Train").click()
    expect(tab.button("Stop")).to_be_visible()
    tab.page.reload()
    expect(tab.button("Stop")).to_be_visible()

    stranger = new_tab().open(path)
    expect(stranger.main.get_by_text("not in your workspace")).to_be_visible()
    assert "zebra" not in stranger.page.content()
    stranger.page.close()

    second = new_tab(beside=tab)
    tab.page.close()
    second.page.add_init_script(f"if (location.pathname === '/corpus') {{ {HOLD_THE_KEY} }}")
    second.open(f"/corpus?corpus={own}")
    too_soon = second.main.get_by_text("not in your workspace")
    assert (too_soon.count(), too_soon.is_visible()) == (1, False)
    second.page.evaluate("release()")
    expect(second.sidebar).to_contain_text("10,000 words")
    second.button("Stop").click()  # in the sidebar, which follows a run on every page
    expect(second.button("Stop")).to_have_count(0)
    expect(second.open(path).main).to_contain_text("not a finished one")


def test_vectors_upload_and_download_and_their_words_stay_text(new_tab):
    words = ["**bold**", ":red[x]", "www.example.com", "a@example.com", ":smile:", "$x$", "<b>"]
    data = "".join(f"{word} {n} 1\n" for n, word in enumerate(words)).encode()
    name = "`a` " + " ".join(words)
    tab = new_tab().open("/analogies?vectors=open")
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    tab.main.locator("input[type=file]").set_input_files(file)
    expect(tab.sidebar).to_contain_text("7 words × 2 dimensions")
    tab.drawn().sidebar.get_by_text("Your workspace").click()
    held = tab.sidebar.get_by_test_id("stExpanderDetails").last.locator("p").first
    assert held.text_content().replace("\u2060", "") == name
    assert held.locator("*").count() == 0
    with tab.page.expect_download() as saved:
        tab.press("Download vectors").button("GloVe text (.txt)").click()
    assert [line.split()[0] for line in saved.value.path().read_text().splitlines()] == words
