"""The real Copy link button between two browsers, and a saved animation with no network."""

from playwright.sync_api import expect

TEXT = "cat sees </script><b>dog\n</script><b>dog sees bird\nbird eats seed"
WORDS = ".st-key-chart-training-run .js-plotly-plot"
PLACES = "chart => chart.data[2].x"


def clipboard(tab):
    expect(tab.page.get_by_role("status").filter(has_text="Link copied")).to_be_visible()
    return tab.page.evaluate("(window.kept ?? navigator.clipboard).readText()")


def test_a_link_and_a_saved_animation_show_the_senders_picture(new_tab, address, tmp_path):
    sender = new_tab().open("/cooccurrence")
    sender.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    sender.page.get_by_text("Count your own sentences").click()
    sender.control("own_text").fill(TEXT)
    expect(sender.press("Count them").button("Copy link with your text")).to_be_visible()
    sender.follow("Training").type("epochs", 8).press("The whole run")
    sender.control("seed").fill("5")  # the click on the button is what ends this edit
    sender.press("Copy link with your text")
    assert "seed=5" in clipboard(sender)
    assert "corpus.text" not in sender.page.url

    # Paused in mid-run, in a frame like Community Cloud's, with no clipboard API.
    sender.page.get_by_role("slider", name="Frame").click()
    sender.main.get_by_text("The vectors after epoch 4:").wait_for()
    sender.drawn()
    sender.page.evaluate(
        """history.replaceState(null, "", "/~/+/training" + location.search);
        window.kept = navigator.clipboard;
        Object.defineProperty(navigator, "clipboard", { value: undefined });"""
    )
    sender.button("Copy link with your text").press("Enter")
    link = clipboard(sender)
    assert link.startswith(f"{address}/training?")
    assert "hold=4" in link
    paused = sender.page.locator(WORDS).evaluate(PLACES)

    stranger = new_tab().open(link.removeprefix(address))
    assert stranger.page.locator(WORDS).evaluate(PLACES) == paused
    stranger.page.reload()  # now the browser has a workspace, whose key comes on a second run
    assert stranger.drawn().page.locator(WORDS).evaluate(PLACES) == paused

    with stranger.page.expect_download() as saving:
        stranger.button("Download animation").click()
    saving.value.save_as(file := tmp_path / "run.html")
    slide, trouble = stranger.page, []
    slide.context.set_offline(True)
    slide.goto("about:blank")
    slide.on("pageerror", lambda error: trouble.append(error))
    slide.on("request", lambda sent: sent.url == file.as_uri() or trouble.append(sent.url))
    slide.goto(file.as_uri())
    chart, stop = slide.locator(".chart").first, slide.locator("#stop")
    expect(stop).to_have_text("epoch 0")
    expect(slide.get_by_role("heading")).to_contain_text("Skip-gram on “cat sees </script><b>dog")
    expect(slide.locator("header")).to_contain_text("seed 5")
    expect(chart).to_contain_text("</script><b>dog")
    assert chart.bounding_box()["width"] > 0.45 * slide.viewport_size["width"]

    start = chart.evaluate(PLACES)
    slide.keyboard.press("Space")
    slide.wait_for_function("([start]) => charts[0].data[2].x[0] !== start", arg=start)
    slide.keyboard.press("Space")
    expect(slide.locator("#play")).to_have_text("Play")
    slide.keyboard.press("Home")
    slide.keyboard.press("ArrowRight")
    expect(slide.get_by_role("slider")).to_have_value("1")
    slide.get_by_role("slider").fill("4")
    slide.wait_for_function("paused => `${charts[0].data[2].x}` === `${paused}`", arg=paused)
    assert not trouble
