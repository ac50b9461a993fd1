"""Screenshots of the app's pages, on a server that this script starts and stops.

python -m scripts.screenshots / "/training?view=step" --out shots --looks light-wide dark-narrow
"""

import argparse
import re
from pathlib import Path

from playwright.sync_api import Locator, Page

from scripts.browser import chromium, new_visitor, server, wait_until_drawn

SIZES = {"wide": (1366, 768), "narrow": (390, 800)}
LOOKS = [f"{theme}-{size}" for size in SIZES for theme in ("light", "dark")]
PAGE_HEIGHT = "document.querySelector('[data-testid=stMain]').scrollHeight"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="such as /corpus?corpus=sotu")
    parser.add_argument("--out", type=Path, required=True, help="a folder")
    parser.add_argument("--looks", nargs="+", choices=LOOKS, default=LOOKS)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--press", help="a button to press wherever it is, such as Train")
    parser.add_argument("--wait", type=float, default=0, help="further seconds before each picture")
    parser.add_argument("--screen", action="store_true", help="one screenful, not the whole page")
    arguments = parser.parse_args()

    with server(arguments.port) as address, chromium() as browser:
        for look in arguments.looks:
            theme, size = look.split("-")
            width, height = SIZES[size]
            page = new_visitor(browser, color_scheme=theme).new_page()
            for path in arguments.paths:
                page.set_viewport_size({"width": width, "height": height})
                page.goto(address + path)
                wait_until_drawn(page)
                if arguments.press and (found := button(page, arguments.press)).count():
                    press(page, found)
                if not arguments.screen:
                    page.set_viewport_size({"width": width, "height": page.evaluate(PAGE_HEIGHT)})
                page.wait_for_timeout(1000 * arguments.wait)
                wait_until_drawn(page)
                name = re.sub(r"\W+", "-", path).strip("-")[:100] or "home"
                file = arguments.out / f"{name}-{look}.png"
                page.screenshot(path=file, animations="disabled")
                failed = page.get_by_test_id("stException").count()
                print(file, "SHOWS A TRACEBACK" if failed else "")
            page.context.close()


def button(page: Page, label: str) -> Locator:
    return page.get_by_role("button").filter(has=page.get_by_text(label, exact=True))


def press(page: Page, found: Locator) -> None:
    """Press a button, and wait for the work that it starts."""
    found.first.click()
    wait_until_drawn(page)
    page.get_by_test_id("stProgress").first.wait_for(state="detached", timeout=600_000)
    wait_until_drawn(page)


if __name__ == "__main__":
    main()
