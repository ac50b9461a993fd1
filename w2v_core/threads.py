"""How many cores there are, and holding BLAS to one while work runs on threads of its own."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from threadpoolctl import threadpool_limits

from w2v_core.importing import IMPORTING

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
