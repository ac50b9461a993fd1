"""Jobs on threads: stopping them, and BLAS's limit, which overlapping runs share."""

import threading
import time

import joblib
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from w2v_core.errors import Stop
from w2v_core.threads import parallel_runs


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def on_a_thread(work, *arguments):
    """As a job runs. threadpoolctl lets only one live thread at a time change the limit."""
    thread = threading.Thread(target=work, args=arguments)
    thread.start()
    return thread


def test_the_run_that_ends_first_leaves_the_limit_to_the_other():
    first_began, second_began, set_up = threading.Event(), threading.Event(), []

    def short(_):
        first_began.set()
        second_began.wait(10)

    def long(_):
        second_began.set()
        first.join()
        return blas_threads()

    on_a_thread(lambda: set_up.append(threadpool_limits(2, "blas"))).join()
    try:
        before, first = blas_threads(), on_a_thread(parallel_runs, [short])
        assert first_began.wait(10)
        assert parallel_runs([long])[0] <= {1}
        assert blas_threads() == before
    finally:
        set_up[0].restore_original_limits()


def endless(started):
    def job(report):
        started.append(threading.current_thread())
        while True:
            report(0.5)
            time.sleep(0.005)

    return job


@pytest.mark.parametrize("ending", [Stop, KeyboardInterrupt])
@pytest.mark.parametrize("cores", [2, 4])
def test_stopping_ends_the_running_jobs_and_starts_no_more(monkeypatch, cores, ending):
    monkeypatch.setattr(joblib, "cpu_count", lambda: cores)
    started = []

    def stop(fraction):
        if fraction:
            raise ending

    with pytest.raises(ending):
        parallel_runs([endless(started)] * 9, stop)
    for thread in started:
        thread.join(10)
        assert not thread.is_alive()
    assert len(started) <= cores


def test_one_failure_ends_the_other_jobs(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 4)
    with pytest.raises(ZeroDivisionError):
        parallel_runs([endless([]), lambda report: 1 / 0])
