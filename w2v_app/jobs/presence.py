"""Whether a visitor is here, going by their open tabs."""

import threading
from collections.abc import Callable

GRACE_SECONDS = 60  # a refresh looks like leaving, so work goes on this long for no one


class Presence:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._tabs = 0
        self._clock = clock
        self._last_seen = clock()
        self._lock = threading.Lock()

    def enter(self) -> None:
        with self._lock:
            self._tabs += 1

    def leave(self) -> None:
        with self._lock:
            self._last_seen = self._clock()
            self._tabs -= 1

    @property
    def seconds_away(self) -> float:
        return 0.0 if self._tabs > 0 else self._clock() - self._last_seen

    @property
    def seconds_gone(self) -> float:
        """The time away beyond what a refresh might take."""
        return max(0.0, self.seconds_away - GRACE_SECONDS)

    @property
    def present(self) -> bool:
        return self.seconds_away < GRACE_SECONDS
