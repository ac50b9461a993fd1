"""What AppTest cannot do with words: click them in tables and charts, and type without Enter."""

import io

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect

from w2v_app.charts import style

ROW = 35  # pixels


def test_the_same_cell_takes_two_clicks_and_typing_takes_over_again(new_tab):
    tab = new_tab().open("/explore?corpus=toy")
    focus = "king"
    for _ in range(2):
        nearest = tab.main.get_by_test_id("glide-cell-0-0").first.text_content()
        assert nearest != focus
        (table := tab.main.get_by_test_id("stDataFrame").first).scroll_into_view_if_needed()
        box = table.bounding_box()
        tab.page.mouse.click(box["x"] + 30, box["y"] + 1.5 * ROW)
        tab.main.get_by_text(f"Nearest to {nearest}").wait_for()
        focus = tab.drawn().control("search").input_value()
        assert focus == nearest

    tab.control("search").fill("wom")
    tab.press("woman").main.get_by_text("Nearest to woman").wait_for()
    assert "word=woman" in tab.follow("Training").page.url


def test_a_word_is_clicked_in_an_animation_a_heatmap_and_on_an_axis(new_tab):
    tab = new_tab().open("/training?view=epochs")
    run, gauges = (tab.main.locator(f".st-key-chart-training-run{end}") for end in ("", "-2"))
    for part, word in [
        (run.locator(".xy .textpoint").get_by_text("queen"), "queen"),
        (gauges.locator(".xy .textpoint").first, "he"),
        (gauges.locator(".ytick").get_by_text("works"), "works"),
    ]:
        tab.click_on(part)
        tab.main.get_by_text(f"Nearest to {word}").wait_for()
        assert f"word={word}" in tab.drawn().page.url


def test_a_bar_chooses_a_rung_and_a_rule(new_tab):
    tab = new_tab().open("/real?view=ladder")
    tab.click_on(tab.main.locator(".st-key-chart-ladder .barlayer .point").nth(4))
    expect(tab.main).to_contain_text("At rung 5")
    tab.follow("Analogies").view("Many questions")
    tab.click_on(tab.main.locator(".st-key-chart-accuracy-by-rule .barlayer .point").last)
    tab.page.wait_for_url("**method=nearest*")


def test_a_dot_of_the_3d_map_takes_a_click(new_tab):
    tab = new_tab().open("/explore?vectors=reference&view=map&space=3&size=8&clusters=1")
    canvas = tab.main.locator(".st-key-chart-map canvas").first
    pixels = np.array(Image.open(io.BytesIO(canvas.screenshot())).convert("RGB"))
    y, x = np.argwhere((pixels == ImageColor.getrgb(style.SERIES[0])).all(axis=2))[-1].tolist()
    box = canvas.bounding_box()
    tab.page.mouse.move(box["x"] + x, box["y"] + y - 2, steps=2)
    tab.main.locator(".st-key-chart-map .hovertext").wait_for()  # plotly has found the point
    tab.page.mouse.down()
    tab.page.mouse.up()
    tab.page.wait_for_url("**word=*")


def test_tabbing_through_a_table_is_no_click_and_enter_is_one(new_tab):
    tab = new_tab().open("/explore?corpus=toy&word=king")
    tab.main.get_by_test_id("stDataFrame").locator("canvas").first.wait_for()
    tab.control("search").focus()
    onward = tab.control("quoted")
    for _ in range(30):
        tab.page.keyboard.press("Tab")
        if onward.evaluate("button => button === document.activeElement"):
            break
    tab.drawn()  # the grid reports a selection late
    expect(onward).to_be_focused()
    assert "word=king" in tab.drawn().page.url

    def keys(*pressed):
        for key in pressed:
            tab.page.keyboard.press(key)
        return tab.drawn().control("search").input_value()

    third = tab.main.get_by_test_id("glide-cell-0-2").first.text_content()
    tab.main.get_by_test_id("stDataFrame").locator("canvas").first.focus()
    assert keys("ArrowDown", "ArrowDown", "ArrowDown") == "king"  # the first opens the list
    assert keys("Enter") == third
    expect(tab.main.get_by_role("listbox").first).to_be_focused()

    # A chart's points are chosen in its table.
    tab.main.locator(".st-key-figure-random-pairs summary").focus()
    assert keys("Enter") == third
    assert keys("Tab", "Tab", *"king", "Enter") == "king"  # past the choice of part
