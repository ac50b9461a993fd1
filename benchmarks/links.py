"""How much work can a link start with no button pressed? The limit is about two seconds.

    python -m benchmarks.links [PAGE…] [--links 4] [--seed 0]

For every view and each of several kinds of data, controls are moved at random, often to the end of
their range. Each link so made is opened on an empty cache, and timed until its page is drawn and
its runs have ended. The built-in corpora are read beforehand, as on a server that is in use.
"""

import argparse
import math
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

import numpy as np
import streamlit as st
from streamlit.testing.v1 import AppTest

from benchmarks.redraw import OTHER_DATA, ROOT, controls, draw, quiet_server, views
from w2v_app.session.link import PAGES
from w2v_app.session.visitor import visitors
from w2v_app.widgets.slow import LINK_SECONDS

Link = dict[str, str]

LEFT_ALONE = {*OTHER_DATA, "suggestions"}  # the last only types a word
DATA: list[Link] = [
    {"corpus": "toy"},
    {"corpus": "village", "epochs": "3"},
    {"corpus": "sotu", "where": "year<1800", "epochs": "5"},
    {"corpus": "sotu", "where": "year<1850", "model": "svd"},
    {"corpus": "sotu", "epochs": "1", "dim": "10", "subsample": "1e-05"},
    {"corpus": "sotu", "vectors": "reference"},
]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("pages", nargs="*", default=list(PAGES)[1:])
    parser.add_argument("--links", type=int, default=4, help="for each view and kind of data")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    quiet_server()
    random, timed = np.random.default_rng(given.seed), []
    for page in given.pages:
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=300)
        app.switch_page(PAGES[page].script)
        for view in views(app):
            for data in DATA:
                for link in walk(app, data | view, given.links, random):
                    seconds = cold_seconds(app, link)
                    if seconds > LINK_SECONDS:  # perhaps only because a library was first imported
                        seconds = cold_seconds(app, link)
                    timed.append((seconds, f"/{page}?{urlencode(link)}"))
                    if seconds > LINK_SECONDS or app.exception:
                        print(f"{seconds:.2f} s  {timed[-1][1]}", *app.exception, flush=True)
    median, high, most = np.quantile([seconds for seconds, _ in timed], [0.5, 0.99, 1])
    print(f"{len(timed)} links: median {median:.2f} s, 99% within {high:.2f} s, most {most:.2f} s.")
    print(f"The slowest: {max(timed)[1]}")


def walk(app: AppTest, start: Link, steps: int, random: np.random.Generator) -> Iterator[Link]:
    """Each link is the last with some controls moved, or the first, if the last met a button."""
    link = start
    yield link
    for _ in range(steps - 1):
        if any((button.key or "").startswith("start-") for button in app.button):
            draw(app, start)
        movable = [each for name, each in controls(app).items() if name not in LEFT_ALONE]
        for control in movable:
            if not control.disabled and random.random() < 4 / len(movable):
                move(control, random)
        yield dict(app.run().query_params)


def move(control: Any, random: np.random.Generator) -> None:
    if control.type == "toggle":
        control.set_value(not control.value)
    elif control.type in ("number_input", "slider"):
        low, high = control.min, control.max
        within = math.exp(random.uniform(math.log(low or 1e-6), math.log(max(high, 1e-6))))
        value = random.choice([low, high, high, within, within])
        control.set_value(type(control.value)(np.clip(value, low, high)))
    elif control.options:
        control.set_value(control.options[random.integers(len(control.options))])


def cold_seconds(app: AppTest, link: Link) -> float:
    st.cache_resource.clear()
    start = time.perf_counter()
    draw(app, link)
    for run in visitors().enter(app.session_state["_workspace_key"]).runs:
        run.job.ended.wait()
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
