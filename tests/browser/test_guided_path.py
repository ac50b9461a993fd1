"""What AppTest cannot do on the guided path: the keyboard, Back and a refresh."""


def test_a_prediction_is_made_by_keyboard_and_survives_back_and_a_refresh(new_tab):
    tab = new_tab().open("/?guide=2")
    tab.main.locator(".st-key-guide-card:focus").wait_for()
    for _ in ("All steps", "Leave", "2 pairs", "3 pairs", "4 pairs"):
        tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    tab.main.get_by_text("A window of 1 makes 4 pairs").wait_for()

    tab.drawn().follow("On to step 3: Counting neighbors").button("Just show me").wait_for()
    tab.page.go_back()
    tab.main.get_by_text("You said: 4 pairs").wait_for()
    tab.page.reload()
    tab.main.get_by_text("You said: 4 pairs").wait_for()
