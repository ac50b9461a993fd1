"""Whether a page jumps, dims or blinks in Chromium while a control is moved. Exits 1 if one does.

    python -m benchmarks.steadiness corpus cooccurrence "/training?view=step"

Each view's first slider and first number field are moved one step, and every frame is watched.
"""

import argparse
import sys

from playwright.sync_api import Page

from scripts.browser import chromium, new_visitor, server, wait_until_drawn
from w2v_app import internals
from w2v_app.session.link import PAGES
from w2v_app.widgets.views import views_of

WATCH = internals.script(__file__)
MOST_SHIFT = 0.02  # Chromium's layout shift: the share of the window that moves, times how far
MOVES = {
    ".st-key-controls [data-testid=stSlider] input:enabled": "ArrowRight",
    "[data-testid=stNumberInput] input:visible:enabled": "ArrowUp",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", default=list(PAGES)[1:], help="pages, or /paths")
    places = parser.parse_args().places
    print("| Link | Control | Layout shift | Picture moved, px | Least opacity | Blank frames |")
    print("|---|---|--:|--:|--:|--:|")
    steady = []
    with server() as address, chromium() as browser:
        page = new_visitor(browser, viewport={"width": 1366, "height": 768}).new_page()
        for path in (path for place in places for path in paths(place)):
            page.goto(address + path)
            wait_until_drawn(page)
            steady += [
                is_steady(page, path, control, key)
                for control, key in MOVES.items()
                if page.locator(control).count()
            ]
    print(f"\n{sum(steady)} of {len(steady)} moves are steady.")
    sys.exit(not all(steady))


def paths(place: str) -> list[str]:
    if place not in PAGES:
        return [place]
    return [
        f"/{place}?view={name}" + "".join(f"&model={model}" for model in view.models[:1])
        for name, view in views_of(place).items()
    ]


def is_steady(page: Page, path: str, control: str, key: str) -> bool:
    field = page.locator(control).first
    label = field.get_attribute("aria-label")
    field.focus()
    page.evaluate(WATCH)
    page.keyboard.press(key)
    page.keyboard.press("Enter")
    wait_until_drawn(page)
    shift, moved, opacity, blank = page.evaluate("stopWatching()")
    print(f"| {path} | {label} | {shift:.3f} | {moved:.0f} | {opacity:.2f} | {blank} |", flush=True)
    return bool(shift <= MOST_SHIFT and not moved and opacity == 1 and not blank)


if __name__ == "__main__":
    main()
