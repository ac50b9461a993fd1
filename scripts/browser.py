"""The app on a server of its own, and Chromium to look at it. For screenshots and tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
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
    command += ["--server.fileWatcherType=none"]
    variables = {**os.environ, **(environment or {})}
    process = subprocess.Popen(command, cwd=root, env=variables, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 90
        while not _listens(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The Streamlit server did not start.")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        process.kill()


def wait_until_drawn(page: Page, seconds: float = 90) -> None:
    """Wait until the script has ended and the charts are drawn, and it has stayed so a moment."""
    for _ in range(2):
        page.wait_for_timeout(250)
        page.wait_for_function(DRAWN, timeout=seconds * 1000)


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
