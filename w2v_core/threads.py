"""Threads: running jobs on several, and what must be guarded while they run."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TypeVar

from threadpoolctl import threadpool_limits

from w2v_core.errors import Stop

T = TypeVar("T")
OnFraction = Callable[[float], object]  # takes the fraction done, and may raise Stop
Checkpoint = Callable[[], None]  # waits while a report is made; raises Stop once the work is over

MOST_AT_ONCE = 4  # training runs, since each holds its own copy of the text and its own tables
REPORT_SECONDS = 0.1

# Held for every late import of a large library. Python locks each module by itself, so two threads
# that import different parts of SciPy can wait for each other, and one gets a half-imported module.
IMPORTING = threading.RLock()


def run_on_threads(
    jobs: Sequence[Callable[[Checkpoint], T]], n_threads: int, report: Callable[[], object]
) -> list[T]:
    """The results of the jobs, in order. Each job must call its checkpoint often.

    The caller's thread only reports, so `Stop`, Ctrl-C or one job's failure ends them all promptly.
    """
    halted, reporting = threading.Event(), threading.Lock()

    def checkpoint() -> None:
        with reporting:
            if halted.is_set():
                raise Stop

    with one_blas_thread(), ThreadPoolExecutor(n_threads, "worker") as pool:
        try:
            futures = [pool.submit(job, checkpoint) for job in jobs]
            while wait(futures, REPORT_SECONDS, FIRST_EXCEPTION).not_done:
                for future in futures:
                    if future.done():
                        future.result()  # raises what the job raised
                with reporting:
                    report()
            return [future.result() for future in futures]
        finally:
            halted.set()


def parallel_runs(
    runs: Sequence[Callable[[OnFraction], T]], on_progress: OnFraction = lambda fraction: None
) -> list[T]:
    """The results of independent training runs, in order. Progress is the mean of theirs."""
    done = [0.0] * len(runs)

    def job(number: int, checkpoint: Checkpoint) -> T:
        def report(fraction: float) -> None:
            checkpoint()
            done[number] = fraction

        report(0)
        result = runs[number](report)
        report(1)
        return result

    jobs = [partial(job, number) for number in range(len(runs))]
    results = run_on_threads(
        jobs, runs_at_once(len(runs)), lambda: on_progress(sum(done) / len(done))
    )
    on_progress(1.0)
    return results


def part_of(on_progress: OnFraction, start: float, end: float) -> OnFraction:
    """A callback for the stage that lies between two fractions of the whole."""
    return lambda fraction: on_progress(start + fraction * (end - start))


def runs_at_once(runs: int) -> int:
    """How many of so many runs `parallel_runs` makes together."""
    return max(1, min(runs, MOST_AT_ONCE, usable_cores()))


def usable_cores() -> int:
    """The cores that this process may use. Unlike `os.cpu_count`, it heeds a container's quota."""
    with IMPORTING:
        from joblib import cpu_count

    return cpu_count()


_lock = threading.Lock()
_limit = ExitStack()
_holders = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Hold BLAS to one thread: for small products, our own threads use the cores better.

    The limit is the whole process's, so the first to come sets it and the last to go lifts it. If
    overlapping runs each restored what they had found, the last would leave it set for good.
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
