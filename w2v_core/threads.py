"""How many cores there are, and holding BLAS to one while work runs on threads of its own."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from threadpoolctl import threadpool_limits

from w2v_core.errors import Stop

T = TypeVar("T")
OnFraction = Callable[[float], object]  # takes the fraction done, and may raise Stop
MOST_AT_ONCE = 4  # each run holds its own copy of the text and its own tables
REPORT_SECONDS = 0.1


_lock = threading.Lock()
_limit = ExitStack()
_holders = 0


def usable_cores() -> int:
    """The cores that this process may use. Unlike `os.cpu_count`, it heeds a container's quota."""
    with IMPORTING:
        from joblib import cpu_count

    return cpu_count()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so the first to come sets it and the last to go lifts it.

    If overlapping runs each restored what they had found, the first to end would lift it under the
    other, which would then leave it set for good.
    """
    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(threadpool_limits(1, "blas"))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()


def runs_at_once(jobs: int) -> int:
    """How many of so many jobs `repeat` runs together."""
    return max(1, min(jobs, MOST_AT_ONCE, usable_cores()))


def repeat(
    jobs: Sequence[Callable[[OnFraction], T]], on_progress: OnFraction | None = None
) -> list[T]:
    """The results of the jobs, in order. As many run at once as there are cores for.

    They run on joblib's threads, so nothing is copied and a script needs no main guard. The
    caller's thread only reports: `Stop`, Ctrl-C or one job's failure ends them all promptly.
    """
    with IMPORTING:
        from joblib import Parallel, delayed

    done = [0.0] * len(jobs)
    halted, reporting = threading.Event(), threading.Lock()

    def run(number: int) -> T:
        def report(fraction: float) -> None:
            with reporting:  # the jobs stand still for as long as `on_progress` takes
                if halted.is_set():
                    raise Stop
            done[number] = fraction

        report(0)
        result = jobs[number](report)
        report(1)
        return result

    parallel = Parallel(runs_at_once(len(jobs)), backend="threading")
    with one_blas_thread(), ThreadPoolExecutor(1, "repeat") as pool:
        try:
            results = pool.submit(parallel, map(delayed(run), range(len(jobs))))
            while True:
                running = wait([results], REPORT_SECONDS).not_done
                if on_progress and jobs:
                    with reporting:
                        on_progress(sum(done) / len(jobs))
                if not running:
                    return results.result()
        finally:
            halted.set()


IMPORTING = threading.RLock()
