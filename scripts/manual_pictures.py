"""Remake the manual's pictures in docs/pictures, on a server that this script starts and stops."""

import argparse
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import FloatRect, Page

from scripts.browser import chromium, new_visitor, server, wait_until_drawn
from scripts.check_app import ROOT
from scripts.screenshots import SIZES, button, press

WIDTH, TALL = SIZES["wide"][0], 2000  # tall enough that nothing scrolls
MARGIN = 8
MAIN = "[data-testid=stMain]"
ROW = f"{MAIN} [data-testid=stHorizontalBlock]"
CHART = f"{MAIN} [data-testid=stPlotlyChart]"
STAGE = ".st-key-stage"
# The row of columns that holds a chart, so that the text or table beside it is whole.
CHART_ROW = f"{ROW}:has([data-testid=stPlotlyChart])"


class Picture(NamedTuple):
    link: str
    start: str = ""  # the selector of what it begins with; none is the whole window
    end: str = CHART_ROW
    button: str = ""  # to press first


PICTURES = {
    "step": Picture("/training?view=step&step=11"),
    "guide": Picture("/?guide=7", ".st-key-guide", CHART, button="They spread further apart"),
    "matrix": Picture("/cooccurrence?view=matrix&window=1&row=that&column=well", CHART_ROW),
    "trust": Picture(
        "/explore?view=trust&corpus=village&word=king", STAGE, STAGE, button="Retrain 10 times"
    ),
    "compare": Picture("/compare", STAGE, STAGE),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PICTURES, default=PICTURES)
    parser.add_argument("--out", type=Path, default=ROOT / "docs" / "pictures")
    parser.add_argument("--port", type=int, default=0)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)

    with server(arguments.port) as address, chromium() as browser:
        for name in arguments.only:
            size = {"width": WIDTH, "height": TALL}
            page = new_visitor(browser, color_scheme="light", viewport=size).new_page()
            _open(page, address, PICTURES[name])
            file = arguments.out / f"{name}.png"
            page.screenshot(path=file, animations="disabled", clip=_box(page, PICTURES[name]))
            print(f"{file}: {file.stat().st_size // 1000} kB")
            page.context.close()


def _open(page: Page, address: str, picture: Picture) -> None:
    page.goto(address + picture.link)
    wait_until_drawn(page)
    if picture.button:
        wanted = button(page, picture.button)
        if not wanted.count():  # the model itself waits for its button
            press(page, button(page, "Train"))
        press(page, wanted)
    page.locator(picture.end).first.wait_for(timeout=300_000)  # a busy machine shows progress late
    wait_until_drawn(page)
    page.mouse.move(WIDTH - 1, 0)  # off anything that reacts to it
    wait_until_drawn(page)
    if page.locator("[data-testid=stException], [data-testid=stAlertContentError]").count():
        raise SystemExit(f"{picture.link} shows an error.")


def _box(page: Page, picture: Picture) -> FloatRect:
    def edges(selector: str) -> dict[str, float]:
        return page.locator(selector).first.evaluate("it => it.getBoundingClientRect().toJSON()")

    left, top, right = 0.0, 0.0, float(WIDTH)
    if picture.start:
        text, top = edges(".st-key-navigation"), edges(picture.start)["top"] - MARGIN
        left, right = text["left"] - 2 * MARGIN, text["right"] + 2 * MARGIN
    bottom = edges(picture.end)["bottom"] + MARGIN
    return FloatRect(x=left, y=top, width=right - left, height=bottom - top)


if __name__ == "__main__":
    main()
