"""Every visitor's workspace, each under a secret key that only their browser knows."""

import gc
import importlib
import json
import logging
import re
import secrets
import time
from collections.abc import Callable
from functools import cache

from w2v_app import wording
from w2v_app.jobs.budget import ServerLimits
from w2v_app.jobs.files import KINDS
from w2v_app.jobs.holdings import MAX_LOSSES
from w2v_app.jobs.queue import Visitor
from w2v_app.jobs.runner import Runner
from w2v_app.jobs.workspace import Workspace
from w2v_core.threads import IMPORTING

SWEEP_SECONDS = 20
# Python's, for young, older and all objects. A full collection takes as long as a redraw, so the
# last is out of reach, and the sweeper makes one on its timer.
GC_THRESHOLDS = (5_000, 2, 10**9)
LATE_LIBRARIES = (
    "joblib",
    "pandas.io.formats.style",
    "scipy.cluster.hierarchy",
    "sklearn.manifold",
)
LONGEST_TITLE = 200  # characters, in an inventory
LONGEST_INVENTORY = 12 * MAX_LOSSES * (LONGEST_TITLE + 10)  # a character takes at most 12 in JSON


def new_key() -> str:
    return secrets.token_hex(24)


def is_key(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{48}", value) is not None


@cache
def load_late_libraries() -> None:
    """Once, import what the first page can do without, so that no click waits a second for it."""
    for name in LATE_LIBRARIES:
        with IMPORTING:
            importlib.import_module(name)
    gc.collect()
    gc.freeze()  # their objects too, and those of the first pages' modules


class Server:
    """A process has one. It makes the workspaces, and drops those that are abandoned."""

    def __init__(self, limits: ServerLimits, clock: Callable[[], float] = time.monotonic) -> None:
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
                self._workspaces[key] = Workspace(Visitor(self._clock), self._runner)
            self._workspaces[key].visitor.open_tab()
            return self._workspaces[key]

    def sweep(self) -> None:
        """Drop the workspaces of visitors who left long ago, and measure the others again."""
        with self._lock:
            footprints = self._runner.cache.footprints
            for key, space in list(self._workspaces.items()):
                if space.visitor.seconds_away >= 60 * self.limits.keep_minutes:
                    self._workspaces.pop(key).clear()
                for footprint in space.files.footprints:
                    footprint.used |= space.visitor.present
                footprints += space.footprints
        for footprint in footprints:  # the slow part, so no page waits for it
            footprint.measure_again()
        with self._lock:
            self._runner.budget.recount()
            self._runner.tidy()

    def sweep_forever(self) -> None:
        gc.freeze()  # the libraries' objects, which would make each collection a long pause
        gc.set_threshold(*GC_THRESHOLDS)
        while True:
            time.sleep(SWEEP_SECONDS)
            try:
                self.sweep()
                load_late_libraries()
            except Exception:  # without the next sweep, no workspace would ever expire
                logging.getLogger(__name__).exception("A sweep of the workspaces failed.")
            gc.collect()  # in place of Streamlit's after every redraw: see its config.toml

    def inventory(self, space: Workspace) -> str:
        """What a workspace holds, as JSON for the browser to keep: a restart leaves no record."""
        files = space.files.by_name.values()
        titles = [f"Your {KINDS[type(file.item)].one} {file.title}" for file in files]
        titles += [t for job, t in space.titles.items() if job.active or job.state == "finished"]
        titles = [title[:LONGEST_TITLE] for title in titles[:MAX_LOSSES]]
        return json.dumps({"server": self.id, "workspace": space.id, "titles": titles})

    def report_losses(self, inventory: object, space: Workspace) -> None:
        """If a browser's inventory is of an earlier workspace, say that all on it is gone."""
        if not isinstance(inventory, str) or len(inventory) >= LONGEST_INVENTORY:
            return
        try:
            listed = json.loads(inventory)
        except (ValueError, RecursionError):
            return
        match listed:
            case {"server": str(server), "workspace": str(earlier), "titles": list(titles)}:
                limit = wording.duration(60 * self.limits.keep_minutes)
                away = f"you were away for more than {limit}"
                because = away if server == self.id else "the server restarted"
                for title in titles[:MAX_LOSSES] if earlier != space.id else ():
                    space.tell_of_loss(str(title)[:LONGEST_TITLE], because)
