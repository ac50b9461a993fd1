"""What AppTest cannot do on the Explore page: click a table's cell, and type without Enter."""

ROW = 35  # pixels


def test_the_same_cell_takes_two_clicks_and_typing_takes_over_again(new_tab):
    tab = new_tab().open("/explore")
    focus = "king"
    for _ in range(2):
        nearest = tab.main.get_by_test_id("glide-cell-0-0").first.text_content()
        assert nearest != focus
        box = tab.main.get_by_test_id("stDataFrame").first.bounding_box()
        tab.page.mouse.click(box["x"] + 30, box["y"] + 1.5 * ROW)
        tab.main.get_by_text(f"Nearest to {nearest}").wait_for()
        focus = tab.drawn().control("search").input_value()
        assert focus == nearest
        tab.page.wait_for_timeout(500)  # the grid describes its cells a moment after it draws them

    tab.control("search").fill("wom")
    tab.press("woman").main.get_by_text("Nearest to woman").wait_for()
    assert "word=woman" in tab.follow("Training").page.url
