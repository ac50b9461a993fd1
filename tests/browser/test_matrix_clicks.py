"""What AppTest cannot do on the Co-occurrence & SVD page: click a chart, and play one."""

from playwright.sync_api import expect


def test_a_click_on_a_cell_shows_its_sentence_and_the_matrix_fills(new_tab):
    tab = new_tab().open("/cooccurrence")
    for cell, pair in [(98, "that near well"), (57, "isn't near glitters")]:
        tab.click_on(tab.main.locator(".scatterlayer .point").nth(cell), aside=8)
        tab.main.get_by_text(f"The count of {pair} is 1").wait_for()
    assert "row=glitters" in tab.page.url
    assert "sentence 1" in tab.main.inner_text()

    tab.press("Counting")
    assert "[START]" in tab.main.locator(".scatterlayer").text_content()
    tab.main.get_by_role("button", name="Play").click()
    tab.main.get_by_text("word 14 of 14").wait_for()
    tab.main.locator(".scatterlayer").filter(has_text="well [END]").wait_for()


def test_the_keyboard_skips_to_an_animation_and_plays_it(new_tab):
    tab, errors = new_tab().open("/cooccurrence?view=fill"), []
    tab.page.on("pageerror", lambda error: errors.append(error))
    here = tab.page.get_by_role("navigation").locator("[aria-current=page]")
    expect(here).to_have_text("Co-occurrence & SVD")
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Enter"):  # the skip link, views, More, Play
        tab.page.keyboard.press(key)
    expect(tab.main.get_by_role("button", name="Pause")).to_be_focused()
    for key in ("Space", "Tab", "Home", "ArrowRight", "ArrowRight"):
        tab.page.keyboard.press(key)
    expect(tab.main.locator(".player")).to_have_text("Playword 3 of 14")
    expect(tab.main.locator(".scatterlayer")).to_contain_text("[that]")
    expect(tab.main.locator(".textpoint text").get_by_text("1", exact=True)).to_have_count(5)
    tab.page.keyboard.press("Space")  # on the slider
    expect(tab.main.locator(".player")).to_have_text("Playword 14 of 14")
    assert not errors
