"""The app on a server of its own, and Chromium to look at it. For screenshots and tests."""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Frame, Page, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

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
MANY_SHORT_VISITS = [
    "--process-per-site",  # so that a profile's tabs share their compiled scripts
    # A page is gone before optimizing pays, and a stack trace would have its script parsed again.
    "--js-flags=--no-maglev --no-turbofan --no-flush-bytecode --no-enable-lazy-source-positions",
]
PROTOCOL = {
    "rerun": BackMsg.RERUN_SCRIPT_FIELD_NUMBER,
    "started": ForwardMsg.NEW_SESSION_FIELD_NUMBER,
    "finished": ForwardMsg.SCRIPT_FINISHED_FIELD_NUMBER,
    "interrupted": ForwardMsg.FINISHED_EARLY_FOR_RERUN,
}
_WATCHER = Path(__file__).with_suffix(".js").read_text("utf-8")
WATCH = f"{{ const watch = {_WATCHER} watch({json.dumps(PROTOCOL)}); }}"


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*more: str) -> Iterator[Browser]:
    """A headless Chromium that can reach only this computer."""
    with sync_playwright() as playwright:
        flags = [*OFFLINE, *more, "--disable-gpu-compositing"]  # a GPU in software is slower
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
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


def new_visitor(browser: Browser, **options: Any) -> BrowserContext:
    """A browser profile of its own, whose pages work with `wait_until_drawn`."""
    visitor = browser.new_context(**options)
    visitor.add_init_script(WATCH)
    visitor.set_default_timeout(60_000)
    return visitor


def wait_until_drawn(page: Page | Frame, seconds: float = 240) -> None:
    """Wait until the server has answered all that the page asked, and the answer is drawn."""
    page.wait_for_function("isDrawn()", polling="raf", timeout=seconds * 1000)
