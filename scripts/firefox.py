"""The system's Firefox, headless, driven by WebDriver BiDi.

Playwright's own BiDi client sends commands that Firefox ESR lacks, and Selenium needs a driver
program, so the few commands that a journey takes are sent from here.
"""

import itertools
import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from scripts.browser import WATCH

LONGEST_SECONDS = 120
ENTER, CONTROL = "\ue007", "\ue009"
PREFERENCES = {
    "network.dns.disabled": True,  # so that it can reach only an address, such as 127.0.0.1
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # Mozilla's name for none
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}
FIND = """(selector, text) => [...document.querySelectorAll(selector)].find(
  (each) => each.textContent.includes(text) && !each.disabled
    && (each.checkVisibility() || each.type === "file"))"""
DRAWN = """async () => {
  while (!isDrawn()) await new Promise(requestAnimationFrame);
  return document.querySelector("[data-testid=stException]")?.textContent ?? "";
}"""


def firefox_path() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def wait_for(found: Callable[[], Any], what: str) -> Any:
    deadline = time.monotonic() + LONGEST_SECONDS
    while not (result := found()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}.")
        time.sleep(0.05)
    return result


class Firefox:
    """Its one tab, on a page of `scripts.cloud`. Each action waits until the app is drawn."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._numbers = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._send("script.addPreloadScript", functionDeclaration=f"() => {WATCH}")
        self._tab = self._app = self._tree()["context"]
        size = {"width": 1360, "height": 1000}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    @property
    def url(self) -> str:
        return self._tree()["url"]

    def open(self, url: str) -> None:
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")
        self._app = self._tree()["children"][0]["context"]
        self.drawn()

    def drawn(self) -> None:
        if traceback := self.call(DRAWN):
            raise RuntimeError(traceback)

    def call(self, function: str, *texts: str) -> Any:
        """Call a JavaScript function in the app's frame. Gives a plain value, or an element."""
        answer = self._send(
            "script.callFunction",
            functionDeclaration=function,
            arguments=[{"type": "string", "value": text} for text in texts],
            target={"context": self._app},
            awaitPromise=True,
        )
        if answer["type"] != "success":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        result = answer["result"]
        return {"sharedId": result["sharedId"]} if "sharedId" in result else result.get("value")

    def find(self, selector: str, text: str = "") -> dict[str, str]:
        """Wait for an element that is in sight, enabled and has this text."""
        try:
            return wait_for(lambda: self.call(FIND, selector, text), f"{selector} with {text!r}")
        except TimeoutError as error:
            error.add_note(self.call("() => document.body.innerText"))
            raise

    def click(self, selector: str, text: str = "") -> None:
        origin = {"type": "element", "element": self.find(selector, text)}
        self.call(
            f"(...it) => ({FIND})(...it).scrollIntoView({{block: 'nearest'}})", selector, text
        )
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press])

    def press(self, *chords: str) -> None:
        """Press the keys of each chord together, and let them go."""
        kinds = ("keyDown", "keyUp")
        self._act("key", [{"type": k, "value": key} for c in chords for k in kinds for key in c])

    def upload(self, file: Path) -> None:
        chooser = self.find("[data-testid=stMain] input[type=file]")
        self._send("input.setFiles", context=self._app, element=chooser, files=[str(file)])
        self.drawn()

    def _act(self, device: str, actions: list[dict[str, Any]]) -> None:
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._app, actions=[source])
        self.drawn()

    def _tree(self) -> dict[str, Any]:
        return self._send("browsingContext.getTree")["contexts"][0]

    def _send(self, method: str, **params: Any) -> dict[str, Any]:
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        answer = json.loads(self._socket.recv(LONGEST_SECONDS))
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]


@contextmanager
def firefox(folder: Path) -> Iterator[Firefox]:
    """Start it with a new profile in this folder, where its downloads go too."""
    (profile := folder / "profile").mkdir()
    chosen = PREFERENCES | {"browser.download.dir": str(folder)}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(to)});\n" for name, to in chosen.items()]
    (profile / "user.js").write_text("".join(lines), "utf-8")
    command = [str(firefox_path()), "--headless", "--no-remote", "--profile", str(profile)]
    command += ["--remote-debugging-port=0", "about:blank"]
    told = profile / "WebDriverBiDiServer.json"
    variables = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # or it ignores that server
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, env=variables) as process:
        try:
            where = json.loads(wait_for(lambda: told.exists() and told.read_text(), "Firefox"))
            with connect(f"ws://127.0.0.1:{where['ws_port']}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
