"""What AppTest cannot do on the guided path: the keyboard, a refresh, a second tab and Back."""


def test_a_prediction_is_made_by_keyboard_and_stays_with_its_browser(new_tab):
    tab = new_tab().open("/?guide=2")
    tab.button("2 pairs").focus()
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    tab.main.get_by_text("A window of 1 makes 4 pairs").wait_for()
    link = tab.drawn().page.url.removeprefix(tab.address)

    tab.follow("On to step 3: Counting neighbors").button("Just show me").wait_for()
    tab.page.go_back()
    tab.main.get_by_text("You said: 4 pairs").wait_for()
    tab.page.reload()
    tab.main.get_by_text("You said: 4 pairs").wait_for()

    stranger = new_tab().open(link)
    stranger.button("4 pairs").wait_for()
    assert not stranger.main.get_by_test_id("stPlotlyChart").count()
