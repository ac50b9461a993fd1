"""Every visitor's workspace, each under a key that only their browser knows."""

import gc
import logging
import re
import secrets
import time
from collections.abc import Callable

from w2v_app.jobs.limits import Limits
from w2v_app.jobs.runner import Runner
from w2v_app.jobs.workspace import Workspace

SWEEP_SECONDS = 20


def new_key() -> str:
    return secrets.token_hex(24)


def is_key(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{48}", value) is not None


class Visitors:
    def __init__(self, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        self.id = secrets.token_hex(8)  # tells this server from the one before a restart
        self.limits = limits
        self._runner = Runner(limits)
        self._workspaces: dict[str, Workspace] = {}
        self._clock = clock
        self._lock = self._runner.lock

    def enter(self, key: str) -> Workspace:
        """Open a tab on the workspace with this key, which is made if there is none."""
        with self._lock:
            if key not in self._workspaces:
                self._workspaces[key] = Workspace(self._runner, self._clock)
            self._workspaces[key].presence.enter()
            return self._workspaces[key]

    def sweep(self) -> None:
        """Drop the workspaces of visitors who left long ago, and take stock of the others."""
        with self._lock:
            weights = self._runner.results.weights
            for key, space in list(self._workspaces.items()):
                if space.presence.seconds_away >= 60 * self.limits.keep_minutes:
                    self._workspaces.pop(key).clear()
                for weight in space.files.weights:
                    weight.used |= space.presence.present
                weights += space.files.weights + space.kept.weights
        for weight in weights:  # the slow part, so no page waits for it
            weight.measure_again()
        with self._lock:
            self._runner.budget.recount()
            self._runner.tidy()

    def sweep_forever(self) -> None:
        gc.freeze()  # the libraries' objects, which would make each collection a long pause
        while True:
            time.sleep(SWEEP_SECONDS)
            try:
                self.sweep()
            except Exception:  # without the next sweep, no workspace would ever expire
                logging.getLogger(__name__).exception("A sweep of the workspaces failed.")
            gc.collect()  # in place of Streamlit's after every redraw: see its config.toml
