"""The pages that are being drawn, to which slow work gives way.

Side by side, a run and a redraw keep taking Python's global lock from each other, and both crawl.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_PAUSE = 0.5  # seconds
LEAST_WORK = 0.09  # seconds between two pauses, so that a run goes on however busy the pages are
PRESSING_SECONDS = 3  # a page that takes longer is itself waiting for slow work


class Redraws:
    def __init__(self) -> None:
        self._started: list[float] = []
        self._changed = threading.Condition()
        self._thread = threading.local()

    @contextmanager
    def one(self) -> Iterator[None]:
        """Count a redraw as under way."""
        with self._changed:
            self._started.append(start := time.monotonic())
        try:
            yield
        finally:
            with self._changed:
                self._started.remove(start)
                self._changed.notify_all()

    def give_way(self) -> None:
        """Hold this thread while pages are being drawn, for a moment at most."""
        if time.monotonic() < getattr(self._thread, "free_until", 0):
            return
        with self._changed:
            if self._none_pressing():
                return
            self._changed.wait_for(self._none_pressing, LONGEST_PAUSE)
        self._thread.free_until = time.monotonic() + LEAST_WORK

    def _none_pressing(self) -> bool:
        return not self._started or time.monotonic() - self._started[-1] > PRESSING_SECONDS
