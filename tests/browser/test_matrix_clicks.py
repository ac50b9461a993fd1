"""What AppTest cannot do on the Co-occurrence & SVD page: click a chart, and play one."""


def click(tab, element):
    box = element.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.page.mouse.move(x + 8, y + 8)
    tab.page.wait_for_timeout(200)  # plotly takes the clicked point from the last hover
    tab.page.mouse.click(x + 8, y + 8)


def test_a_click_on_a_cell_shows_its_sentence_and_the_matrix_fills(new_tab):
    tab = new_tab().open("/cooccurrence")
    for cell, pair in [(98, "that near well"), (57, "isn't near glitters")]:
        click(tab, tab.main.locator(".scatterlayer .point").nth(cell))
        tab.main.get_by_text(f"The count of {pair} is 1").wait_for()
        tab.drawn()
    assert "row=glitters" in tab.page.url
    assert "sentence 1" in tab.main.inner_text()

    tab.press("Counting")
    assert "[START]" in tab.main.locator(".scatterlayer").text_content()
    tab.main.locator(".updatemenu-button").first.click()
    tab.main.get_by_text("word 14 of 14").wait_for()
    assert "well [END]" in tab.main.locator(".scatterlayer").text_content()
