"""What w2v_app/internals takes from Streamlit and plotly still holds in the installed versions."""

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from w2v_app.internals import SELECTORS

MATCHED = "hooks => Object.keys(hooks).filter(name => document.querySelector(hooks[name]))"
RUN = ".st-key-chart-training-run .js-plotly-plot"


def never_finished(browser):
    """Keep from the browser the news that a run has ended."""

    def pass_on(data):
        message = ForwardMsg.FromString(data)
        is_status = message.WhichOneof("type") in ("script_finished", "session_status_changed")
        if not is_status or message.session_status_changed.script_is_running:
            browser.send(data)

    browser.connect_to_server().on_message(pass_on)


def test_every_selector_matches_something(new_tab):
    tab, matched = new_tab(), set()

    def look():
        matched.update(tab.drawn().page.evaluate(MATCHED, SELECTORS))

    tab.open("/training?view=epochs&seed=wrong").main.get_by_text("Show the code").click()
    look()
    tab.open("/corpus?view=text&add=files").page.set_viewport_size({"width": 390, "height": 800})
    too_large = """input => {
      const files = new DataTransfer();
      files.items.add(Object.defineProperty(new File(["a"], "a.txt"), "size", { value: 1e12 }));
      input.files = files.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    }"""
    tab.main.locator("input[type=file]").first.evaluate(too_large)
    look()
    tab.page.route_web_socket("**/_stcore/stream", never_finished)
    tab.page.goto(f"{tab.address}/training?view=primer")
    tab.page.locator(SELECTORS[":--slider-value"]).first.wait_for()
    expect(tab.page.locator(SELECTORS[":--running"])).to_have_count(1)
    expect(tab.page.get_by_role("button", name="Stop")).to_have_count(0)  # it would cover Copy link
    matched.update(tab.page.evaluate(MATCHED, SELECTORS))
    assert {name: SELECTORS[name] for name in SELECTORS.keys() - matched} == {}


def test_a_frame_is_drawn_unheard_by_streamlit_and_words_still_take_clicks(new_tab):
    tab = new_tab().open("/training?view=epochs&epochs=8")
    chart, slider = tab.main.locator(RUN), tab.page.get_by_role("slider", name="Frame")
    heard = "chart => ['redraw', 'animated'].map(to => chart._ev.listenerCount(`plotly_${to}`))"
    assert tab.page.evaluate("typeof Plotly.animate") == "function", "draw_frame.js: no Plotly"
    assert all(chart.evaluate(heard)), "draw_frame.js: Streamlit no longer listens to these"

    # Each pause brings a new chart, which arrives while further frames are being drawn.
    for frame in (5, 3):
        slider.fill(str(frame))
        tab.page.wait_for_url(f"**hold={frame}*")
        for key in ("ArrowRight", "ArrowLeft") * 2:
            slider.press(key)
    tab.drawn().main.get_by_role("button", name="Play").click()
    unheard = f"chart => chart?.data?.[0].meta > 3 && !({heard})(chart).some(Boolean)"
    tab.page.wait_for_function(f"({unheard})(document.querySelector('{RUN}'))")
    expect(tab.main.locator(".player")).to_have_text("Playepoch 8")

    tab.drawn().click_on(chart.locator(".xy .textpoint").get_by_text("queen"))
    expect(tab.main).to_contain_text("Nearest to queen")

    # Equal scales are kept by widening a range, which must not add up from resize to resize.
    for width in (390, 1360):
        tab.page.set_viewport_size({"width": width, "height": 1000})
        tab.drawn()
    spare = """({_fullLayout: {xaxis, yaxis}}) => Math.min(...[xaxis, yaxis].map(
        ({range, autorangeoptions: ends}) => range[1] - ends.maxallowed))"""
    assert abs(chart.evaluate(spare)) < 1e-6
