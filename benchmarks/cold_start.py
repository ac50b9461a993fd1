"""How long a new server takes to its first chart, beside a Streamlit app of one plotly chart.

Two clocks start at the launch. One runs until Chromium has painted the chart, and the stricter one
until a websocket client has it. The target is at most 4 times the plain app's.

    python -m benchmarks.cold_start [--rounds 3] [PAGE…]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from scripts.browser import chromium, server
from scripts.check_app import ROOT
from scripts.tab import new_tab

MOST_TIMES = 4
PLAIN_APP = """
import plotly.graph_objects as go
import streamlit as st

st.plotly_chart(go.Figure(go.Scatter(x=[1, 2, 3], y=[1, 4, 9])))
"""


def until_painted(root: Path, page: str) -> float:
    with chromium() as browser:
        tab, start = browser.new_page(), time.perf_counter()
        with server(root=root) as address:
            tab.goto(address + page)
            tab.wait_for_selector("[data-testid=stPlotlyChart] .main-svg", timeout=120_000)
            return time.perf_counter() - start


def until_sent(root: Path, page: str) -> float:
    async def ask(address: str) -> float:
        async with new_tab(address) as tab:
            await tab.open(page)
            if not tab.first_chart:
                raise RuntimeError(f"{page} drew no chart.")
            return tab.first_chart - start

    start = time.perf_counter()
    with server(root=root) as address:
        return asyncio.run(ask(address))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", default=["/", "/training", "/explore", "/compare"])
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "app.py").write_text(PLAIN_APP, encoding="utf-8")
        apps = {"One plotly chart": (Path(folder), "/")} | {p: (ROOT, p) for p in given.pages}
        rounds = [
            {name: (until_painted(*app), until_sent(*app)) for name, app in apps.items()}
            for _ in range(given.rounds)
        ]
    medians = {
        name: [statistics.median(each[name][clock] for each in rounds) for clock in (0, 1)]
        for name in apps
    }
    plain, worst = medians["One plotly chart"], 0.0
    print("| App | Painted, s | Times | Sent, s | Times |")
    print("|---|--:|--:|--:|--:|")
    for name, (painted, sent) in medians.items():
        times = painted / plain[0], sent / plain[1]
        print(f"| {name} | {painted:.1f} | {times[0]:.1f} | {sent:.2f} | {times[1]:.1f} |")
        worst = max(worst, *times)
    if worst > MOST_TIMES:
        raise SystemExit(f"Missed: more than {MOST_TIMES} times the plain app.")


if __name__ == "__main__":
    main()
