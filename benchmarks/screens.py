"""Every view in Chromium, with each model that it suits. Exits 1 on any fault.

    python -m benchmarks.screens --axe node_modules/axe-core/axe.min.js  # npm install axe-core
    python -m benchmarks.screens training "/explore?view=map" --checks screen labels --models cbow

screen        the finding, picture and controls are whole in the first 1366 × 768 pixels
labels        in every chart and every frame, no label overlaps another, is cut off or is missing
axe           axe-core has no serious or critical finding, light or dark
phone         at 390 pixels, neither the page nor a chart scrolls sideways
phone-labels  the same as labels, at 390 pixels
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from scripts.browser import chromium, new_visitor, server, wait_until_drawn
from scripts.screenshots import press
from w2v_app import internals
from w2v_app.session.link import PAGES
from w2v_app.widgets.views import views_of
from w2v_core.models.train import MODELS

MEASURES = internals.script(__file__)
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 800}, "user_agent": "Mobile", "has_touch": True}
CHECKS = {"screen": LAPTOP, "axe": LAPTOP, "labels": LAPTOP, "phone": PHONE, "phone-labels": PHONE}
# The findings in Streamlit's own markup, which no argument or stylesheet changes: rule → elements.
NOT_OURS: dict[str, str] = {}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("places", nargs="*", default=list(PAGES), help="pages, or /paths")
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=list(CHECKS))
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--axe", type=Path, help="axe.min.js, from the npm package axe-core")
    arguments = parser.parse_args()
    if unknown := [each for each in arguments.places if each not in PAGES and each[:1] != "/"]:
        parser.error(f"{unknown[0]} is neither a path nor one of {', '.join(PAGES)}")
    if "axe" in arguments.checks and not arguments.axe:
        parser.error("give --axe, or --checks without axe")

    seen, faulty = set(), set()
    with server() as address, chromium() as browser:
        tabs = Tabs(browser, address, arguments.axe)
        for path in paths(arguments.places, arguments.models, tabs):
            faults = [
                f"  {check}: {fault}"
                for check in arguments.checks
                for fault in look(tabs.at(path, CHECKS[check]), check)
            ]
            print(path + " is fine" * (not faults), *faults, sep="\n", flush=True)
            seen.add(path)
            faulty.update([path] if faults else [])
    print(f"\n{len(faulty)} of {len(seen)} screens have faults.")
    sys.exit(bool(faulty))


class Tabs:
    """A tab for each device. It goes from view to view as Back does, which needs no new load."""

    def __init__(self, browser: Browser, address: str, axe: Path | None) -> None:
        self._browser, self._address, self._axe = browser, address, axe
        self._pages: dict[int, Page] = {}
        self._paths: dict[int, str] = {}
        self.latest: Page

    def at(self, path: str, device: dict[str, Any]) -> Page:
        width = device["viewport"]["width"]
        if width not in self._pages:
            visitor = new_visitor(self._browser, reduced_motion="reduce", **device)
            visitor.add_init_script(f"window.measure = {MEASURES}")
            if self._axe and device is LAPTOP:
                visitor.add_init_script(path=self._axe)
            self._pages[width] = visitor.new_page()
            self._pages[width].goto(self._address + path)
        elif self._paths[width] != path:
            wait_until_drawn(self._pages[width])  # a player may still be telling where it rests
            self._pages[width].evaluate("path => measure.go(path)", path)
        self._paths[width], self.latest = path, self._pages[width]
        wait_until_drawn(self.latest)
        if not self.latest.locator(".st-key-finding p").count():  # slow work waits for its button
            start = self.latest.locator(".st-key-picture [data-testid=stBaseButton-primary]")
            if start.count():
                press(self.latest, start)
        return self.latest


def paths(places: Sequence[str], models: Sequence[str], tabs: Tabs) -> Iterator[str]:
    """A view that suits all models is tried with each only if its page offers the choice."""
    for place in places:
        if place == "home" or place not in PAGES:
            yield "/" if place == "home" else place
            continue
        for view in views_of(place).values():
            for model in (each for each in models if each in (view.models or MODELS)):
                is_default = model == next(iter(MODELS))
                yield f"/{place}?view={view.name}" + f"&model={model}" * (not is_default)
                if not tabs.latest.locator(".st-key-model").count():
                    break


def look(page: Page, check: str) -> list[str]:
    if page.get_by_test_id("stException").count():
        return ["the page shows a traceback"]
    if check != "axe":
        return page.evaluate(f"measure.{check.removeprefix('phone-')}()")
    faults = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        page.wait_for_function("theme => measure.hasTheme(theme)", arg=theme)
        wait_until_drawn(page)
        faults += page.evaluate("notOurs => measure.axe(notOurs)", NOT_OURS)
    return list(dict.fromkeys(faults))


if __name__ == "__main__":
    main()
