"""What one server allows, and how its memory is divided. docs/deploying.md explains each limit.

memory_mb = APP_BYTES + room
room      = what visitors hold (at most HELD_SHARE) + spare
spare     = what running jobs reserve + the cache, which gives way to them
"""

import heapq
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from weakref import WeakSet

import psutil

from w2v_app import link_format, wording
from w2v_app.jobs.holdings import Holdings
from w2v_app.jobs.memory import RunningTotal, total
from w2v_app.jobs.queue import GRACE_SECONDS, Visitor
from w2v_app.jobs.task import Task
from w2v_core import InputError
from w2v_core.errors import byte_size
from w2v_core.options import Options, option

MB = 1_000_000
USUAL_SHARE = 0.8  # of the machine's or the container's memory
APP_BYTES = 350 * MB  # Python, the libraries, open pages, and work too small to count
HELD_SHARE = 0.4  # of the room, for all workspaces together
FILES_SHARE = 0.3  # of the room too: how much of what is held may be corpora and vector files
ALWAYS_ALLOWED = MB // 2  # a few pasted sentences get in however full the server is
SMALLER = "Choose smaller settings or less text."


@dataclass(frozen=True, kw_only=True)
class ServerLimits(Options):
    """Each option's label is the environment variable that sets it."""

    memory_mb: int = option(
        0, "W2V_MEMORY_MB", "The server's memory budget; 0 fits the machine.", low=0, high=10**8
    )
    keep_minutes: int = option(
        60, "W2V_KEEP_MINUTES", "How long a workspace outlasts its last tab.", low=2, high=10**6
    )
    runs_kept: int = option(12, "W2V_RUNS_KEPT", "Slow runs in a workspace.", low=4, high=1000)
    runs_at_once: int = option(
        1, "W2V_RUNS_AT_ONCE", "Runs that go on at the same time, in each queue.", low=1, high=100
    )
    longest_run_minutes: int = option(
        0, "W2V_LONGEST_RUN_MINUTES", "Longer runs are refused; 0 allows any.", low=0, high=10**6
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.memory_mb:
            object.__setattr__(self, "memory_mb", int(USUAL_SHARE * memory_here() / MB))

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "ServerLimits":
        given = {
            name: link_format.decode(text, each)
            for name, each in cls.options().items()
            if (text := environment.get(each.label, "").strip())
        }
        if 0 < given.get("memory_mb", 0) * MB < (least := APP_BYTES + 100 * MB):
            raise InputError(f"W2V_MEMORY_MB must be {least // MB} or more, for the app to run.")
        return cls(**given)

    @property
    def room(self) -> int:
        """Bytes for runs, workspaces and the cache together."""
        return max(self.memory_mb * MB - APP_BYTES, 50 * MB)


class MemoryBudget:
    """Counts what visitors hold, refuses what cannot fit, and evicts runs to make room."""

    def __init__(self, limits: ServerLimits) -> None:
        self.limits = limits
        self.everyone: WeakSet[Holdings] = WeakSet()
        self.held = RunningTotal()

    def count(self, holdings: Holdings) -> None:
        """Take in what a visitor holds, after any change to it."""
        self.held.update(holdings.id, holdings.blocks)

    def recount(self) -> None:
        self.held = RunningTotal()
        for holdings in self.everyone:
            self.count(holdings)

    @property
    def spare(self) -> int:
        """Bytes for runs. The cache gives way to them."""
        return max(0, self.limits.room - self.held.total)

    def refusal(self, task: Task[Any], asker: Visitor) -> InputError | None:
        """Why this server will not run a task, if it will not, and what would help."""
        if (short := task.reserved - self.spare) > 0:
            own = sum(total(each.blocks) for each in self.everyone if each.visitor is asker)
            remedy = SMALLER
            if short <= own:
                remedy = "Remove a file or a run from your workspace, in the sidebar."
            elif task.reserved <= self.limits.room:
                remedy = "Other visitors' work is in the way, so try again later."
            return InputError(
                f"This needs about {byte_size(task.memory, 2)} of memory, which is "
                f"{byte_size(short, 2)} more than the server can spare. {remedy}"
            )
        if 0 < (most := 60 * self.limits.longest_run_minutes) < task.seconds:
            return InputError(
                f"This would take about {wording.duration(task.seconds)}, and the server allows "
                f"a run {wording.duration(most)}. {SMALLER}"
            )
        return None

    def allowance(self, holdings: Holdings) -> int:
        """How many more bytes of corpora and vector files a visitor may keep.

        One visitor gets at most half of the room that all have for them.
        """
        taken = sum(total(each.files.blocks) for each in self.everyone)
        most = FILES_SHARE * self.limits.room
        return int(max(ALWAYS_ALLOWED, min(most - taken, most / 2 - total(holdings.files.blocks))))

    def make_room(self) -> None:
        """Drop runs, each with a notice, while workspaces hold more than their share.

        A run can be made again and an upload cannot, so files are never dropped. Those who have
        left lose theirs first, and then whoever holds most. No one loses a run that another is
        using, which would free nothing.
        """
        most = HELD_SHARE * self.limits.room
        if self.held.total <= most:
            return
        everyone = list(self.everyone)
        in_use = set().union(*(each.in_use for each in everyone))
        droppable = [
            [run for run in holdings.runs if not run.job.active and run.job.key not in in_use]
            for holdings in everyone
        ]

        def rank(at: int) -> tuple[float, int, int]:
            gone = max(0.0, everyone[at].visitor.seconds_away - GRACE_SECONDS)
            return -gone, -total(everyone[at].blocks), at

        order = sorted(rank(at) for at, runs in enumerate(droppable) if runs)
        while order and self.held.total > most:
            *_, at = heapq.heappop(order)
            everyone[at].lose(droppable[at].pop(), "the server was short of memory")
            self.count(everyone[at])
            if droppable[at]:
                heapq.heappush(order, rank(at))


def memory_here(root: Path = Path("/")) -> int:
    """The machine's memory, or less if a Linux control group, such as a container, allows less."""
    sizes = [psutil.virtual_memory().total]
    for path in _limit_files(root):
        with suppress(OSError, ValueError):  # no such group, or "max"
            sizes.append(int(path.read_text("ascii")))
    return min(sizes)


def _limit_files(root: Path) -> Iterator[Path]:
    """In versions 2 and 1: the limit of this process's groups, and of every group around them."""
    listing = root / "proc/self/cgroup"
    lines = listing.read_text("utf-8").splitlines() if listing.exists() else []
    for own in {PurePosixPath(line.split(":", 2)[-1].lstrip("/")) for line in ["", *lines]}:
        for group in (own, *own.parents):
            yield root / "sys/fs/cgroup" / group / "memory.max"
            yield root / "sys/fs/cgroup/memory" / group / "memory.limit_in_bytes"
