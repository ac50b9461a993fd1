"""The app on a server of its own, and Chromium to look at it. For screenshots and tests."""

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from scripts.check_app import ROOT, serving

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DRAWN = """() =>
  document.querySelector('[data-testid=stApp][data-test-script-state=notRunning]')
  && document.querySelector('.st-key-navigation a')
  && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')
  && [...document.querySelectorAll('[data-testid=stPlotlyChart]')]
       .every(chart => !chart.offsetParent || chart.querySelector('.main-svg'))
"""


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """A headless Chromium that can reach only this computer."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def server(
    port: int = 0, environment: Mapping[str, str] | None = None, root: Path = ROOT
) -> Iterator[str]:
    """Start the app and give its address. It has served no page yet. Port 0 is any free one."""
    with socket.create_server(("127.0.0.1", port)) as probe:  # fails if the port is someone's
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}"]
    command += ["--server.address=127.0.0.1", "--server.headless=true"]
    variables = {**os.environ, **(environment or {})}
    with serving(command, port, cwd=root, env=variables, stdout=subprocess.DEVNULL):
        yield f"http://127.0.0.1:{port}"


def wait_until_drawn(page: Page, seconds: float = 240) -> None:
    """Wait until the script has ended and the charts are drawn, and it has stayed so a moment."""
    for _ in range(2):
        page.wait_for_timeout(250)
        page.wait_for_function(DRAWN, polling=100, timeout=seconds * 1000)
