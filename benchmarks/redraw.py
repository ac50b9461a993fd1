"""Script time for a control to redraw its page, on the toy.

The target is 150 ms for 95% of the controls, and 300 ms for all.
Every control of every view is moved to a value that has not been computed before. The time runs
from the script's start to its end, so it includes any training that the change causes, and any
garbage collection that falls within it. The server is as it is after its first sweep.

    python -m benchmarks.redraw [PAGE…]
"""

import argparse
import logging
import statistics
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import streamlit as st
from streamlit.runtime.scriptrunner.script_runner import ScriptRunner
from streamlit.testing.v1 import AppTest

from w2v_app.jobs.budget import ServerLimits
from w2v_app.jobs.server import Server, load_late_libraries
from w2v_app.session.link import PAGES
from w2v_app.widgets.views import views_of
from w2v_core import SkipGram

ROOT = Path(__file__).parents[1]
USUAL_MS, MOST_MS = 150, 300
KINDS = ("number_input", "slider", "toggle", "selectbox", "radio", "button_group")
OTHER_DATA = ("corpus", "vectors", "view")  # these leave the toy, or the view


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", default=list(PAGES)[1:])
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--controls", nargs="+", help="only these, by their names in links")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter
    quiet_server()
    load_late_libraries()

    seconds: list[float] = []
    run_script = ScriptRunner._run_script

    def timed(runner: ScriptRunner, *arguments: Any) -> None:
        start = clock()
        run_script(runner, *arguments)
        seconds.append(clock() - start)

    print("| Page | View | Controls | Median ms | Slowest ms | Slowest control | Slow |")
    print("|---|---|--:|--:|--:|---|--:|")
    everything = []
    with patch.object(ScriptRunner, "_run_script", timed):
        for page in arguments.pages:
            app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
            app.switch_page(PAGES[page].script)
            for view in views(page):
                link = {"corpus": "toy"} | view
                times = {}
                for name in moves(app, link, arguments.controls):
                    times[name] = 1000 * seconds[-1]
                everything += times.values()
                if times:
                    slowest = max(times, key=times.__getitem__)
                    print(
                        f"| {page} | {view.get('view', '(first)')} | {len(times)} "
                        f"| {statistics.median(times.values()):.0f} | {times[slowest]:.0f} "
                        f"| {slowest} | {sum(each > USUAL_MS for each in times.values())} |",
                        flush=True,
                    )
    within = statistics.mean(each <= USUAL_MS for each in everything)
    over = sum(each > MOST_MS for each in everything)
    print(
        f"\n{len(everything)} controls: median {statistics.median(everything):.0f} ms, "
        f"slowest {max(everything):.0f} ms, {within:.1%} within {USUAL_MS} ms (the others are "
        f"counted as slow), {over} over {MOST_MS} ms."
    )


def quiet_server() -> None:
    """No warnings, and one sweeper: each cleared cache would start another."""
    logging.disable(logging.WARNING)
    threading.Thread(target=Server(ServerLimits()).sweep_forever, daemon=True).start()
    patch.object(Server, "sweep_forever", lambda _: None).start()


def views(page: str) -> list[dict[str, str]]:
    """The links of a page's views that apply to the toy's model."""
    suited = [name for name, view in views_of(page).items() if view.suits(SkipGram())]
    return [{"view": name} if name else {} for name in suited]


def moves(app: AppTest, link: dict[str, str], only: list[str] | None) -> Iterator[str]:
    """Move each control away from the link's picture, and yield its name after the redraw."""
    for name in controls(draw(app, link)):
        if name in OTHER_DATA or (only and name not in only):
            continue
        st.cache_resource.clear()  # so that only the picture before the move is cached
        control = controls(draw(app, link))[name]
        if control.disabled:
            continue
        if control.type == "toggle":
            control.set_value(not control.value)
        elif control.type in ("number_input", "slider"):
            up = control.value + control.step
            control.set_value(
                type(control.value)(up if up <= control.max else up - 2 * control.step)
            )
        else:
            now = control.format_func(control.value) if control.value else None
            if not (others := [label for label in control.options if label != now]):
                continue
            control.set_value(others[0])
        if errors := app.run().exception:
            raise RuntimeError(f"Moving {name} at {link} failed: {errors[0].message}")
        yield name


def draw(app: AppTest, link: dict[str, str]) -> AppTest:
    app.query_params = dict(link)
    return app.run()


def controls(app: AppTest) -> dict[str, Any]:
    return {each.key: each for kind in KINDS for each in app.get(kind) if each.key}


if __name__ == "__main__":
    main()
