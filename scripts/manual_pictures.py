"""Remake the manual's pictures in docs/pictures, on a server that this script starts and stops."""

import argparse
import io
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import FloatRect, Page

from scripts.browser import chromium, new_visitor, server, wait_until_drawn
from scripts.check_app import ROOT
from scripts.screenshots import SIZES, button, press

WIDTH, TALL = SIZES["wide"][0], 2000  # tall enough that nothing scrolls
MARGIN = 8
STAGE = ".st-key-stage"
TOY_RUN = ".st-key-chart-toy-training"
GIF_COLORS = 96
FRAME_MILLISECONDS, REST_MILLISECONDS = 120, 2000
SHOWS = f"at => document.querySelector('{TOY_RUN} .js-plotly-plot').data[0].meta === at"


class Picture(NamedTuple):
    link: str
    start: str = ""  # the selector of what it begins with; none is the whole window
    end: str = STAGE
    button: str = ""  # to press first
    frames: tuple[int, ...] = ()  # of its player, for a GIF


PICTURES = {
    "training": Picture("/", TOY_RUN, TOY_RUN, frames=(*range(24), *range(24, 81, 2))),
    "step": Picture("/training?view=step&step=11"),
    "guide": Picture("/?guide=7", ".st-key-guide", button="They spread further apart"),
    "matrix": Picture("/cooccurrence?view=matrix&window=1&row=that&column=well", STAGE),
    "trust": Picture("/explore?view=trust&corpus=sotu", STAGE),
    "compare": Picture("/compare", STAGE),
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
            box, frames = _box(page, PICTURES[name]), PICTURES[name].frames
            file = arguments.out / f"{name}.{'gif' if frames else 'png'}"
            if frames:
                _save_gif([_frame(page, frame, box) for frame in frames], file)
            else:
                page.screenshot(path=file, animations="disabled", clip=box)
            print(f"{file}: {file.stat().st_size // 1000} kB")
            page.context.close()


def _open(page: Page, address: str, picture: Picture) -> None:
    page.goto(address + picture.link)
    wait_until_drawn(page)
    if picture.button:
        press(page, button(page, picture.button))
    page.mouse.move(WIDTH - 1, 0)  # off anything that reacts to it
    wait_until_drawn(page)
    if page.locator("[data-testid=stException], [data-testid=stAlertContentError]").count():
        raise SystemExit(f"{picture.link} shows an error.")


def _frame(page: Page, frame: int, box: FloatRect) -> Image.Image:
    slider = page.get_by_role("slider", name="Frame")
    slider.fill(str(frame))
    slider.blur()
    page.wait_for_function(SHOWS, arg=frame)
    return Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB")


def _save_gif(frames: list[Image.Image], file: Path) -> None:
    """With one palette and no dithering, a frame holds only what has changed."""
    palette = frames[-1].quantize(GIF_COLORS, Image.Quantize.MAXCOVERAGE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    durations = [FRAME_MILLISECONDS] * len(rest) + [REST_MILLISECONDS]
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def _box(page: Page, picture: Picture) -> FloatRect:
    def edges(selector: str) -> dict[str, float]:
        return page.locator(selector).first.evaluate("it => it.getBoundingClientRect().toJSON()")

    left, top, right = 0.0, 0.0, float(WIDTH)
    if picture.start:
        first = edges(picture.start)
        left, top, right = first["left"] - MARGIN, first["top"] - MARGIN, first["right"] + MARGIN
    if picture.frames:  # the chart and its player alone
        chart, top = edges(picture.end), edges(".player")["top"] - MARGIN
        left, right = chart["left"] - MARGIN, chart["right"] + MARGIN
    bottom = edges(picture.end)["bottom"] + MARGIN
    return FloatRect(x=left, y=top, width=right - left, height=bottom - top)


if __name__ == "__main__":
    main()
