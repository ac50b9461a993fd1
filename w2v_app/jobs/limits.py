"""What one server allows, as set by its environment. docs/deploying.md explains each limit."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import psutil

from w2v_app import links
from w2v_core.errors import InputError
from w2v_core.options import Options, option

MB = 1_000_000
USUAL_SHARE = 0.8  # of the machine's or the container's memory
APP_BYTES = 350 * MB  # Python, the libraries, open pages, and work too small to count
KEPT_SHARE = 0.4  # of the rest, for all workspaces together
FILES_SHARE = 0.3  # the part of that which may be visitors' own corpora and vector files
CACHE_SHARE = 0.15
MOST_CACHE_BYTES = 300 * MB


@dataclass(frozen=True, kw_only=True)
class Limits(Options):
    memory_mb: int = option(
        0, "W2V_MEMORY_MB", "The server's memory budget; 0 fits the machine.", low=0, high=10**8
    )
    keep_minutes: int = option(
        60, "W2V_KEEP_MINUTES", "How long a workspace outlasts its last tab.", low=2, high=10**6
    )
    runs_kept: int = option(12, "W2V_RUNS_KEPT", "Slow runs in a workspace.", low=4, high=1000)
    runs_at_once: int = option(
        1, "W2V_RUNS_AT_ONCE", "Runs that go on at the same time, in each line.", low=1, high=100
    )
    longest_run_minutes: int = option(
        0, "W2V_LONGEST_RUN_MINUTES", "Longer runs are refused; 0 allows any.", low=0, high=10**6
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.memory_mb:
            object.__setattr__(self, "memory_mb", int(USUAL_SHARE * memory_here() / MB))

    @classmethod
    def of(cls, environment: Mapping[str, str] = os.environ) -> "Limits":
        given = {
            name: links.decode(text, each)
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

    @property
    def kept_bytes(self) -> float:
        return KEPT_SHARE * self.room

    @property
    def file_bytes(self) -> float:
        return FILES_SHARE * self.room

    @property
    def cache_bytes(self) -> float:
        return min(CACHE_SHARE * self.room, MOST_CACHE_BYTES)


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
